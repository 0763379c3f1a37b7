// Reading a view's cards, in Spit and Speed alike.

import { t } from "../text/text";
import type { Rules, SpitView, View } from "../wire/types";

/** Stands for a card whose face this viewer may not see. */
export const HIDDEN = "??";

export function isRed(card: string) {
  return "HD".includes(card[1]);
}

export function cardName([rank, suit]: string) {
  return t("card.name", { rank: t(`rank.${rank}`), suit: t(`suit.${suit}`) });
}

/** Whether these are a child's rules. The deck alone decides, so that other options can be added. */
export function isJunior({ ranks }: Pick<Rules, "ranks">) {
  return ranks === 10;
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
