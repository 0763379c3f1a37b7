/** @import { Rect } from "./geometry.js" */
/** @import { Contents } from "./places.js" */
import { cardName, isRed } from "../model/cards.js";
import { fill, h, setText } from "../ui/dom.js";
import { parsePlace } from "./places.js";

/** @type {Record<string, [each: number, most: number]>} A pile's thickness, in widths of its cards. */
const THICKNESS = { pile: [0.05, 0.24], stock: [0.012, 0.2], side: [0.014, 0.24], centre: [0.0085, 0.44] };

/**
 * At the slap, true thickness would make 13 cards look like 15. So the bigger pile's surplus is drawn much
 * thicker than the cards that both piles have, and its first few cards most of all.
 * @param {number} size
 * @param {number} surplus
 */
function depthAtTheSlap(size, surplus) {
  return 0.02 + (size - surplus) * 0.003 + 0.36 * (1 - 0.72 ** surplus);
}

/** One place on the table. Its elements are made once; only face-up cards come and go. */
export class Place {
  /** @type {Contents} */
  held = { size: 0, faces: [], back: false, turning: false };
  /** Sums up what was last drawn here, so that a place that hasn't changed is left alone. */
  drawn = "";
  /** @type {Rect} */
  rect = { x: 0, y: 0, w: 0, h: 0 };
  edges = h("span", { class: "edges", hidden: true });
  back = h("span", { class: "card back", hidden: true });
  cards = h("span", { class: "cards" }, this.edges, this.back);
  count = h("span", { class: "count", "aria-hidden": "true" });
  key = h("kbd", { "aria-hidden": "true" });
  #buried = h("span", { class: "peek" });
  #targets = h("span");

  /**
   * @param {string} name
   * @param {boolean} pressable
   */
  constructor(name, pressable) {
    this.name = name;
    this.kind = parsePlace(name).kind;
    const attributes = { class: `place ${this.kind}`, "data-place": name };
    this.element = pressable
      ? h("button", { ...attributes, type: "button" }, this.cards, this.count, this.key)
      : h("div", { ...attributes, role: "img" }, this.cards, this.count);
  }

  /** @param {Contents} held */
  hold(held) {
    this.held = held;
    const [each, most] = THICKNESS[this.kind];
    this.edges.hidden = held.size < 2;
    const { size, surplus } = held;
    const depth = surplus === undefined ? Math.min((size - 1) * each, most) : depthAtTheSlap(size, surplus);
    this.element.style.setProperty("--depth", `${Math.max(depth, 0)}`);
    this.element.classList.toggle("compared", surplus !== undefined);
    this.back.hidden = !held.back;
    this.element.classList.toggle("turning", held.turning);
    // A centre pile shows no number: judging its size is part of the slap.
    const counted = this.kind === "stock" || this.kind === "side";
    setText(this.count, counted && held.size ? `${held.size}` : "");
  }

  /** @param {HTMLElement[]} targets What shows two players on one device where each of them slaps. */
  setTargets(targets) {
    fill(this.#targets, ...targets);
    this.element.append(this.#targets);
  }

  /** @param {string[]} cards The face-down cards to list under the place, bottom to top. */
  listBuried(cards) {
    fill(this.#buried, ...cards.map(smallCard).reverse());
    this.element.append(this.#buried);
  }
}

/** @param {string} card */
function smallCard(card) {
  return h("b", { class: isRed(card) && "red", title: cardName(card) }, card[0].replace("T", "10"));
}
