import { tellApart } from "../text/distinct";
import { t, withoutDirections } from "../text/text";
import type { Player, Table } from "../wire/types";
import { opponentFace, opponentName } from "./ladder";

export function playerName(player: Pick<Player, "name" | "level"> | null, seat: number) {
  if (!player) return t("name.free");
  const name = withoutDirections(player.name);
  return name || (player.level ? opponentName(player.level) : t("name.nameless", { number: seat + 1 }));
}

/** Each seat's face, or "" if it has none. A seat that was left keeps the face of whoever played in it. */
export function seatFaces({ players, members, left, phase }: Table) {
  return players.map((player, seat) => {
    if (player?.level) return opponentFace(player.level);
    const member = player?.member ?? (phase === "setup" ? null : left[seat]);
    return members.find(({ id }) => id === member)?.face ?? "";
  });
}

/** Each member's name by their id. No two look alike, and every viewer gets the same. */
export function memberNames({ members, players }: Table) {
  const names = members.map(({ id, name }, index) => {
    const seat = players.findIndex((player) => player?.member === id);
    return playerName({ name, level: null }, seat < 0 ? index : seat);
  });
  return new Map(tellApart(names).map((name, index) => [members[index].id, name]));
}

/** A name in a list of people from many games, where a seat's number would mean nothing. */
export function listedName({ name, level = null }: { name: string; level?: number | null }) {
  return name || level ? playerName({ name, level }, 0) : t("profile.nameless");
}
