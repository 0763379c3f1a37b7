// The renderer: it is given a view and highlights, and animates the difference from the last view.
// Others name a place by its `data-place`, and never touch its elements.

/** @import { GameEvent, View } from "../wire/types.js" */
/** @import { Rect, Seating } from "./geometry.js" */
/** @import { Contents } from "./places.js" */
import { isSpit, pilesOf } from "../model/cards.js";
import { onSettings, settings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { throwConfetti } from "../ui/confetti.js";
import { fill, h, setAttribute, setText, svg } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { portrait } from "../ui/portrait.js";
import { arrow } from "./arrows.js";
import { paintFace } from "./faces.js";
import { dropTargets, measure } from "./geometry.js";
import { carryOff, fly, hop, shake, thump, turnUp } from "./motion.js";
import { Place } from "./place.js";
import { allFaceDown, parsePlace, placeLabel, placesOf } from "./places.js";

const OWN_FLIGHT_MS = 170;
// Slower, so that the eye can follow a card that it did not expect.
const OTHER_FLIGHT_MS = 260;

/**
 * What is marked on the table, beside the cards.
 * @typedef {object} Highlights
 * @property {string[]} pickable The centre piles, while one is to be slapped or chosen.
 * @property {string[]} hinted Places with a move that the player seems to have missed.
 * @property {string[]} aimed Centre piles that were picked for the next card.
 * @property {string[]} lone The centre pile to which a lone spitter has to keep.
 * @property {string[]} resting Piles whose player has to wait.
 * @property {string[]} slapNear On one device: the centre piles, while the near player may slap.
 * @property {string[]} slapFar
 * @property {string[]} aimedNear On one device: the aimed piles, by who picked them.
 * @property {string[]} aimedFar
 */

/** @typedef {{seat: number, pile: number, count: number, summary: HTMLElement[]}} Take */

export class Board {
  #layer = h("div", { class: "places" });
  element = h("div", { class: "board", role: "application", "aria-label": t("table.label"), tabindex: -1 });
  /** @type {Map<string, Place>} */
  #places = new Map();
  #names = ["", ""];
  #faces = ["", ""];
  #arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  /** @type {{from: string, to: string}[]} */
  #pointed = [];
  /** @type {HTMLElement[]} */
  #takes = [];
  /** @type {Map<string, HTMLElement>} */
  #zones = new Map();
  /** @type {Map<string, {element: HTMLElement, place: Place | null, held: Rect | null}>} */
  #cards = new Map();
  /** @type {(() => void)[]} */
  #tidyUp = [];
  /** @type {Omit<Seating, "leftHanded" | "facing"> | null} */
  #seating = null;
  /** @type {View | null} */
  #view = null;
  #topZ = 1;
  #isCovered = false;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    const resizes = new ResizeObserver(() => this.#fit());
    resizes.observe(this.element);
    signal.addEventListener("abort", () => resizes.disconnect());
    onSettings(() => this.#fit(), signal);
  }

  get #facing() {
    return Boolean(this.#seating?.shared) && settings.faceToFace;
  }

  /**
   * Clear the table and lay it out for a game.
   * @param {View} view
   * @param {number[]} seats The ones that are played here.
   * @param {Record<string, HTMLElement>} zones What else lies on the table, by its name in the geometry.
   */
  layOut(view, seats, zones, near = seats[0] ?? 0) {
    const { game, piles } = view.rules;
    this.#seating = {
      game,
      piles: game === "spit" ? piles : 5,
      near,
      shared: seats.length === 2,
      hasRace: "race" in zones,
    };
    this.#view = null;
    this.#cards.clear();
    this.#places.clear();
    for (const name of placesOf(view).keys()) {
      const { kind, owner } = parsePlace(name);
      const own = seats.includes(owner) && kind !== "side";
      const place = new Place(name, kind === "centre" ? seats.length > 0 : own);
      place.element.classList.toggle("far", owner !== near && (kind === "pile" || kind === "stock"));
      this.#places.set(name, place);
    }
    this.#layer.replaceChildren(...[...this.#places.values()].map((place) => place.element));
    this.#zones = new Map(Object.entries(zones));
    for (const [name, zone] of this.#zones) {
      zone.classList.add("zone");
      zone.classList.toggle("far", name.endsWith(`-${1 - near}`));
    }
    this.element.replaceChildren(this.#layer, this.#arrows, ...this.#zones.values());
    this.#drawTargets();
    this.#fit();
  }

  /** @param {string[]} names The players', by seat, for what a screen reader says of their places. */
  setNames(names) {
    if (`${names}` === `${this.#names}`) return;
    this.#names = names;
    if (this.#view) this.draw(this.#view);
  }

  /** @param {boolean} isCovered Whether every card is to lie face down, whatever the view. */
  cover(isCovered) {
    if (isCovered === this.#isCovered) return;
    this.#isCovered = isCovered;
    this.element.classList.toggle("covered", isCovered);
    const view = this.#view;
    // With no earlier view nothing is animated, so the cards can be read at once.
    this.#view = null;
    if (view) this.draw(view);
  }

  /** @param {string[]} faces The players', by seat, to mark where each of two on one device slaps. */
  setFaces(faces) {
    if (`${faces}` === `${this.#faces}`) return;
    this.#faces = faces;
    this.#drawTargets();
  }

  /** @param {{from: string, to: string}[]} moves Each is shown by an arrow between its two places. */
  point(moves) {
    if (JSON.stringify(moves) === JSON.stringify(this.#pointed)) return;
    this.#pointed = moves;
    this.#drawArrows();
  }

  /** @param {Partial<Highlights>} highlights Each is shown by the CSS class of its name. */
  highlight(highlights) {
    for (const [look, names] of Object.entries(highlights)) {
      for (const [name, { element }] of this.#places) element.classList.toggle(look, names.includes(name));
    }
  }

  /** @param {Record<string, string>} labels The key to show on each place. */
  showKeys(labels) {
    for (const [name, { key }] of this.#places) setText(key, labels[name] ?? "");
  }

  /** @param {View | null} view A view with every card, to list those that lie face down in the piles. */
  listBuried(view) {
    for (const [name, place] of this.#places) {
      const { kind, owner, index } = parsePlace(name);
      if (kind === "pile") place.listBuried((view && pilesOf(view, owner)[index]?.down) ?? []);
    }
  }

  /** @param {string} name */
  has(name) {
    return this.#places.has(name);
  }

  /**
   * The face-up card that is shown on top of a place.
   * @param {string} name
   */
  topCard(name) {
    return this.#places.get(name)?.held.faces.at(-1);
  }

  /** @param {string} name */
  widthOf(name) {
    return this.#place(name).rect.w;
  }

  /**
   * The number of the centre pile that lies nearer to a place.
   * @param {string} name
   */
  nearerCentre(name) {
    const { x, w } = this.#place(name).rect;
    return x + w / 2 > this.#place("centre-1").rect.x ? 1 : 0;
  }

  /**
   * The centre piles and the seat's own piles that a dragged card could be meant for, nearest first.
   * @param {string} from
   * @param {number} dx
   * @param {number} dy
   */
  placesNear(from, dx, dy) {
    const ownPiles = `pile-${parsePlace(from).owner}`;
    const places = [...this.#places.values()].filter(
      ({ name, kind }) => kind === "centre" || name.startsWith(ownPiles),
    );
    return dropTargets(places, this.#place(from).rect, dx, dy);
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events What led to it; they say where cards that were hidden came from.
   */
  draw(view, events = []) {
    const dealt = events.some((event) => event.type === "deal");
    if (dealt) this.clearGathering();
    const moving = this.#view !== null && !dealt;
    this.#view = view;
    this.element.classList.toggle("mark-red", settings.markRed || view.rules.alternate_colours);
    const contents = this.#isCovered ? allFaceDown(placesOf(view)) : placesOf(view);
    const shown = new Set([...contents.values()].flatMap((held) => held.faces));
    for (const [card, entry] of this.#cards) {
      if (shown.has(card)) continue;
      entry.element.remove();
      entry.place = null;
    }
    for (const [name, held] of contents) {
      const place = this.#place(name);
      const before = place.held;
      const drawing = `${Object.values(held)} ${this.#names}`;
      if (drawing === place.drawn) continue;
      place.drawn = drawing;
      place.hold(held);
      setAttribute(place.element, "aria-label", placeLabel(name, held, view.rules.game, this.#names));
      for (const card of held.faces) this.#lay(card, place, moving ? before : null, events);
      const drawn = view.rules.game === "speed" && place.kind === "pile" && held.back && !before.back;
      if (moving && drawn) fly(place.back, this.#stockOf(place).rect, place.rect);
    }
    if (dealt) this.#deal();
  }

  /**
   * Put its number of cards on each pile that is taken, and under it a summary that stays when it has gone.
   * @param {Take[]} takes
   */
  showTakes(takes) {
    for (const summary of this.#takes) summary.remove();
    this.#takes = takes.map(({ seat, pile, count, summary }) => {
      const { element, cards } = this.#place(`centre-${pile}`);
      const number = h("span", { class: this.#sided("taken", seat), hidden: count === 0 }, `${count}`);
      cards.append(number);
      this.#tidyUp.push(() => number.remove());
      const under = h("span", { class: this.#sided("take", seat), "aria-hidden": "true" }, ...summary);
      element.prepend(under);
      return under;
    });
  }

  /**
   * Show each seat taking its centre pile.
   * @param {(number | null)[]} piles
   */
  gather(piles) {
    for (const [seat, pile] of piles.entries()) {
      if (pile === null) continue;
      const { cards, rect } = this.#place(`centre-${pile}`);
      const animation = carryOff(cards, rect, this.#place(`stock-${seat}`).rect);
      this.#tidyUp.push(() => animation.cancel());
    }
  }

  /**
   * @param {number} seat
   * @param {number} pile
   */
  showSlap(seat, pile) {
    const hand = h("span", { class: this.#sided("slap-hand", seat) }, icon("hand"));
    this.#place(`centre-${pile}`).cards.append(hand);
    thump(hand);
    this.#tidyUp.push(() => hand.remove());
  }

  clearGathering() {
    for (const undo of this.#tidyUp.splice(0)) undo();
  }

  /**
   * Show that a place's card doesn't fit, or with `narrowly`, that it did until a moment ago.
   * @param {string} name
   */
  showMiss(name, narrowly = false) {
    const { cards } = this.#place(name);
    if (narrowly) hop(cards);
    else shake(cards);
  }

  /** Returns what ends the celebration. */
  celebrate() {
    return throwConfetti(this.element);
  }

  /**
   * Keep a card under a finger, `dx` and `dy` from its place.
   * @param {string} card
   * @param {number} dx
   * @param {number} dy
   */
  drag(card, dx, dy) {
    const entry = this.#cards.get(card);
    if (!entry?.place) return;
    if (!entry.held) this.#raise(entry.element);
    const { rect } = entry.place;
    entry.held = { ...rect, x: rect.x + dx, y: rect.y + dy };
    entry.element.style.transform = `translate(${dx}px, ${dy}px) scale(1.06)`;
  }

  /**
   * Send a card that is still in the air back to its place.
   * @param {string} card
   */
  letGo(card) {
    const entry = this.#cards.get(card);
    if (!entry?.held) return;
    entry.element.style.transform = "";
    if (entry.place) fly(entry.element, entry.held, entry.place.rect);
    entry.held = null;
  }

  /**
   * @param {string} card
   * @param {Place} place
   * @param {Contents | null} before What the place held, or null to lay the card without a movement.
   * @param {GameEvent[]} events
   */
  #lay(card, place, before, events) {
    const entry = this.#cards.get(card) ?? { element: h("span", { class: "card" }), place: null, held: null };
    this.#cards.set(card, entry);
    const { element } = entry;
    const twoWay = this.#facing && place.kind === "centre";
    paintFace(element, card, twoWay ? "twoWay" : settings.largeRanks ? "large" : "plain");
    const { faces } = place.held;
    const onTop = card === faces.at(-1);
    if (onTop) setAttribute(element, "data-card", card);
    else element.removeAttribute("data-card");
    // A card that came to lie under one that is still unconfirmed must not cover it.
    const under = this.#cards.get(faces[faces.indexOf(card) - 1])?.element;
    if (Number(under?.style.zIndex) > Number(element.style.zIndex)) this.#raise(element);
    if (entry.place === place) return;

    const from = entry.held ?? entry.place?.rect ?? this.#origin(card, place, before, events)?.rect;
    const duration = entry.place && !entry.place.element.matches(".far") ? OWN_FLIGHT_MS : OTHER_FLIGHT_MS;
    entry.place = place;
    entry.held = null;
    element.style.transform = "";
    element.style.setProperty("--tilt", `${((card.charCodeAt(0) * 5 + card.charCodeAt(1)) % 7) - 3}deg`);
    this.#raise(element);
    place.cards.append(element);
    if (before && from) fly(element, from, place.rect, duration);
    else if (before && onTop && place.kind === "pile") turnUp(element);
  }

  /**
   * Where a card that nobody had seen comes from, if not from the place itself.
   * @param {string} card
   * @param {Place} place
   * @param {Contents | null} before
   * @param {GameEvent[]} events
   */
  #origin(card, place, before, events) {
    const view = /** @type {View} */ (this.#view);
    if (place.kind === "pile") return !isSpit(view) && !before?.back ? this.#stockOf(place) : undefined;
    for (const event of events) {
      if (event.type === "move" && event.card === card) {
        return this.#places.get(`pile-${event.seat}-${event.move.split(" ")[1]}`);
      }
      if (event.type === "flip" && event.cards.includes(card)) {
        const pile = event.cards.indexOf(card);
        if (!isSpit(view)) return this.#place(`side-${pile}`);
        // A lone spitter may spit on the other seat's pile.
        const lone = event.cards.includes(null) && view.seats[1 - pile].spit.length > 0;
        return this.#place(`stock-${lone ? 1 - pile : pile}`);
      }
    }
    return undefined;
  }

  /** @param {string} name */
  #place(name) {
    return /** @type {Place} */ (this.#places.get(name));
  }

  /**
   * @param {string} look
   * @param {number} seat
   */
  #sided(look, seat) {
    return seat === this.#seating?.near ? look : `${look} far`;
  }

  #drawTargets() {
    if (!this.#seating?.shared) return;
    for (const pile of [0, 1]) {
      const targets = this.#faces.map((face, seat) =>
        h("span", { class: this.#sided("target", seat) }, face && portrait(face), icon("hand")),
      );
      this.#place(`centre-${pile}`).setTargets(targets);
    }
  }

  #drawArrows() {
    fill(
      this.#arrows,
      ...this.#pointed.map(({ from, to }) => arrow(this.#place(from).rect, this.#place(to).rect)),
    );
  }

  /** @param {Place} place */
  #stockOf(place) {
    return this.#place(`stock-${parsePlace(place.name).owner}`);
  }

  /** @param {HTMLElement} element */
  #raise(element) {
    element.style.zIndex = `${++this.#topZ}`;
  }

  #deal() {
    for (const place of this.#places.values()) {
      if (place.kind !== "pile") continue;
      fly(place.cards, this.#stockOf(place).rect, place.rect, 280, 45 * parsePlace(place.name).index);
    }
  }

  #fit() {
    const { clientWidth, clientHeight } = this.element;
    if (!this.#seating || !clientWidth || !clientHeight) return;
    const seating = { ...this.#seating, facing: this.#facing, leftHanded: settings.leftHanded };
    const { unit, upright, rects } = measure(clientWidth, clientHeight, seating);
    this.element.style.setProperty("--unit", `${unit}px`);
    this.element.style.setProperty("--centre", `${rects.get("centre-0")?.w}px`);
    const [far, note] = [`pile-${1 - seating.near}-0`, "note"].map((name) => rects.get(name));
    if (far && note) this.element.style.setProperty("--far-side", `${far.y + far.h + unit * 0.1 - note.y}px`);
    for (const [look, isOn] of Object.entries({ upright, shared: seating.shared, facing: this.#facing }))
      this.element.classList.toggle(look, isOn);
    for (const [name, rect] of rects) {
      const place = this.#places.get(name);
      if (place) Object.assign(place, { rect, drawn: "" });
      const style = (place?.element ?? this.#zones.get(name))?.style;
      if (style) style.cssText = `left:${rect.x}px;top:${rect.y}px;--w:${rect.w}px;--h:${rect.h}px`;
    }
    this.#drawArrows();
    if (this.#view) this.draw(this.#view);
  }
}
