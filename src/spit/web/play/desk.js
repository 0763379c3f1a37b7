// What lies before each seat beside its cards: its name, its prompt, its call and its slap pads.

/** @import { Board } from "../board/board.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */
import { Plate } from "../board/plate.js";
import { t } from "../text/text.js";
import { h, setAttribute, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { keyFor, keyLabel, keySetOf } from "./keys.js";
import { promptFor } from "./prompt.js";

export class Desk {
  #plate = new Plate();
  #words = h("span");
  #prompt = h("p", { class: "prompt", role: "status" }, this.#words);
  #callKey = h("kbd", { "aria-hidden": "true" });
  #seat;
  #hand;
  #store;
  #board;
  #call;
  #pads;

  /**
   * @param {number} seat
   * @param {Hand | undefined} hand Set if the seat is played on this screen.
   * @param {Store} store
   * @param {Board} board
   */
  constructor(seat, hand, store, board) {
    this.#seat = seat;
    this.#hand = hand;
    this.#store = store;
    this.#board = board;
    const target = { type: "button", "data-seat": seat };
    this.#call = h("button", { ...target, class: "call", "data-action": "spit" }, t("call"), this.#callKey);
    this.#pads = (store.seats.length === 2 ? [0, 1] : []).map((pile) => {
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
    if (hand || (seat === 0 && store.seats.length === 0)) this.zones[`prompt-${seat}`] = this.#prompt;
    if (hand) this.zones[`call-${seat}`] = h("div", { class: "controls" }, this.#call, ...this.#pads);
  }

  /** @param {Stage} stage */
  refresh(stage) {
    const store = this.#store;
    const seat = this.#seat;
    this.#plate.show(store.names[seat], stage.view, seat, this.#notes());
    const [words, tone] = promptFor(store, stage, this.#hand);
    setText(this.#words, words);
    setAttribute(this.#prompt, "data-tone", tone);
    if (!this.#hand) return;

    const picking = store.allows(seat, "slap 0") || store.allows(seat, "spit 0");
    const padsShown =
      this.#pads.length > 0 &&
      (picking || Boolean(stage.outcome && stage.fresh && stage.view.phase === "slap"));
    for (const pad of this.#pads) pad.toggleAttribute("hidden", !padsShown);
    this.#call.toggleAttribute("hidden", padsShown);
    setAttribute(this.#call, "aria-disabled", `${!store.allows(seat, "spit") || stage.fresh}`);
    for (const [name, { element }] of this.#board.places) {
      if (name.startsWith(`pile-${seat}`)) element.classList.toggle("resting", this.#hand.resting !== null);
      if (name.startsWith("centre"))
        element.classList.toggle(`aimed-${seat}`, name === `centre-${this.#hand.aim}`);
    }
  }

  showKeys() {
    if (!this.#hand) return;
    const seat = this.#seat;
    const { seats, view } = this.#store;
    /**
     * @param {Element | null | undefined} element
     * @param {string} action
     */
    const label = (element, action) =>
      element && setText(element, keyLabel(keyFor(keySetOf(seats, seat), action)));
    const { places } = this.#board;
    for (const index of [0, 1, 2, 3, 4]) label(places.get(`pile-${seat}-${index}`)?.key, `pile${index}`);
    for (const pile of [0, 1]) {
      label(this.#pads[pile]?.querySelector("kbd") ?? places.get(`centre-${pile}`)?.key, `centre${pile}`);
    }
    label(this.#callKey, "call");
    if (view.rules.game === "speed") label(places.get(`stock-${seat}`)?.key, "call");
  }

  #notes() {
    const { table, pulse } = this.#store;
    const player = table.players[this.#seat];
    if (!player || table.tutorial) return [];
    const notes = [
      player.level && t("level.short", { count: player.level }),
      player.matches_you && t("level.matching"),
      player.bot && t("name.bot"),
      pulse &&
        !player.level &&
        table.opponent !== "here" &&
        t("line.roundTrip", { ms: pulse.rtt_ms[this.#seat] }),
      player.head_start && t("handicap.headStart.short", { count: player.head_start }),
      player.gap_ms && t("handicap.gap.short", { seconds: player.gap_ms / 1000 }),
    ];
    return notes.filter((note) => typeof note === "string");
  }
}
