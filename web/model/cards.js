// Reading a view's cards, in Spit and Speed alike.

/** @import { SpitView, View } from "../wire/types.js" */
import { t } from "../text/text.js";

/** Stands for a card whose face this viewer may not see. */
export const HIDDEN = "??";

/** @param {string} card */
export function isRed(card) {
  return "HD".includes(card[1]);
}

/** @param {string} card */
export function cardName([rank, suit]) {
  return t("card.name", { rank: t(`rank.${rank}`), suit: t(`suit.${suit}`) });
}

/**
 * @param {View} view
 * @returns {view is SpitView}
 */
export function isSpit(view) {
  return view.rules.game === "spit";
}

/**
 * A seat's piles. Speed has none.
 * @param {View} view
 * @param {number} seat
 */
export function pilesOf(view, seat) {
  return isSpit(view) ? view.seats[seat].piles : [];
}

/**
 * The card that can be picked up from a pile or hand slot, if its face is known.
 * @param {View} view
 * @param {number} seat
 * @param {number} source
 */
export function faceAt(view, seat, source) {
  const card = isSpit(view) ? view.seats[seat].piles[source]?.up.at(-1) : view.seats[seat].hand[source];
  return card && card !== HIDDEN ? card : undefined;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function cardsLeft(view, seat) {
  if (!isSpit(view)) return view.seats[seat].hand.filter(Boolean).length + view.seats[seat].stock.length;
  const { piles, spit } = view.seats[seat];
  return piles.reduce((sum, { down, up }) => sum + down.length + up.length, spit.length);
}
