// Reading a view's cards, in Spit and Speed alike.

import { t } from "../text/text";
import type { Rules, SpitView, View } from "../wire/types";

/** Stands for a card whose face this viewer may not see. */
export const HIDDEN = "??";

export function isRed(card: string) {
  return "HDR".includes(card[1]);
}

export function isJoker(card: string | undefined) {
  return card?.[0] === "X";
}

/** The deck's ranks in their order, which leaves out the jokers. */
export function ranksOf({ ranks }: Rules) {
  return "A23456789TJQK".slice(0, ranks);
}

export function deckSize({ ranks, jokers }: Rules) {
  return 4 * ranks + (jokers ? 2 : 0);
}

/** In Junior the ace is a 1. */
function shownRank(rank: string, rules: Rules) {
  return rank === "A" && isJunior(rules) ? "1" : rank;
}

/** A rank as it is written. */
export function rankLabel(rank: string, rules: Rules) {
  return { T: "10", X: "★" }[rank] ?? shownRank(rank, rules);
}

/** A rank as it is spoken. */
export function rankName(rank: string, rules: Rules) {
  return t(`rank.${shownRank(rank, rules)}`);
}

/** Such as "red queen". */
export function nameByColour(card: string, rules: Rules) {
  return t(isRed(card) ? "say.red" : "say.black", { rank: rankName(card[0], rules) });
}

export function cardName(card: string, rules: Rules) {
  if (isJoker(card)) return nameByColour(card, rules);
  return t("card.name", { rank: rankName(card[0], rules), suit: t(`suit.${card[1]}`) });
}

/** Whether these are a child's rules. The deck alone decides, so that other options can be added. */
export function isJunior({ ranks }: Pick<Rules, "ranks">) {
  return ranks === 10;
}

/** Whether the highest rank and the lowest are neighbours, as a sentence. */
export function cornerText(rules: Rules) {
  return t(isJunior(rules) ? `clause.wrap.junior.${rules.wrap}` : `clause.wrap.${rules.wrap}`);
}

export function isSpit(view: View): view is SpitView {
  return view.rules.game === "spit";
}

/** A seat's piles. Speed has none. */
export function pilesOf(view: View, seat: number) {
  return isSpit(view) ? view.seats[seat].piles : [];
}

/** The card that can be picked up from a pile or hand slot, if its face is known. */
export function faceAt(view: View, seat: number, source: number) {
  const card = isSpit(view) ? view.seats[seat].piles[source]?.up.at(-1) : view.seats[seat].hand[source];
  return card && card !== HIDDEN ? card : undefined;
}

export function cardsLeft(view: View, seat: number) {
  if (!isSpit(view)) return view.seats[seat].hand.filter(Boolean).length + view.seats[seat].stock.length;
  const { piles, spit } = view.seats[seat];
  return piles.reduce((sum, { down, up }) => sum + down.length + up.length, spit.length);
}
