// One seat's input: what a press on a place means, whichever finger or key it came from.

/** @import { Board } from "../board/board.js" */
/** @import { Store } from "./store.js" */
import { hop, shake } from "../board/motion.js";
import { parsePlace } from "../board/places.js";
import { Timer } from "../ui/timer.js";
import { canMove, faceAt, obviousMove, shiftsFrom } from "./predict.js";
import { play } from "./sound.js";

// Trying all five cards blindly then takes longer than looking at them.
const FUMBLE_MS = 600;

/**
 * @typedef {object} Surroundings
 * @property {Store} store
 * @property {Board} board
 * @property {(seat: number, move: string) => void} move
 * @property {() => void} refresh
 * @property {AbortSignal} signal
 */

export class Hand {
  /** @type {number | null} The centre pile picked for the next card that fits both. */
  aim = null;
  /** Whether the next press on a pile shifts its card, where a finger would drag it. */
  shifting = false;
  /** @type {"fumble" | "handicap" | null} Why the hand can't move a card just now. */
  resting = null;
  #around;
  #rest;

  /**
   * @param {number} seat
   * @param {Surroundings} around
   */
  constructor(seat, around) {
    this.seat = seat;
    this.#around = around;
    this.#rest = new Timer(around.signal);
  }

  get canMoveCards() {
    return this.#around.store.live && !this.resting;
  }

  /** @param {string} name A place of this seat's, or a centre pile. */
  press(name) {
    const { kind, owner, index } = parsePlace(name);
    if (kind === "centre") this.#pressCentre(owner);
    else if (kind === "stock") this.drawOrCall();
    else if (this.canMoveCards) this.#pressPile(index);
  }

  call() {
    if (this.#around.store.allows(this.seat, "spit")) this.#around.move(this.seat, "spit");
  }

  drawOrCall() {
    if (this.canMoveCards && canMove(this.#around.store.view, this.seat, "draw")) this.#moveCard("draw");
    else this.call();
  }

  /** What was picked for the next card lapses with its round. */
  forgetPicks() {
    this.aim = null;
    this.shifting = false;
  }

  toggleShifting() {
    this.shifting = !this.shifting && this.#around.store.view.rules.game === "spit";
    this.#around.refresh();
  }

  /**
   * @param {number} source
   * @param {string[]} targets The places that the card was dropped near, nearest first.
   */
  drop(source, targets) {
    if (!this.canMoveCards) return;
    const moves = targets.map(parsePlace).map(({ kind, owner, index }) => {
      return kind === "centre" ? `play ${source} ${owner}` : `shift ${source} ${index}`;
    });
    const move = moves.find((move) => canMove(this.#around.store.view, this.seat, move));
    if (move) this.#moveCard(move);
    else if (moves[0]?.startsWith("play")) this.#miss(source);
  }

  /** @param {number} pile */
  #pressCentre(pile) {
    const { store, move, refresh } = this.#around;
    const claim = [`slap ${pile}`, `spit ${pile}`].find((claim) => store.allows(this.seat, claim));
    if (claim) return move(this.seat, claim);
    this.aim = store.live && this.aim !== pile ? pile : null;
    refresh();
  }

  /** @param {number} source */
  #pressPile(source) {
    const { store, board, refresh } = this.#around;
    if (!board.places.has(`pile-${this.seat}-${source}`)) return;
    const shift = this.shifting;
    this.shifting = false;
    const move = shift
      ? shiftsFrom(store.view, this.seat, source)[0]
      : obviousMove(store.view, this.seat, source, this.aim ?? this.#nearerPile(source));
    if (move) this.#moveCard(move);
    else if (shift) refresh();
    else this.#miss(source);
  }

  /** @param {number} source */
  #nearerPile(source) {
    const { board } = this.#around;
    const { x, w } = board.place(`pile-${this.seat}-${source}`).rect;
    return x + w / 2 > board.place("centre-1").rect.x ? 1 : 0;
  }

  /** @param {string} move */
  #moveCard(move) {
    if (move.startsWith("play")) this.aim = null;
    // The server would queue quicker moves, and their cards would look played long before they were.
    const gapMs = this.#around.store.table.players[this.seat]?.gap_ms ?? 0;
    if (gapMs > 200) this.#restFor(gapMs, "handicap");
    this.#around.move(this.seat, move);
  }

  /** @param {number} source */
  #miss(source) {
    const { store, board, refresh } = this.#around;
    const card = faceAt(store.view, this.seat, source);
    if (!card) return;
    const { cards } = board.place(`pile-${this.seat}-${source}`);
    if (store.justFitted(card)) return hop(cards);
    shake(cards);
    play("fumble");
    this.#restFor(FUMBLE_MS, "fumble");
    refresh();
  }

  /**
   * @param {number} ms
   * @param {"fumble" | "handicap"} why
   */
  #restFor(ms, why) {
    this.resting = why;
    this.#rest.start(ms, () => {
      this.resting = null;
      this.#around.refresh();
    });
  }
}
