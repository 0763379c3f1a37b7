// A result's figures, one tap further than the result.

/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
import { cardsLeft, isSpit } from "../model/cards.js";
import { language, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { nameTag } from "../ui/name-tag.js";
import { link } from "../ui/router.js";

/**
 * @param {TableModel} model
 * @returns {Child[]}
 */
export function figures(model) {
  const { table, view, names, seats, you } = model;
  const order = you === 1 ? [1, 0] : [0, 1];
  /**
   * @param {string} label
   * @param {(seat: number) => number | undefined} figure
   */
  const line = (label, figure, look = "") =>
    h(
      "tr",
      { class: look },
      h("th", { scope: "row" }, label),
      ...order.map((seat) => h("td", {}, h("b", {}, `${figure(seat)}`))),
    );
  const heads = order.map((seat) => h("th", { scope: "col" }, nameTag(names[seat], names)));
  return [
    h(
      "table",
      { class: "score-sheet" },
      h("tr", {}, h("td"), ...heads),
      !isSpit(view) && view.rules.target > 0 && line(t("over.points"), (seat) => view.score[seat]),
      line(t("over.cardsLeft"), (seat) => cardsLeft(view, seat)),
      !table.players.includes(null) && line(t("over.tally"), (seat) => table.players[seat]?.wins, "tally"),
    ),
    ...seats.map((seat) => ratingNews(model, seat)),
    !table.challenge && challengeLink(model, "small"),
  ];
}

/**
 * To the page of everyone's tries at this deal, if it can be a challenge.
 * @param {TableModel} model
 */
export function challengeLink({ table: { result } }, look = "") {
  return (
    result?.saved &&
    result.challenge &&
    link(`/c/${result.challenge}`, `button ${look}`, t("challenge.title"))
  );
}

/**
 * @param {TableModel} model
 * @param {number} seat
 */
function ratingNews({ table, names, you }, seat) {
  const rating = table.result?.ratings[seat];
  if (!rating) return null;
  const level = t(seat === you ? "rating.you" : "rating.other", { name: names[seat], level: rating.after });
  const step = Math.round(rating.after * 10) - Math.round((rating.before ?? rating.after) * 10);
  const change = new Intl.NumberFormat(language(), { signDisplay: "always" }).format(step / 10);
  return h("p", { class: "remarks" }, step ? `${level} (${change})` : level);
}
