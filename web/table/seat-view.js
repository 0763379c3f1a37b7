// What lies before each seat beside its cards: its name, its prompt, its call and its slap pads.

/** @import { Nudges } from "../input/nudges.js" */
/** @import { SeatInput } from "../input/seat-input.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Pacer } from "./pacer.js" */
import { Plate } from "../board/plate.js";
import { isSpit } from "../model/cards.js";
import { seatFaces } from "../model/names.js";
import { keyFor, keyLabel, keySetOf } from "../settings/keys.js";
import { settings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { h, setAttribute, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { promptFor } from "./prompt.js";

export class SeatView {
  #plate = new Plate();
  #words = h("span");
  #prompt = h("p", { class: "prompt", role: "status" }, this.#words);
  #callKey = h("kbd", { "aria-hidden": "true" });
  #seat;
  #input;
  #model;
  #call;
  #pads;

  /**
   * @param {number} seat
   * @param {SeatInput | undefined} input Set if the seat is played on this screen.
   * @param {TableModel} model
   */
  constructor(seat, input, model) {
    this.#seat = seat;
    this.#input = input;
    this.#model = model;
    const target = { type: "button", "data-seat": seat };
    this.#call = h("button", { ...target, class: "call", "data-action": "spit" }, t("call"), this.#callKey);
    this.#pads = (model.seats.length === 2 ? [0, 1] : []).map((pile) => {
      const pad = {
        class: "pad",
        "data-action": "slap",
        "data-pile": pile,
        "aria-label": t(`place.centre.${pile}`),
      };
      return h("button", { ...target, ...pad }, icon("hand"), h("kbd", { "aria-hidden": "true" }));
    });
    /** @type {Record<string, HTMLElement>} */
    this.zones = { [`plate-${seat}`]: this.#plate.element };
    if (input || (seat === 0 && model.seats.length === 0)) this.zones[`prompt-${seat}`] = this.#prompt;
    if (input) this.zones[`call-${seat}`] = h("div", { class: "controls" }, this.#call, ...this.#pads);
  }

  /**
   * @param {Pacer} pacer
   * @param {Nudges | undefined} nudges
   */
  refresh(pacer, nudges) {
    const model = this.#model;
    const seat = this.#seat;
    this.#plate.show(model.names, pacer.view, seat, this.#notes(), seatFaces(model.table)[seat]);
    const [words, tone] = promptFor(model, pacer, this.#input, nudges);
    setText(this.#words, words);
    setAttribute(this.#prompt, "data-tone", tone);
    if (!this.#input) return;

    const padsShown =
      this.#pads.length > 0 &&
      (model.isPicking(seat) || Boolean(pacer.outcome && pacer.unskippable && pacer.view.phase === "slap"));
    for (const pad of this.#pads) pad.toggleAttribute("hidden", !padsShown);
    this.#call.toggleAttribute("hidden", padsShown);
    setAttribute(this.#call, "aria-disabled", `${!model.allows(seat, "spit") || pacer.unskippable}`);
  }

  /** Label the call and the pads with their keys, and return the labels for the board's places. */
  showKeys() {
    /** @type {Record<string, string>} */
    const labels = {};
    if (!this.#input) return labels;
    const seat = this.#seat;
    const { seats, view } = this.#model;
    /** @param {string} action */
    const label = (action) => keyLabel(keyFor(keySetOf(seats, seat), action));
    for (const index of [0, 1, 2, 3, 4]) labels[`pile-${seat}-${index}`] = label(`pile${index}`);
    for (const pile of [0, 1]) {
      const padKey = this.#pads[pile]?.querySelector("kbd");
      if (padKey) setText(padKey, label(`centre${pile}`));
      else labels[`centre-${pile}`] = label(`centre${pile}`);
    }
    setText(this.#callKey, label("call"));
    if (!isSpit(view)) labels[`stock-${seat}`] = label("call");
    return labels;
  }

  #notes() {
    const { table, pulse, seats } = this.#model;
    const player = table.players[this.#seat];
    if (!player || table.tutorial) return [];
    const isRemote = pulse && !player.level && seats.length < 2;
    const showsLatency = isRemote && (settings.latency || pulse.lines[this.#seat] !== "good");
    const notes = [
      player.level && t("level.short", { count: player.level }),
      player.matches_you && t("level.matching"),
      player.bot && t("name.bot"),
      showsLatency && t("latency.roundTrip", { ms: pulse.rtt_ms[this.#seat] }),
      player.head_start && t("handicap.headStart.short", { count: player.head_start }),
      player.gap_ms && t("handicap.gap.short", { seconds: player.gap_ms / 1000 }),
    ];
    return notes.filter((note) => typeof note === "string");
  }
}
