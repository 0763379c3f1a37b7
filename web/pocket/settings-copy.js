// The settings hold the players' keys and the ways back to their games. A browser may put off writing
// localStorage to disk for a minute, and a killed one loses that, so a copy goes to IndexedDB at once.

/** @import { Settings } from "../settings/settings.js" */
import { host } from "../host/host.js";
import { inTime } from "../platform/patience.js";
import { onSettings, remember, settings } from "../settings/settings.js";

const NAME = "spit.settings";
/** Counts the changes. It is stored with both, and tells which is behind. */
const REVISION = "spit.revision";
const LONGEST_WAIT_MS = 1000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror })).then(
    () => request.result,
  );
}

const revision = () => Number(localStorage.getItem(REVISION)) || 0;

/** @param {Settings} copy */
function restore(copy) {
  // A player who was made while the copy was slow to come stays too.
  const restored = Object.entries({ ...copy, players: { ...copy.players, ...settings.players } });
  const known = /** @type {Record<string, unknown>} */ (settings);
  const differing = restored.filter(
    ([name, value]) =>
      typeof value === typeof known[name] && JSON.stringify(value) !== JSON.stringify(known[name]),
  );
  remember(Object.fromEntries(differing));
}

async function keepCopy() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  const database = await outcome(opening);
  database.onversionchange = () => database.close();
  const copy = await outcome(database.transaction(NAME).objectStore(NAME).get(NAME));
  if (copy?.revision > revision()) {
    restore(copy.settings);
    localStorage.setItem(REVISION, copy.revision);
  }
  const write = () => {
    try {
      const next = revision() + 1;
      localStorage.setItem(REVISION, `${next}`);
      database.transaction(NAME, "readwrite").objectStore(NAME).put({ revision: next, settings }, NAME);
    } catch {
      // Storage is full or gone, which the engine reports.
    }
  };
  onSettings(write);
  write();
}

host.recalled = inTime(keepCopy(), LONGEST_WAIT_MS).catch(() => {});
