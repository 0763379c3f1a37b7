/** @import { Take } from "../board/board.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Took } from "../wire/types.js" */
import { cardsLeft } from "../model/cards.js";
import { seatFaces } from "../model/names.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { portrait } from "../ui/portrait.js";

/**
 * What each seat took at a round's end, and how many cards that leaves it with.
 * @param {TableModel} model It has the next round's view already.
 * @param {Took} took
 * @returns {Take[]}
 */
export function takesOf({ table, names, view }, { piles, counts }) {
  return seatFaces(table).map((face, seat) => ({
    seat,
    // In a one-pile round, the seat that takes nothing is shown on the empty place.
    pile: piles[seat] ?? 1 - Number(piles[1 - seat]),
    count: counts[seat],
    summary: [
      portrait(face, names[seat]),
      h("b", {}, `+${counts[seat]}`),
      h("span", {}, t("race.holds", { count: cardsLeft(view, seat) })),
    ],
  }));
}
