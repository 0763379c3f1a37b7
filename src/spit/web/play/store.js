// What the server has confirmed, and the player's moves that it hasn't yet.

/** @import { Pulse, State, Table, View } from "../wire.js" */
import { playerName } from "./names.js";
import { canMove, faceAt, fits, moveCards, parseMove } from "./predict.js";

// A card that fitted this recently was a fair try: no eye and hand can stop sooner.
const GRACE_MS = 300;

export class Store {
  /** @type {Pulse | null} */
  pulse = null;
  /** @type {"online" | "reconnecting" | "ended"} */
  line = "online";
  /** Why the line ended, as an error code. */
  ending = "";
  /** @type {{id: number, seat: number, move: string, card?: string}[]} */
  #pending = [];
  /** @type {{card: string | undefined, atMs: number}[]} */
  #covered = [];
  #lastId = 0;
  #tableAtMs = 0;

  /**
   * @param {number[]} seats
   * @param {State} state
   * @param {Table} table
   */
  constructor(seats, state, table) {
    this.seats = seats;
    this.state = state;
    this.table = table;
    this.setTable(table);
    /** The confirmed view with the pending moves on top. */
    this.view = state.view;
  }

  /** The one seat that this screen speaks to as "you", if there is just one. */
  get you() {
    return this.seats.length === 1 ? this.seats[0] : null;
  }

  get names() {
    return this.table.players.map(playerName);
  }

  get missing() {
    return this.table.players.findIndex((player) => player && !player.present);
  }

  get paused() {
    return this.table.paused_by !== null || this.missing >= 0 || this.table.players.includes(null);
  }

  /** Whether cards may be moved. */
  get live() {
    return this.line === "online" && !this.paused && this.view.phase === "play" && !this.state.countdown_ms;
  }

  /**
   * What is left of a time that the last `table` message gave.
   * @param {number} ms
   */
  remainingMs(ms) {
    return Math.max(0, this.#tableAtMs + ms - performance.now());
  }

  /**
   * Whether a seat may make this call or slap, and hasn't just made one.
   * @param {number} seat
   * @param {string} move
   */
  allows(seat, move) {
    const busy = this.#pending.some((sent) => sent.seat === seat && sent.move.startsWith(move.slice(0, 4)));
    return this.line === "online" && !busy && this.state.legal[seat].includes(move);
  }

  /** @param {string} card */
  justFitted(card) {
    const since = performance.now() - GRACE_MS;
    return this.#covered.some((top) => top.atMs >= since && fits(card, top.card, this.view.rules));
  }

  /** @param {Table} table */
  setTable(table) {
    this.table = table;
    this.#tableAtMs = performance.now();
  }

  /** @param {State} state */
  confirm(state) {
    this.state = state;
    this.line = "online";
    const dealt = state.events.some((event) => event.type === "deal");
    this.#pending = dealt ? [] : this.#pending.filter(({ id }) => id !== state.ack);
    this.#predict();
  }

  /**
   * Show a move at once, and return the message that asks the server for it.
   * @param {number} seat
   * @param {string} move
   */
  propose(seat, move) {
    const { kind, source } = parseMove(move);
    const card = kind === "play" || kind === "shift" ? faceAt(this.view, seat, source) : undefined;
    const sent = { id: ++this.#lastId, seat, move, card };
    this.#pending.push(sent);
    this.#predict();
    return { type: "move", ...sent };
  }

  /** @param {"reconnecting" | "ended"} line */
  disconnect(line, ending = "") {
    this.line = line;
    this.ending = ending;
    this.#pending = [];
    this.#predict();
  }

  #predict() {
    /** @type {View} */
    let view = this.state.view;
    for (const { seat, move, card } of this.#pending) {
      // A move that no longer fits is left out, and so its card slides back.
      const sameCard = !card || card === faceAt(view, seat, parseMove(move).source);
      if (sameCard && canMove(view, seat, move)) view = moveCards(view, seat, move);
    }
    for (const [pile, cards] of this.view.centre.entries()) {
      const card = cards.at(-1);
      if (card !== view.centre[pile].at(-1)) this.#covered.push({ card, atMs: performance.now() });
    }
    this.#covered = this.#covered.slice(-8);
    this.view = view;
  }
}
