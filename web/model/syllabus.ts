// What a first game has still to teach. Each kind of move is shown until the player has made it a few times.

import type { View } from "../wire/types";
import { faceAt, isJoker, ranksOf } from "./cards";
import { parseMove } from "./predict";

/** Nobody would guess a `corner`, between the highest rank and the lowest, or a play of a `joker` or on one. */
export const SYLLABUS = { spit: 2, play: 3, corner: 1, joker: 2, turn: 2, shift: 1, draw: 2, slap: 2 };

export type Topic = keyof typeof SYLLABUS;

/** @param view The one in which the move is to be made. */
export function topicOf(view: View, seat: number, move: string) {
  const { kind, source, target } = parseMove(move);
  if (kind !== "play") return kind as Topic;
  const cards = [faceAt(view, seat, source), view.centre[target].at(-1)];
  if (cards.some(isJoker)) return "joker";
  const ends = [0, -1].map((end) => ranksOf(view.rules).at(end));
  return ends.every((rank) => cards.some((card) => card?.[0] === rank)) ? "corner" : "play";
}
