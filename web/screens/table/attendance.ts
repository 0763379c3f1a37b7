// Which of this browser's players are at a table. The host knows them as members and never repeats a
// key, so this matches the two, and remembers each player's token and unfinished game.

import { absentees } from "../../model/company";
import { isInvitation } from "../../model/invitation";
import type { TableModel } from "../../model/table-model";
import { faceOf } from "../../settings/faces";
import { isOwnPlayer, tidyName, whoPlays } from "../../settings/players";
import type { Visit } from "../../settings/settings";
import { settings } from "../../settings/settings";
import { rememberVisits, visitsTo } from "../../settings/visits";
import { historyNote, noteInHistory, shownPlayer } from "../../ui";
import type { Bring, ClientMessage, Join, Rename, Table, Welcome } from "../../wire/types";

export class Attendance {
  /** See `AtTable`. */
  mightBe: Set<string> = new Set();
  /** The key of each member for whom the socket speaks. */
  #keys: Map<string, string> = new Map();
  /** The keys that were sent to the table, the latest first. */
  #sent: string[] = [];
  #id: string;
  #player: string;
  #token: string;
  #watches: boolean;

  constructor(id: string) {
    this.#id = id;
    this.#player = shownPlayer();
    const visit = visitsTo(id)[this.#player];
    // The history has the token too, for a browser that denies storage.
    this.#token = visit?.token || (historyNote().token ?? "");
    this.#watches = visit?.watches === true;
  }

  greeting(): Join {
    // The player may have been deleted in another tab.
    if (!isOwnPlayer(this.#player)) this.#player = whoPlays().player;
    const player = this.#player;
    this.#sent = [player];
    return {
      type: "join",
      player,
      name: settings.players[player],
      face: faceOf(player),
      token: this.#token || null,
      watch: this.#watches,
    };
  }

  keyOf(member: string | null | undefined) {
    return this.#keys.get(member ?? "");
  }

  noteSent(message: ClientMessage) {
    if ("player" in message && message.player) this.#sent.unshift(message.player);
  }

  noteWelcome({ seats, token }: Welcome) {
    this.#token = token ?? "";
    if (seats.length > 0) this.#watches = false;
  }

  noteTable({ table, seats, view }: TableModel) {
    const before = visitsTo(this.#id);
    if (!before[this.#player]) for (const { id } of absentees(table)) this.mightBe.add(id);
    this.#match(table, before);
    // The token no longer stands for a player who has handed their seat over.
    const visits = Object.fromEntries(
      Object.entries(before).filter(([, { token }]) => !token || token !== this.#token),
    );
    for (const [member, key] of this.#keys) {
      const seat = table.players.findIndex((player) => player?.member === member);
      const other = table.players[1 - seat];
      const unfinished =
        table.phase === "playing" && !table.tutorial && seat >= 0 && other
          ? {
              game: view.rules.game,
              // The first screen shows these, and must outlast whatever a friend's device says.
              rival: { name: tidyName(`${other.name}`), level: Number(other.level) || null },
              at: before[key]?.unfinished?.at ?? Date.now(),
            }
          : null;
      visits[key] = { token: this.#token, member, watches: this.#watches, unfinished };
    }
    rememberVisits(this.#id, visits);
    this.#player = this.keyOf(table.players[seats[0]]?.member) ?? this.keyOf(table.yours[0]) ?? this.#player;
    const note = { player: this.#player, token: this.#token };
    // Safari allows only so many changes to the history in a short time.
    if (note.player !== historyNote().player || note.token !== historyNote().token) noteInHistory(note);
  }

  /** The players have left on purpose, and the table will say no more to them. */
  noteLeaving() {
    const visits = visitsTo(this.#id);
    for (const key of this.#keys.values())
      if (visits[key]) visits[key] = { ...visits[key], unfinished: null };
    rememberVisits(this.#id, visits);
  }

  /** The table has a new link, at which the same tokens hold. */
  noteMove(id: string) {
    rememberVisits(id, visitsTo(this.#id));
    rememberVisits(this.#id, {});
  }

  /**
   * What the table must be told, for its names and faces to be those that the players have in this browser.
   */
  renames({ table }: TableModel): (Rename | Bring)[] {
    return table.members.flatMap((member) => {
      const player = this.keyOf(member.id);
      if (!isOwnPlayer(player)) return [];
      const [name, face] = [settings.players[player], faceOf(player)];
      if (member.name === name && member.face === face) return [];
      const seat = table.players.findIndex((one) => one?.member === member.id);
      const nextSeat = table.players.findIndex((one) => one?.successor === member.id);
      const messages: (Rename | Bring)[] = [];
      // With the key of the seat's present player, the message would also call its successor off.
      if (seat >= 0) messages.push({ type: "rename", seat, name, face });
      else if (nextSeat >= 0) messages.push({ type: "rename", seat: nextSeat, name, face, player });
      else if (table.allows.includes("turns")) messages.push({ type: "bring", player, name, face });
      return messages;
    });
  }

  /** A member who is not yet known by their id is the player who was sent under their name. */
  #match({ members, yours }: Table, visits: Record<string, Visit>) {
    const known = new Map([
      ...Object.entries(visits).map(([key, { member }]) => [member, key] as const),
      ...this.#keys,
    ]);
    const own = members.filter(({ id, guest }) => yours.includes(id) && !guest);
    // A friend's device must not be able to draw in a player who was never brought to it.
    const candidates = [...this.#sent, ...Object.keys(isInvitation(this.#id) ? visits : settings.players)];
    const keys = own.map(({ id }) => known.get(id));
    for (const [index, { name }] of own.entries()) {
      keys[index] ??= candidates.find((key) => settings.players[key] === name && !keys.includes(key));
    }
    this.#keys = new Map(
      own.flatMap(({ id }, index) => {
        const key = keys[index];
        return isOwnPlayer(key) ? [[id, key]] : [];
      }),
    );
  }
}
