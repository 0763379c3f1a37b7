/** @import { Player, Table } from "../wire/types.js" */
import { tellApart } from "../text/distinct.js";
import { t, withoutDirections } from "../text/text.js";
import { opponentFace, opponentName } from "./ladder.js";

/**
 * @param {Pick<Player, "name" | "level"> | null} player
 * @param {number} seat
 */
export function playerName(player, seat) {
  if (!player) return t("name.free");
  const name = withoutDirections(player.name);
  return name || (player.level ? opponentName(player.level) : t("name.nameless", { number: seat + 1 }));
}

/**
 * Each seat's face, or "" if it has none. A seat that was left keeps the face of whoever played in it.
 * @param {Table} table
 */
export function seatFaces({ players, members, left, phase }) {
  return players.map((player, seat) => {
    if (player?.level) return opponentFace(player.level);
    const member = player?.member ?? (phase === "setup" ? null : left[seat]);
    return members.find(({ id }) => id === member)?.face ?? "";
  });
}

/**
 * Each member's name by their id. No two look alike, and every viewer gets the same.
 * @param {Table} table
 */
export function memberNames({ members, players }) {
  const names = members.map(({ id, name }, index) => {
    const seat = players.findIndex((player) => player?.member === id);
    return playerName({ name, level: null }, seat < 0 ? index : seat);
  });
  return new Map(tellApart(names).map((name, index) => [members[index].id, name]));
}
