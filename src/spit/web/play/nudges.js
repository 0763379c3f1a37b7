// What the browser does for a player who lingers: it calls when the table is stuck, and hints at a move.

/** @import { Board } from "../board/board.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Store } from "./store.js" */
import { settings } from "../settings.js";
import { Timer } from "../ui/timer.js";
import { canMove, obviousMove } from "./predict.js";

const AUTO_CALL_MS = 900;
const HINT_MS = 4000;
const TUTORIAL_HINT_MS = 2000;

export class Nudges {
  #hinting = false;
  /** @type {Element | undefined} */
  #hinted;
  #hand;
  #store;
  #board;
  #callTimer;
  #hintTimer;

  /**
   * @param {Hand} hand
   * @param {Store} store
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  constructor(hand, store, board, signal) {
    this.#hand = hand;
    this.#store = store;
    this.#board = board;
    this.#callTimer = new Timer(signal);
    this.#hintTimer = new Timer(signal);
  }

  /** The player has moved, so the wait for a hint begins anew. */
  reset() {
    this.#hinting = false;
    this.#hintTimer.stop();
  }

  refresh() {
    const store = this.#store;
    const { tutorial } = store.table;
    const stuck = store.live && store.allows(this.#hand.seat, "spit");
    if (!stuck || !settings.autoCall || tutorial) this.#callTimer.stop();
    else if (!this.#callTimer.running) this.#callTimer.start(AUTO_CALL_MS, () => this.#hand.call());

    const place = store.live && (settings.hints || tutorial) ? this.#placeWithMove() : undefined;
    if (!place) this.reset();
    else if (!this.#hinting && !this.#hintTimer.running) {
      this.#hintTimer.start(tutorial ? TUTORIAL_HINT_MS : HINT_MS, () => {
        this.#hinting = true;
        this.refresh();
      });
    }
    const hinted = place && this.#hinting ? this.#board.place(place).element : undefined;
    if (hinted === this.#hinted) return;
    this.#hinted?.classList.remove("hinted");
    hinted?.classList.add("hinted");
    this.#hinted = hinted;
  }

  #placeWithMove() {
    const { view } = this.#store;
    const { seat } = this.#hand;
    const source = [0, 1, 2, 3, 4].find((source) => obviousMove(view, seat, source));
    if (source !== undefined) return `pile-${seat}-${source}`;
    return canMove(view, seat, "draw") ? `stock-${seat}` : undefined;
  }
}
