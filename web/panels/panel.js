/** @import { Child } from "../ui/dom.js" */
import { h } from "../ui/dom.js";

/** @typedef {[title: string, ...content: Child[]]} Panel */

/**
 * What a table of more than two adds to the panels.
 * @typedef {object} FamilyParts
 * @property {Child} [question] "Who are you?", or another question about who someone is.
 * @property {Child[]} slip
 * @property {Child[]} buttons
 * @property {Child} [awaited] Whom a contest waits for.
 * @property {Child} [champion]
 * @property {Child} [scores] Stands in for the tally of the two.
 * @property {Child} [next] Stands in for "Play again", when the seats are to change hands.
 */

/**
 * @param {Panel} panel
 * @param {Child} [question] It comes before all else that the panel offers.
 */
export function panelElement([title, ...content], question) {
  const heading = h("h2", {}, title);
  return h("section", { class: "panel", tabindex: -1, "aria-label": title }, heading, question, ...content);
}
