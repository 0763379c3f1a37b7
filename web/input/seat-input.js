// One seat's input: what a press on a place means, whichever finger or key it came from.

/** @import { Board } from "../board/board.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { parsePlace } from "../board/places.js";
import { faceAt } from "../model/cards.js";
import { canMove, obviousMove, shiftsFrom } from "../model/predict.js";
import { Timer } from "../platform/timer.js";
import { playSound } from "../ui/sound.js";

// The wait after a card that doesn't fit. It makes trying all five cards slower than looking at them.
const FUMBLE_MS = 600;

/**
 * @typedef {object} InputContext
 * @property {TableModel} model
 * @property {Board} board
 * @property {(seat: number, move: string) => void} move
 * @property {() => void} refresh
 * @property {AbortSignal} signal
 */

export class SeatInput {
  /** @type {number | null} The centre pile picked for the next card that fits both. */
  aim = null;
  /** Whether the next press on a pile shifts its card, where a finger would drag it. */
  shifting = false;
  /** @type {"fumble" | "handicap" | null} Why the seat can't move a card just now. */
  resting = null;
  #context;
  #rest;

  /**
   * @param {number} seat
   * @param {InputContext} context
   */
  constructor(seat, context) {
    this.seat = seat;
    this.#context = context;
    this.#rest = new Timer(context.signal);
    const { model, signal } = context;
    model.subscribe(
      ({ type }) => type === "state" && model.view.phase !== "play" && this.#forgetPicks(),
      signal,
    );
  }

  get canMoveCards() {
    return this.#context.model.live && !this.resting;
  }

  /** Whether the host lets this seat pick a centre pile, though its pick may be on the way already. */
  get hasPick() {
    const legal = this.#context.model.state.legal[this.seat];
    return legal.includes("slap 0") || legal.includes("spit 0");
  }

  /**
   * What a tap on one of this seat's piles would do.
   * @param {number} source
   */
  tapMove(source) {
    const { model, board } = this.#context;
    const place = `pile-${this.seat}-${source}`;
    if (!board.has(place)) return undefined;
    return obviousMove(model.view, this.seat, source, this.aim ?? board.nearerCentre(place));
  }

  /** @param {string} name A place of this seat's, or a centre pile. */
  press(name) {
    const { kind, owner, index } = parsePlace(name);
    if (kind === "centre") this.#pressCentre(owner);
    else if (kind === "stock") this.drawOrCall();
    else if (this.canMoveCards) this.#pressPile(index);
  }

  call() {
    if (this.#context.model.allows(this.seat, "spit")) this.#context.move(this.seat, "spit");
  }

  drawOrCall() {
    if (this.canMoveCards && canMove(this.#context.model.view, this.seat, "draw")) this.#moveCard("draw");
    else this.call();
  }

  /** What was picked for the next card lapses with its round. */
  #forgetPicks() {
    this.aim = null;
    this.shifting = false;
  }

  toggleShifting() {
    this.shifting = !this.shifting && this.#context.model.view.rules.game === "spit";
    this.#context.refresh();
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
    const move = moves.find((move) => canMove(this.#context.model.view, this.seat, move));
    if (move) this.#moveCard(move);
    else if (moves[0]?.startsWith("play")) this.#miss(source);
  }

  /** @param {number} pile */
  #pressCentre(pile) {
    const { model, move, refresh } = this.#context;
    const claim = [`slap ${pile}`, `spit ${pile}`].find((claim) => model.allows(this.seat, claim));
    if (claim) return move(this.seat, claim);
    this.aim = model.live && this.aim !== pile ? pile : null;
    refresh();
  }

  /** @param {number} source */
  #pressPile(source) {
    const { model, board, refresh } = this.#context;
    if (!board.has(`pile-${this.seat}-${source}`)) return;
    const shift = this.shifting;
    this.shifting = false;
    const move = shift ? shiftsFrom(model.view, this.seat, source)[0] : this.tapMove(source);
    if (move) this.#moveCard(move);
    else if (shift) refresh();
    else this.#miss(source);
  }

  /** @param {string} move */
  #moveCard(move) {
    if (move.startsWith("play")) this.aim = null;
    // The server would queue quicker moves, and their cards would look played long before they were.
    const gapMs = this.#context.model.table.players[this.seat]?.gap_ms ?? 0;
    if (gapMs > 200) this.#restFor(gapMs, "handicap");
    this.#context.move(this.seat, move);
  }

  /** @param {number} source */
  #miss(source) {
    const { model, board, refresh } = this.#context;
    const card = faceAt(model.view, this.seat, source);
    if (!card) return;
    const narrowly = model.justFitted(card);
    board.showMiss(`pile-${this.seat}-${source}`, narrowly);
    if (narrowly) return;
    playSound("fumble");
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
      this.#context.refresh();
    });
  }
}
