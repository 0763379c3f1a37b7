// Who is ahead, and by how much.

import { t } from "../text/text";
import type { Rules, View } from "../wire/types";
import { cardsLeft, deckSize, isSpit } from "./cards";

const HAND_SIZE = 5;
export const LAST_CARDS = 3;

/**
 * How far a seat has come, from 0 to 1 at the finish. In Spit both start half-way, since a big pile sets
 * a player back.
 */
export function progress(view: View, seat: number) {
  const { rules } = view;
  const left = cardsLeft(view, seat);
  if (isSpit(view)) return 1 - left / deckSize(rules);
  if (!rules.target) return 1 - left / largerDeal(rules);
  // A lead in the deal counts as the points that it would bring, until the deal has been scored.
  const lead = left === 0 ? 0 : Math.max(0, cardsLeft(view, 1 - seat) - left);
  return Math.min(1, (view.score[seat] + lead) / rules.target);
}

/** In Speed, the cards of whoever is dealt more. A head start is at most a whole stock. */
function largerDeal(rules: Rules) {
  const stock = deckSize(rules) / 2 - 1 - rules.side_cards - HAND_SIZE;
  return HAND_SIZE + stock + Math.min(Math.abs(rules.head_start), stock);
}

/** The cards that a seat must play to end the round. */
export function toPlay(view: View, seat: number) {
  return cardsLeft(view, seat) - (isSpit(view) ? view.seats[seat].spit.length : 0);
}

/** The same, once those are its last few; otherwise 0. */
export function lastCards(view: View, seat: number) {
  const left = toPlay(view, seat);
  return view.phase === "play" && left <= LAST_CARDS ? left : 0;
}

export function leadText(view: View, names: string[], you: number | null) {
  const isForPoints = !isSpit(view) && view.rules.target > 0;
  const margin = isForPoints ? view.score[0] - view.score[1] : cardsLeft(view, 1) - cardsLeft(view, 0);
  if (margin === 0) return t("race.level");
  const leader = margin > 0 ? 0 : 1;
  const values = { name: names[leader], count: Math.abs(margin) };
  return t(`race.${isForPoints ? "points" : "cards"}.${leader === you ? "you" : "other"}`, values);
}

/** What the last round's piles have done to a game of Spit. */
export function stakesText(view: View, names: string[], you: number | null) {
  const seat = isSpit(view) ? view.seats.findIndex(({ spit }) => spit.length === 0) : -1;
  if (seat < 0) return leadText(view, names, you);
  return t(seat === you ? "race.youCanWin" : "race.canWin", { name: names[seat] });
}
