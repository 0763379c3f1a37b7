import { cardName, isRed, rankLabel } from "../model/cards";
import type { Rules } from "../wire/types";
import type { Rect } from "./geometry";
import { part, unspoken } from "./parts";
import type { Contents } from "./places";
import { parsePlace } from "./places";

/** A pile's thickness, in widths of its cards. */
const THICKNESS: Record<string, [each: number, most: number]> = {
  pile: [0.05, 0.24],
  stock: [0.012, 0.2],
  side: [0.014, 0.24],
  centre: [0.0085, 0.44],
};

/**
 * At the slap, true thickness would make 13 cards look like 15. So the bigger pile's surplus is drawn much
 * thicker than the cards that both piles have, and its first few cards most of all.
 */
function depthAtTheSlap(size: number, surplus: number) {
  return 0.02 + (size - surplus) * 0.003 + 0.36 * (1 - 0.72 ** surplus);
}

/** One place on the table. Its elements are made once; only face-up cards come and go. */
export class Place {
  held: Contents = { size: 0, faces: [], back: false, turning: false };
  /** Sums up what was last drawn here, so that a place that hasn't changed is left alone. */
  drawn = "";
  rect: Rect = { x: 0, y: 0, w: 0, h: 0 };
  edges = Object.assign(part("edges"), { hidden: true });
  back = Object.assign(part("card back"), { hidden: true });
  cards = part("cards", "span", this.edges, this.back);
  count = unspoken(part("count"));
  key = Object.assign(unspoken(part("", "kbd")), { translate: false });
  kind: string;
  element: HTMLElement;
  #buried = part("peek");
  #targets = part("");

  constructor(
    readonly name: string,
    pressable: boolean,
  ) {
    this.kind = parsePlace(name).kind;
    this.element = part(`place ${this.kind}`, pressable ? "button" : "div", this.cards, this.count);
    this.element.dataset.place = name;
    if (pressable) this.element.append(this.key);
    else this.element.setAttribute("role", "img");
  }

  hold(held: Contents) {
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
    this.count.textContent = counted && held.size ? `${held.size}` : "";
  }

  /** @param targets What shows two players on one device where each of them slaps. */
  setTargets(targets: HTMLElement[]) {
    this.#targets.replaceChildren(...targets);
    this.element.append(this.#targets);
  }

  /** @param cards The face-down cards to list under the place, bottom to top. */
  listBuried(cards: HTMLElement[]) {
    this.#buried.replaceChildren(...cards.reverse());
    this.element.append(this.#buried);
  }
}

export function smallCards(cards: string[], rules: Rules) {
  return cards.map((card) =>
    Object.assign(part(isRed(card) ? "red" : "", "b", rankLabel(card[0], rules)), {
      title: cardName(card, rules),
    }),
  );
}
