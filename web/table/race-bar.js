/** @import { TableModel } from "../model/table-model.js" */
/** @import { View } from "../wire/types.js" */
import { seatFaces } from "../model/names.js";
import { leadText, progress } from "../model/race.js";
import { fill, h, setAttribute } from "../ui/dom.js";
import { portrait } from "../ui/portrait.js";

/** Two lanes to a finish line, with each player's face as far along as they have come. */
export class RaceBar {
  #runners = [h("span", { class: "runner" }), h("span", { class: "runner" })];
  #drawn = "";
  #model;

  /** @param {TableModel} model */
  constructor(model) {
    this.#model = model;
    const near = model.seats[0] ?? 0;
    const lanes = [1 - near, near].map((seat) =>
      h("span", { class: seat === near ? "lane" : "lane far", "data-lane": seat }, this.#runners[seat]),
    );
    this.element = h("div", { class: "race", role: "img" }, ...lanes);
  }

  /** @param {View} view */
  refresh(view) {
    const { names, table, you } = this.#model;
    const faces = seatFaces(table);
    const isNewPair = this.#drawn !== `${faces} ${names}`;
    this.#drawn = `${faces} ${names}`;
    for (const [seat, runner] of this.#runners.entries()) {
      if (isNewPair) fill(runner, portrait(faces[seat], names[seat]));
      runner.style.transform = `translateX(${Math.round((progress(view, seat) - 1) * 1000) / 10}%)`;
    }
    setAttribute(this.element, "aria-label", leadText(view, names, you));
  }
}
