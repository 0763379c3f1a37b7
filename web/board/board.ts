// The renderer: it is given a view and highlights, and animates the difference from the last view.
// Others name a place by its `data-place`, and never touch its elements.

import { isJunior, isSpit, pilesOf } from "../model/cards";
import { lastCards } from "../model/race";
import { t } from "../text/text";
import type { GameEvent, View } from "../wire/types";
import { arrow } from "./arrows";
import { throwConfetti } from "./confetti";
import { paintFace } from "./faces";
import { Flourishes, slappingHand } from "./flourishes";
import type { Rect, Seating } from "./geometry";
import { dropTargets, measure, styleOf } from "./geometry";
import { carryOff, fly, hop, shake, slam, toss, turnUp } from "./motion";
import { part, portrait, unspoken, withHand } from "./parts";
import { Place, smallCards } from "./place";
import type { Contents } from "./places";
import { allFaceDown, parsePlace, placeLabel, placesOf } from "./places";
import "./board.css";
import "./highlights.css";

const OWN_FLIGHT_MS = 170;
// Slower, so that the eye can follow a card that it did not expect.
const OTHER_FLIGHT_MS = 260;

/** What is marked on the table, beside the cards. */
export interface Highlights {
  /** The centre piles, while one is to be slapped or chosen. */
  pickable: string[];
  /** Places with a move that the player seems to have missed. */
  hinted: string[];
  /** With help: the cards that fit, or the smaller pile at the slap; and the others beside them. */
  lit: string[];
  unlit: string[];
  /** Centre piles that were picked for the next card. */
  aimed: string[];
  /** The centre pile to which a lone spitter has to keep. */
  lone: string[];
  /** Piles whose player has to wait. */
  resting: string[];
  /** On one device: the centre piles, while the near player may slap. */
  slapNear: string[];
  slapFar: string[];
  /** On one device: the aimed piles, by who picked them. */
  aimedNear: string[];
  aimedFar: string[];
}

/** A centre pile that a seat takes. `taker` says who that is, and what they hold now. */
export type Take = { seat: number; pile: number; count: number; taker?: { face: string; holds: string } };

/** What a player can set. */
export type Look = Record<"leftHanded" | "faceToFace" | "largeRanks" | "markRed", boolean>;

export class Board {
  readonly element = part("board", "div");
  readonly flourishes: Flourishes;
  #places: Map<string, Place> = new Map();
  #layer = part("places", "div");
  #names = ["", ""];
  #faces: string[] = [];
  #arrows = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  #pointed: { from: string; to: string }[] = [];
  #takes: HTMLElement[] = [];
  #cards: Map<string, { element: HTMLElement; place: Place | null; held: Rect | null }> = new Map();
  #tidyUp: (() => void)[] = [];
  #seating: Omit<Seating, "leftHanded" | "facing">;
  #look: Look = { leftHanded: false, faceToFace: false, largeRanks: false, markRed: false };
  #onFit: (rects: Map<string, Rect>) => void = () => {};
  #view: View | null = null;
  #topZ = 1;
  #isCovered = false;

  /**
   * Lay the table out for a game.
   * @param seats The ones that are played here.
   */
  constructor(view: View, seats: number[], { hasRace }: { hasRace: boolean }) {
    const { game, piles } = view.rules;
    const near = seats[0] ?? 0;
    this.#seating = {
      game,
      piles: game === "spit" ? piles : 5,
      near,
      shared: seats.length === 2,
      hasRace,
      isJunior: isJunior(view.rules),
    };
    for (const name of placesOf(view).keys()) {
      const { kind, owner } = parsePlace(name);
      const own = seats.includes(owner) && kind !== "side";
      const place = new Place(name, kind === "centre" ? seats.length > 0 : own);
      place.element.classList.toggle("far", owner !== near && (kind === "pile" || kind === "stock"));
      this.#places.set(name, place);
    }
    this.#layer.append(...[...this.#places.values()].map((place) => place.element));
    this.flourishes = new Flourishes(near);
    this.#arrows.setAttribute("class", "arrows");
    this.#arrows.setAttribute("aria-hidden", "true");
    this.element.setAttribute("role", "application");
    this.element.tabIndex = -1;
    this.element.append(this.flourishes.under, this.#layer, this.flourishes.over, this.#arrows);
  }

