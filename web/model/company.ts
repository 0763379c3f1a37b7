// The people at a table: whether there are more than two, and where each stands.

import type { Member, Table } from "../wire/types";
import { faceForName } from "./offered-names";

/**
 * Whether this is more than two friends who want a game. Someone who only looked in, as a chat app's
 * browser does, is no third person, and a series needs no more than two.
 */
export function isGathering(table: Table) {
  const { allows, members, kept, format, queue } = table;
  const people = members.filter(({ id, present, games }) => present || games > 0 || isPlaying(table, id));
  return (
    allows.includes("turns") && Boolean(people.length > 2 || kept || format === "round_robin" || queue.length)
  );
}

/**
 * The members who are away, and whom a visitor may ask to be. Someone who is off sending the link for a
 * first game is not one of them.
 */
export function absentees(table: Table) {
  if (!table.allows.includes("turns")) return [];
  const isGathered = isGathering(table);
  return table.members.filter(
    ({ id, present, guest, games }) =>
      !present && !guest && !table.yours.includes(id) && (isGathered || games > 0 || isPlaying(table, id)),
  );
}

export function hasSeat({ players }: Table, id: string) {
  return players.some((player) => player?.member === id);
}

export function isPlaying(table: Table, id: string) {
  return table.phase === "playing" && hasSeat(table, id);
}

/** Whether this screen is the owner's, or at the host's own computer. */
export function actsAsOwner({ authority }: Table) {
  return authority !== "none";
}

/** Whether this screen may choose the handicaps. */
export function hasSay({ seats, table }: { seats: number[]; table: Table }) {
  return seats.length > 0 || actsAsOwner(table);
}

/** The scores of those who have played in a contest that is still under way. */
export function contenders({ contest }: Table) {
  return contest && !contest.champion ? contest.scores.filter(({ games }) => games > 0) : [];
}

/**
 * Whether it may choose the format, and go on without someone. A contest belongs to those who have played in it.
 */
export function hasSayInTurns({ seats, table }: { seats: number[]; table: Table }) {
  const played = contenders(table);
  const hasPart = played.length === 0 || played.some(({ member }) => table.yours.includes(member));
  return actsAsOwner(table) || (seats.length > 0 && hasPart);
}

export function isUpNext({ up_next }: Table, id: string) {
  return up_next.some(({ member }) => member === id);
}

export type Part = "playing" | "next" | "waiting" | "watching" | "away";

const PARTS: Part[] = ["playing", "next", "waiting", "watching", "away"];

export function partOf(table: Table, { id, present }: Member): Part {
  if (!present) return "away";
  if (table.phase !== "finished" && hasSeat(table, id)) return "playing";
  if (isUpNext(table, id) || table.on_deck.includes(id)) return "next";
  return table.queue.includes(id) ? "waiting" : "watching";
}

/** Whether a member only looked in under an offered name and went again, as a chat app's browser does. */
export function isPasserBy(table: Table, { id, name, present, games }: Member) {
  const hasPart = id === table.owner || table.queue.includes(id) || isPlaying(table, id);
  return !(present || hasPart || games > 0) && Boolean(faceForName(name));
}

/** Everyone, from those who play to those who are away. */
export function lineUp(table: Table) {
  const rank = (member: Member) => PARTS.indexOf(partOf(table, member));
  return [...table.members].sort(
    (a, b) => rank(a) - rank(b) || table.queue.indexOf(a.id) - table.queue.indexOf(b.id),
  );
}
