// The finished games that a host sends its guest: their own, for their history, and others' that they want to see.

import { pocketHost } from "../host/pocket";
import { settings } from "../settings/settings";
import { NOTE_VERSION } from "../wire/constants";
import { bringIn, keep, type Received, waitingGames } from "./received";

/** A game of a friend's table has this mark before its id, which keeps it apart from this device's own. */
export const FRIENDS_GAME = /^\/(?:g|api\/games)\/friend-(\w+)$/;
const GAMES_REMEMBERED = 25;
// A host sends up to five that were missed, and after that each game takes time to play.
const MOST_MISSED = 5;
const SHORTEST_GAME_MS = 250;

/** By their ids at their hosts. One that was only watched has no player. */
const seen = new Map<string, Promise<Received | undefined>>();

export function idHere(id: string | null) {
  return /^\w{1,64}$/.test(id ?? "") ? `friend-${id}` : null;
}

/** What `GET /api/games/ID` answers for such a game. */
export async function replayOf(id: string) {
  const game = (await seen.get(id)) ?? (await waitingGames()).find((one) => one.id === id);
  if (game && !game.player) return pocketHost.request("/api/replay", { method: "POST", body: game.record });
  const brought = game && (await (await bringIn(game)).json());
  return pocketHost.request(`/api/games/${brought?.id ?? "none"}`, {});
}

/** Those of one line. */
export class HostsGames {
  /** The keys of the players who have been introduced. The host names each by their place here. */
  readonly players: string[] = [];
  #taken = 0;
  #sinceMs = performance.now();
  #expected: { id: string; arrive: (game?: Received) => void } | undefined;

  constructor(readonly host: string) {}

  /** Whether the host has to be asked for this game. */
  expect(id: string) {
    if (seen.has(id)) return false;
    note(id, new Promise((arrive) => (this.#expected = { id, arrive })));
    return true;
  }

  end() {
    if (this.#expected) seen.delete(this.#expected.id);
    this.#expected?.arrive();
  }

  async take({ id, player: place, record }: { id: string; player: number | null; record: Fields }) {
    if (place === null && id === this.#expected?.id) {
      this.#expected.arrive({ id, player: "", record: JSON.stringify(record) });
      this.#expected = undefined;
    }
    const player = Number.isInteger(place) && this.players[Number(place)];
    const most = this.players.length * (MOST_MISSED + (performance.now() - this.#sinceMs) / SHORTEST_GAME_MS);
    const own = player && idHere(id) && ++this.#taken <= most && asOwnGame(record, settings.players[player]);
    if (!own) return;
    const game = { id, player, record: JSON.stringify(own) };
    note(id, Promise.resolve(game));
    await keep(game, this.host, own.note.ended_ms);
  }
}

type Fields = { players: { level?: unknown }[]; note: Record<string, unknown> };

/**
 * Only a game between two people, with no word on deals or days. So it can tick no opponent, and can't take the
 * place of any game that the player has.
 */
function asOwnGame({ note: { seat, ended_ms, rated, against, rival }, ...record }: Fields, name: string) {
  if (record.players.some(({ level }) => level != null) || !Number.isSafeInteger(ended_ms)) return null;
  return {
    ...record,
    players: record.players.map((one, index) => (index === seat ? { ...one, name } : one)),
    note: {
      version: NOTE_VERSION,
      known_deal: false,
      seat,
      ended_ms: Number(ended_ms),
      rated,
      against,
      rival,
    },
  };
}

function note(id: string, game: Promise<Received | undefined>) {
  seen.set(id, game);
  if (seen.size > GAMES_REMEMBERED) seen.delete([...seen.keys()][0]);
}