  get #facing() {
    return this.#seating.shared && this.#look.faceToFace;
  }

  /** @param onFit Is told where each name of the geometry lies, for what others put on the table. */
  keepFitted(onFit: (rects: Map<string, Rect>) => void, lifetime: AbortSignal) {
    this.#onFit = onFit;
    const resizes = new ResizeObserver(() => this.#fit());
    resizes.observe(this.element);
    lifetime.addEventListener("abort", () => resizes.disconnect());
  }

  /** Draws all anew, and so in the present language. */
  setLook(look: Look) {
    this.#look = look;
    this.element.setAttribute("aria-label", t("table.label"));
    this.#fit();
  }

  /** @param names The players', by seat, for what a screen reader says of their places. */
  setNames(names: string[]) {
    if (`${names}` === `${this.#names}`) return;
    this.#names = names;
    if (this.#view) this.draw(this.#view);
  }

  /** @param isCovered Whether every card is to lie face down, whatever the view. */
  cover(isCovered: boolean) {
    if (isCovered === this.#isCovered) return;
    this.#isCovered = isCovered;
    this.element.classList.toggle("covered", isCovered);
    const view = this.#view;
    // With no earlier view nothing is animated, so the cards can be read at once.
    this.#view = null;
    if (view) this.draw(view);
  }

  /** @param faces The players', by seat, to mark where each of two on one device slaps. */
  setFaces(faces: string[]) {
    if (`${faces}` === `${this.#faces}`) return;
    this.#faces = faces;
    this.#drawTargets();
  }

  /** @param moves Each is shown by an arrow between its two places. */
  point(moves: { from: string; to: string }[]) {
    if (JSON.stringify(moves) === JSON.stringify(this.#pointed)) return;
    this.#pointed = moves;
    this.#drawArrows();
  }

  /** @param highlights Each is shown by the CSS class of its name. */
  highlight(highlights: Partial<Highlights>) {
    for (const [look, names] of Object.entries(highlights)) {
      for (const [name, { element }] of this.#places) element.classList.toggle(look, names.includes(name));
    }
  }

  /** @param labels The key to show on each place. */
  showKeys(labels: Record<string, string>) {
    for (const [name, { key }] of this.#places) key.textContent = labels[name] ?? "";
  }

  /** @param view A view with every card, to list those that lie face down in the piles. */
  listBuried(view: View | null) {
    for (const [name, place] of this.#places) {
      const { kind, owner, index } = parsePlace(name);
      if (kind === "pile")
        place.listBuried(view ? smallCards(pilesOf(view, owner)[index]?.down ?? [], view.rules) : []);
    }
  }

  has(name: string) {
    return this.#places.has(name);
  }

  /** The face-up card that is shown on top of a place. */
  topCard(name: string) {
    return this.#places.get(name)?.held.faces.at(-1);
  }

  widthOf(name: string) {
    return this.#place(name).rect.w;
  }

  /** The number of the centre pile that lies nearer to a place. */
  nearerCentre(name: string) {
    const { x, w } = this.#place(name).rect;
    return x + w / 2 > this.#place("centre-1").rect.x ? 1 : 0;
  }

  /** The centre piles and the seat's own piles that a dragged card could be meant for, nearest first. */
  placesNear(from: string, dx: number, dy: number) {
    const ownPiles = `pile-${parsePlace(from).owner}`;
    const places = [...this.#places.values()].filter(
      ({ name, kind }) => kind === "centre" || name.startsWith(ownPiles),
    );
    return dropTargets(places, this.#place(from).rect, dx, dy);
  }

  /** @param events What led to it; they say where cards that were hidden came from. */
  draw(view: View, events: GameEvent[] = []) {
    const dealt = events.some((event) => event.type === "deal");
    if (dealt) this.clearGathering();
    const moving = this.#view !== null && !dealt;
    this.#view = view;
    this.element.classList.toggle("mark-red", this.#look.markRed || view.rules.alternate_colours);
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
      place.element.setAttribute("aria-label", placeLabel(name, held, view.rules, this.#names));
      for (const card of held.faces) this.#lay(card, place, moving ? before : null, events);
      const drawn = view.rules.game === "speed" && place.kind === "pile" && held.back && !before.back;
      if (moving && drawn) fly(place.back, this.#stockOf(place).rect, place.rect);
    }
    if (dealt) this.#deal();
    // A lesson is no race, though it has only a few cards.
    const isRacing = this.#seating.hasRace && !this.#isCovered;
    this.flourishes.showLastCards([0, 1].map((seat) => (isRacing ? lastCards(view, seat) : 0)));
  }

  /**
   * Put its number of cards on each pile that is taken, and under it a summary that stays when it has gone.
   */
  showTakes(takes: Take[]) {
    for (const summary of this.#takes) summary.remove();
    this.#takes = takes.map(({ seat, pile, count, taker }) => {
      const { element, cards } = this.#place(`centre-${pile}`);
      const number = part(this.#sided("taken", seat), "span", `${count}`);
      number.hidden = count === 0;
      cards.append(number);
      this.#tidyUp.push(() => number.remove());
      const under = unspoken(part(this.#sided("take", seat)));
      if (taker) {
        const face = portrait(taker.face, this.#names[seat]);
        under.append(face, part("", "b", `+${count}`), part("", "span", taker.holds));
      }
      element.prepend(under);
      return under;
    });
  }

  /** Show each seat taking its centre pile. */
  gather(piles: (number | null)[]) {
    for (const [seat, pile] of piles.entries()) {
      if (pile === null) continue;
      const { cards, rect } = this.#place(`centre-${pile}`);
      const animation = carryOff(cards, rect, this.#place(`stock-${seat}`).rect);
      this.#tidyUp.push(() => animation.cancel());
    }
  }

  showSlap(seat: number, pile: number) {
    const hand = slappingHand(
      this.#sided("slap-hand", seat),
      portrait(this.#faces[seat] ?? "", this.#names[seat]),
    );
    this.#place(`centre-${pile}`).cards.append(hand);
    slam(hand, this.#layer, seat === this.#seating.near ? 1 : -1);
    this.flourishes.burstFrom(pile, seat);
    this.#tidyUp.push(() => hand.remove());
  }

  clearGathering() {
    for (const undo of this.#tidyUp.splice(0)) undo();
  }

  /** Show that a place's card doesn't fit, or with `narrowly`, that it did until a moment ago. */
  showMiss(name: string, narrowly = false) {
    const { cards } = this.#place(name);
    if (narrowly) hop(cards);
    else shake(cards);
  }

  /** Returns what ends the celebration. */
  celebrate() {
    return throwConfetti(this.element);
  }

  /** Keep a card under a finger, `dx` and `dy` from its place. */
  drag(card: string, dx: number, dy: number) {
    const entry = this.#cards.get(card);
    if (!entry?.place) return;
    if (!entry.held) this.#raise(entry.element);
    const { rect } = entry.place;
    entry.held = { ...rect, x: rect.x + dx, y: rect.y + dy };
    entry.element.style.transform = `translate(${dx}px, ${dy}px) scale(1.06)`;
  }

  /** Send a card that is still in the air back to its place. */
  letGo(card: string) {
    const entry = this.#cards.get(card);
    if (!entry?.held) return;
    entry.element.style.transform = "";
    if (entry.place) fly(entry.element, entry.held, entry.place.rect);
    entry.held = null;
  }

  /** @param before What the place held, or null to lay the card without a movement. */
  #lay(card: string, place: Place, before: Contents | null, events: GameEvent[]) {
    const entry = this.#cards.get(card) ?? { element: part("card"), place: null, held: null };
    this.#cards.set(card, entry);
    const { element } = entry;
    const twoWay = this.#facing && place.kind === "centre";
    const style = twoWay ? "twoWay" : this.#look.largeRanks ? "large" : "plain";
    paintFace(element, card, style, isJunior((this.#view as View).rules));
    const { faces } = place.held;
    const onTop = card === faces.at(-1);
    if (onTop) element.dataset.card = card;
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
    const isFlipped = onTop && events.some((event) => event.type === "flip" && event.cards.includes(card));
    if (before && from && isFlipped) {
      toss(element, from, place.rect);
      this.flourishes.burstFrom(parsePlace(place.name).owner);
    } else if (before && from) fly(element, from, place.rect, duration);
    else if (before && onTop && place.kind === "pile") turnUp(element);
  }

  /** Where a card that nobody had seen comes from, if not from the place itself. */
  #origin(card: string, place: Place, before: Contents | null, events: GameEvent[]) {
    const view = this.#view as View;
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

  #place(name: string) {
    return this.#places.get(name) as Place;
  }

  #sided(look: string, seat: number) {
    return seat === this.#seating.near ? look : `${look} far`;
  }

  #drawTargets() {
    if (!this.#seating.shared) return;
    for (const pile of [0, 1]) {
      const targets = this.#faces.map((face, seat) =>
        withHand(part(this.#sided("target", seat), "span", face && portrait(face))),
      );
      this.#place(`centre-${pile}`).setTargets(targets);
    }
  }

  #drawArrows() {
    const arrows = this.#pointed.map(({ from, to }) => arrow(this.#place(from).rect, this.#place(to).rect));
    this.#arrows.innerHTML = arrows.join("");
  }

  #stockOf(place: Place) {
    return this.#place(`stock-${parsePlace(place.name).owner}`);
  }

  #raise(element: HTMLElement) {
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
    if (!clientWidth || !clientHeight) return;
    const seating = { ...this.#seating, facing: this.#facing, leftHanded: this.#look.leftHanded };
    const { unit, upright, rects } = measure(clientWidth, clientHeight, seating);
    this.element.style.setProperty("--unit", `${unit}px`);
    const [far, note] = [`pile-${1 - seating.near}-0`, "note"].map((name) => rects.get(name));
    if (far && note) this.element.style.setProperty("--far-side", `${far.y + far.h + unit * 0.1 - note.y}px`);
    for (const [look, isOn] of Object.entries({ upright, shared: seating.shared, facing: this.#facing }))
      this.element.classList.toggle(look, isOn);
    for (const [name, rect] of rects) {
      const place = this.#places.get(name);
      if (place) Object.assign(place, { rect, drawn: "" }).element.style.cssText = styleOf(rect);
    }
    this.flourishes.fit(rects, this.#facing);
    this.#onFit(rects);
    this.#drawArrows();
    if (this.#view) this.draw(this.#view);
  }
}
