// The settings hold the players' keys and the ways back to their games. A browser may put off writing
// localStorage to disk for a minute, and a killed one loses that, so a copy goes to IndexedDB at once.

import { effect } from "@preact/signals";
import { openDB } from "idb";
import { inTime } from "../platform/patience";
import { differing, remember, type Settings, settings } from "../settings/settings";

const NAME = "spit.settings";
/** Counts the changes. It is stored with both, and tells which is behind. */
const REVISION = "spit.revision";
const LONGEST_WAIT_MS = 1000;

const revision = () => Number(localStorage.getItem(REVISION)) || 0;

/** Resolves once what the browser has lost is back, or has taken too long. */
export function keepCopyOfSettings() {
  return inTime(keepCopy(), LONGEST_WAIT_MS).catch(() => {});
}

async function keepCopy() {
  const database = await openDB(NAME, undefined, {
    upgrade: (fresh) => fresh.createObjectStore(NAME),
    blocking: () => database.close(),
  });
  const copy: { revision: number; settings: Settings } | undefined = await database.get(NAME, NAME);
  if (copy && copy.revision > revision()) {
    // A player who was made while the copy was slow to come stays too.
    remember(differing({ ...copy.settings, players: { ...copy.settings.players, ...settings.players } }));
    localStorage.setItem(REVISION, `${copy.revision}`);
  }
  async function write(now: Settings) {
    const next = revision() + 1;
    localStorage.setItem(REVISION, `${next}`);
    await database.put(NAME, { revision: next, settings: now }, NAME);
  }
  // Storage that is full or gone is reported by the engine.
  effect(() => void write({ ...settings }).catch(() => {}));
}
