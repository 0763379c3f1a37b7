// The games that this device has played as a guest. Each waits in IndexedDB until the engine can take it in,
// since a guest may never have loaded the engine, or another tab may have it.

import { openDB } from "idb";
import { engine, pocketHost } from "../host/pocket";
import { FOLDER } from "../platform/address";
import { inTime } from "../platform/patience";
import { isOwnPlayer } from "../settings/players";
import { settings } from "../settings/settings";

const STORING_MS = 2000;

export interface Received {
  /** The id that it has at its host. */
  id: string;
  /** The key of the player whose history it is for. */
  player: string;
  record: string;
}

/** Those that could not be stored. They still reach the engine while this page is open. */
const unstored = new Set<Received>();
let takingIn = Promise.resolve();

/** iOS closes a page's connections in the background, so each use has its own. */
async function withStores<Answer>(use: (database: Awaited<ReturnType<typeof openDB>>) => Promise<Answer>) {
  const opening = openDB(`spit.received ${FOLDER}`, 1, {
    upgrade: (fresh) => ["games", "latest"].map((name) => fresh.createObjectStore(name)),
  });
  return inTime(
    opening.then((database) => use(database).finally(() => database.close())),
    STORING_MS,
  );
}

/** When the last game ended that a host has sent for each of this browser's players, by that host's clock. */
export async function latestFrom(host: string): Promise<Record<string, number>> {
  const reading = withStores((database) =>
    Promise.all(
      Object.keys(settings.players).map(async (key) => [key, await database.get("latest", [key, host])]),
    ),
  );
  return Object.fromEntries(await reading.catch(() => []));
}

export async function keep(game: Received, host: string, endedMs: number) {
  await withStores(async (database) => {
    const change = database.transaction(["games", "latest"], "readwrite", { durability: "strict" });
    await Promise.all([
      change.objectStore("games").put(game, [game.player, game.id, host]),
      change.objectStore("latest").put(endedMs, [game.player, host]),
      change.done,
    ]);
  }).catch(() => unstored.add(game));
}

export async function waitingGames(): Promise<Received[]> {
  return [...(await withStores((database) => database.getAll("games")).catch(() => [])), ...unstored];
}

/** Give the engine a game. One that it has already is not added again. */
export function bringIn({ player, record }: Received) {
  return pocketHost.request("/api/me/games", {
    method: "POST",
    headers: { "Spit-Key": player },
    body: record,
  });
}

/** Resolves once every game that is waiting is in its player's history. */
export function takeInGames() {
  takingIn = takingIn.then(async () => {
    if (Object.keys(settings.invitations).length === 0) return;
    for (const game of await waitingGames()) {
      if (!isOwnPlayer(game.player) || (await bringIn(game)).status >= 500) continue;
      unstored.delete(game);
      if (engine.isSaving.value) await forget([game.player, game.id]);
    }
  });
  return takingIn;
}

/** @param beginning Of the keys: a player's alone, or with a game's id. */
export async function forget(beginning: string[]) {
  const range = IDBKeyRange.bound(beginning, [...beginning, []]);
  await withStores((database) =>
    Promise.all(["games", "latest"].map((store) => database.delete(store, range))),
  ).catch(() => {});
}
