/** @import { View } from "../wire/types.js" */
import { cardsLeft } from "../model/cards.js";
import { t } from "../text/text.js";
import { fill, h, setText } from "../ui/dom.js";
import { nameTag } from "../ui/name-tag.js";
import { portrait } from "../ui/portrait.js";

/** A player's name on the table, and how they stand. */
export class Plate {
  #name = h("div", { class: "plate-name" });
  #named = "";
  #standing = h("span");
  #notes = h("small");
  element = h("div", { class: "plate" }, this.#name, this.#standing, this.#notes);

  /**
   * @param {string[]} names Both players'.
   * @param {View} view
   * @param {number} seat
   * @param {string[]} notes
   */
  show(names, view, seat, notes = [], face = "") {
    const standing = [t("count.cards", { count: cardsLeft(view, seat) })];
    if (view.rules.game === "speed" && view.rules.target)
      standing.push(t("count.points", { count: view.score[seat] }));
    const named = `${names} ${face}`;
    if (this.#named !== named)
      fill(this.#name, face && portrait(face, names[seat]), nameTag(names[seat], names));
    this.#named = named;
    setText(this.#standing, standing.join(" · "));
    setText(this.#notes, notes.join(" · "));
    this.element.classList.toggle("called", view.called[seat]);
  }
}
