// The people at a table: whether there are more than two, and where each stands.

/** @import { Member, Table } from "../wire/types.js" */

/**
 * Whether this is more than two friends who want a game. Someone who only looked in, as a chat app's
 * browser does, is no third person.
 * @param {Table} table
 */
export function isGathering(table) {
  const { allows, members, kept, contest, queue } = table;
  const people = members.filter(({ id, present, games }) => present || games > 0 || isPlaying(table, id));
  return allows.includes("turns") && Boolean(people.length > 2 || kept || contest || queue.length);
}

/**
 * The members who are away, and whom a visitor may ask to be. Someone who is off sending the link for a
 * first game is not one of them.
 * @param {Table} table
 */
export function absentees(table) {
  if (!table.allows.includes("turns")) return [];
  const isGathered = isGathering(table);
  return table.members.filter(
    ({ id, present, guest, games }) =>
      !present && !guest && !table.yours.includes(id) && (isGathered || games > 0 || isPlaying(table, id)),
  );
}

/**
 * @param {Table} table
 * @param {string} id
 */
export function hasSeat({ players }, id) {
  return players.some((player) => player?.member === id);
}

/**
 * @param {Table} table
 * @param {string} id
 */
export function isPlaying(table, id) {
  return table.phase === "playing" && hasSeat(table, id);
}

/**
 * Whether this screen is the owner's, or at the host's own computer.
 * @param {Table} table
 */
export function actsAsOwner({ authority }) {
  return authority !== "none";
}

/**
 * Whether this screen may choose the handicaps.
 * @param {{seats: number[], table: Table}} model
 */
export function hasSay({ seats, table }) {
  return seats.length > 0 || actsAsOwner(table);
}

/**
 * The scores of those who have played in a contest that is still under way.
 * @param {Table} table
 */
export function contenders({ contest }) {
  return contest && !contest.champion ? contest.scores.filter(({ games }) => games > 0) : [];
}

/**
 * Whether it may choose the format, and go on without someone. A contest belongs to those who have played in it.
 * @param {{seats: number[], table: Table}} model
 */
export function hasSayInTurns({ seats, table }) {
  const played = contenders(table);
  const hasPart = played.length === 0 || played.some(({ member }) => table.yours.includes(member));
  return actsAsOwner(table) || (seats.length > 0 && hasPart);
}

/**
 * @param {Table} table
 * @param {string} id
 */
export function isUpNext({ up_next }, id) {
  return up_next.some(({ member }) => member === id);
}

/** @typedef {"playing" | "next" | "waiting" | "watching" | "away"} Part */

/** @type {Part[]} */
const PARTS = ["playing", "next", "waiting", "watching", "away"];

/**
 * @param {Table} table
 * @param {Member} member
 * @returns {Part}
 */
export function partOf(table, { id, present }) {
  if (!present) return "away";
  if (table.phase !== "finished" && hasSeat(table, id)) return "playing";
  if (isUpNext(table, id) || table.on_deck.includes(id)) return "next";
  return table.queue.includes(id) ? "waiting" : "watching";
}

/**
 * Everyone, from those who play to those who are away.
 * @param {Table} table
 */
export function lineUp(table) {
  /** @param {Member} member */
  const rank = (member) => PARTS.indexOf(partOf(table, member));
  return [...table.members].sort(
    (a, b) => rank(a) - rank(b) || table.queue.indexOf(a.id) - table.queue.indexOf(b.id),
  );
}
