// Reads a player's file in any form, finds out whose it is, and hands its games to the host.

import { ApiError, ask, request } from "../../host/api";
import { FACES } from "../../model/offered-names";
import { tidyName } from "../../settings/players";
import { remember, settings } from "../../settings/settings";
import { likeness } from "../../text/distinct";
import { NOTE_VERSION } from "../../wire/constants";
import type { Brought, GameNote, OpenedFile, Owner } from "../../wire/types";
import { fieldsOf, type RecordFile, ZipError } from "./records";

const MOST_NAMES_OFFERED = 8;
// Before its first game from a file, a host replays the player's games of earlier releases.
const PATIENCE_MS = 600_000;
// After Stop, the game that is on its way is waited for, so that the count is right.
const LAST_WAIT_MS = 2000;

/** `names` go by seat, with null for the computer. */
export interface Game {
  record: RecordFile;
  started: number;
  names: (string | null)[];
  note: Partial<GameNote>;
  owner?: Owner;
}

/** `skipped` are files that are no whole record of this player's. */
export type Counts = { added: number; had: number; skipped: number };

/** The files that look like records, oldest first. */
export async function gamesOf(records: RecordFile[], progress: (done: number) => void, stop: AbortSignal) {
  const games: Game[] = [];
  let damage: ZipError | undefined;
  for (const [done, record] of records.entries()) {
    stop.throwIfAborted();
    progress(done);
    try {
      const { players, started, note, owner } = await fieldsOf(record);
      const names = [0, 1].map((seat) => (players[seat].level ? null : `${players[seat].name ?? ""}`));
      const { seat, ...rest } = { ...commentOn(record), ...note };
      const hasSeat = [0, 1].includes(seat);
      games.push({
        record,
        started: Date.parse(started) || 0,
        names,
        note: { ...rest, ...(hasSeat && { seat }) },
        owner,
      });
    } catch (error) {
      // Any other error is a file of another shape, which is counted as skipped.
      if (error instanceof ZipError) damage = error;
    }
  }
  if (games.some(({ note }) => Number(note.version) > NOTE_VERSION))
    throw new ApiError("record_newer_version");
  if (games.length === 0) throw damage ?? new ZipError("zip.empty");
  if (new Set(ownersIn(games).map(({ identities }) => identities?.[0])).size > 1)
    throw new ZipError("zip.several");
  return games.sort((one, other) => one.started - other.started);
}

/** 1.1 put its notes in the ZIP file's comments. */
function commentOn({ comment }: RecordFile) {
  try {
    return JSON.parse(comment);
  } catch {
    return {};
  }
}

/** A file of 1.1 that was unpacked, or one of 1.0, doesn't say where its player sat. */
export async function findSeats(games: Game[], askName: (names: string[]) => Promise<string | null>) {
  for (const { names, note } of games) if (names.includes(null)) note.seat ??= names[0] === null ? 1 : 0;
  const own = new Set<unknown>(games.map(ownName));
  for (;;) {
    const counts = new Map<string | null, number>();
    for (const { names, note } of games.filter(({ note }) => note.seat === undefined)) {
      const seats = [0, 1].filter((seat) => own.has(names[seat]));
      if (seats.length === 1 || (seats.length === 2 && names[0] === names[1])) note.seat = seats[0];
      else for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    const commonest = [...counts].sort((one, other) => other[1] - one[1]).map(([name]) => `${name}`);
    const name = commonest.length > 0 ? await askName(commonest.slice(0, MOST_NAMES_OFFERED)) : null;
    if (name === null) return games.filter(({ note }) => note.seat !== undefined);
    for (const { names, note } of games) if (names.includes(name)) note.seat ??= names.indexOf(name);
  }
}

/** A file with no owner is that of whoever played its last game. */
export function ownerOf(games: Game[]) {
  const owner = ownersIn(games).at(-1);
  const name = `${owner?.name || ownName(games[games.length - 1])}`;
  const face = FACES.find((face) => face === owner?.face) ?? "";
  const missing = Math.max(0, (Number(owner?.games) || 0) - games.length);
  return { name, face, missing, identities: [owner?.identities].flat() };
}

/** The player of this device who has saved or opened this file's player before, or else has that name. */
export async function sameAs({ name, identities }: ReturnType<typeof ownerOf>) {
  const scores = Object.keys(settings.players).map(async (key) => {
    const own = await ask<Owner>("/api/me/owner", { key });
    const isKnown = own.identities.some((one) => identities.includes(one));
    const isNamesake = likeness(settings.players[key]) === likeness(tidyName(name));
    return { key, score: 4 * Number(isKnown) + 2 * Number(isNamesake) + Number(key === settings.player) };
  });
  const [best] = (await Promise.all(scores)).sort((one, other) => other.score - one.score);
  return best?.score > 1 ? best.key : undefined;
}

async function noteOldestIdentity(key: string) {
  const { identities } = await ask<Owner>("/api/me/owner", { key });
  remember({ identities: { ...settings.identities, [key]: identities[identities.length - 1] } });
}

/** Any failure but a refused record stops the rest, which come when the file is opened again. */
export async function sendGames(
  key: string,
  games: Game[],
  count: (what: keyof Counts) => void,
  stop: AbortSignal,
) {
  const levels: OpenedFile["levels"] = {};
  const owner = ownersIn(games).at(-1);
  const sendOwner = (levels: OpenedFile["levels"]) =>
    request("/api/me/owner", { key, body: { owner, levels }, queues: true, patienceMs: PATIENCE_MS });
  let isIntroduced = false;
  const givenUp = new Promise<null>(
    (resolve) => (stop.onabort = () => setTimeout(resolve, LAST_WAIT_MS, null)),
  );
  for (const { record, note } of games) {
    if (stop.aborted) return;
    const known = typeof note.known_deal === "boolean" ? `&known_deal=${note.known_deal}` : "";
    const options = { key, body: await record.read(), queues: true, patienceMs: PATIENCE_MS };
    const asking = ask<Brought>(`/api/me/games?seat=${note.seat}${known}`, options).catch(ifRefused);
    const brought = await Promise.race([asking, givenUp]);
    if (brought === null) return;
    count(brought ? (brought.added ? "added" : "had") : "skipped");
    if (!brought) continue;
    levels[brought.id] = note.level ?? null;
    // This is early, so that a file which is stopped halfway is known when it is opened again.
    if (owner && !isIntroduced) await sendOwner({}).then(() => noteOldestIdentity(key));
    isIntroduced = true;
  }
  // The owner's levels hold for the whole file, and not for some of its records.
  if (Object.keys(levels).length === owner?.games) await sendOwner(levels);
}

/** A folder may hold the records of several savings. */
function ownersIn(games: Game[]) {
  return games.flatMap(({ owner }) => owner ?? []);
}

function ownName({ names, note }: Game) {
  return note.seat === undefined ? undefined : (names[note.seat] ?? "");
}

function ifRefused(error: unknown) {
  if (!(error instanceof ApiError && /^(record_|bad_request)/.test(error.code))) throw error;
}
