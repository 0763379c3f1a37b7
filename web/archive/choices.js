// A costly choice in words.

/** @import { Choice } from "../wire/types.js" */
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";

/** @type {Record<string, string>} The selector after each suit keeps a phone from drawing it as an emoji. */
const SUITS = { S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e", C: "♣\ufe0e" };

/**
 * What was done, and under it what was better.
 * @param {Choice} choice
 * @param {string | false} aside Whose choice it was, or when.
 */
export function choiceInWords(choice, aside) {
  const { reason, move, card, better_card, run, piles } = choice;
  const title = reason === "played_late" ? t(`late.${move.split(" ")[0]}`) : t(`choice.${reason}`);
  const better = shortName(better_card);
  const detail = t(`better.${reason}`, {
    card: shortName(card),
    better: card === better_card ? t("better.otherPile", { card: better }) : better,
    run: run.map(shortName).join(" "),
    more: Math.max(...piles),
    fewer: Math.min(...piles),
  });
  const heading = [h("b", {}, title), " ", aside && h("small", {}, h("bdi", {}, aside))];
  return h("div", { class: "choice" }, ...heading, " ", h("p", {}, detail));
}

/** @param {string | null} card */
function shortName(card) {
  return card ? card[0].replace("T", "10") + SUITS[card[1]] : "";
}
