// A table as this browser knows it: what the host has confirmed, and the player's own moves that it has
// not confirmed yet. It uses no DOM. Whatever shows the table subscribes to it.

/** @import { Move, Pulse, ServerMessage, State, Table, View } from "../wire/types.js" */
import { tellApart } from "../text/distinct.js";
import { faceAt } from "./cards.js";
import { memberNames, playerName } from "./names.js";
import { canMove, fits, moveCards, parseMove } from "./predict.js";

// A card that fitted this recently was a fair try: no eye and hand can stop sooner.
const GRACE_MS = 300;

/**
 * What subscribers are told. With a new state come the confirmed view before it, and whether it is the
 * first since the connection was lost.
 * @typedef {{type: "state", before: View, reconnected: boolean}
 *   | {type: "proposed", seat: number, move: string}
 *   | {type: "message", message: ServerMessage}
 *   | {type: "table" | "pulse" | "disconnected"}} Change
 */

export class TableModel {
  /** @type {Pulse | null} */
  pulse = null;
  /** @type {"online" | "reconnecting" | "ended"} */
  connection = "online";
  /** @type {string[]} By seat, and never alike. */
  names = [];
  /** Why the connection ended, as an error code. */
  ending = "";
  /** @type {{id: number, seat: number, move: string, card?: string}[]} */
  #pending = [];
  /** @type {{card: string | undefined, atMs: number}[]} */
  #covered = [];
  /** @type {Set<(change: Change) => void>} */
  #subscribers = new Set();
  /** @type {Map<string, string>} */
  #memberNames = new Map();
  #lastId = 0;
  #tableAtMs = performance.now();

  /**
   * @param {number[]} seats
   * @param {State} state
   * @param {Table} table
   */
  constructor(seats, state, table) {
    this.seats = seats;
    this.state = state;
    this.table = table;
    this.#name();
    /** The confirmed view with the pending moves on top. */
    this.view = state.view;
  }

  /**
   * Subscribers are told of each change in the order in which they subscribed.
   * @param {(change: Change) => void} subscriber
   * @param {AbortSignal} signal
   */
  subscribe(subscriber, signal) {
    this.#subscribers.add(subscriber);
    signal.addEventListener("abort", () => this.#subscribers.delete(subscriber));
  }

  /** The one seat that this screen speaks to as "you", if there is just one. */
  get you() {
    return this.seats.length === 1 ? this.seats[0] : null;
  }

  /**
   * Whether this kind of table has a feature.
   * @param {Table["allows"][number]} feature
   */
  offers(feature) {
    return this.table.allows.includes(feature);
  }

  /** Whether no game is under way, so that seats and rules may change. */
  get isBetweenGames() {
    return this.table.phase === "setup" || this.table.phase === "finished";
  }

  /** Whether this screen has one seat, and the other is for a person on another device. */
  get sharesTable() {
    return this.you !== null && !this.table.players[1 - this.you]?.level;
  }

  /** @param {string | null} member */
  nameOf(member) {
    return this.#memberNames.get(member ?? "");
  }

  get missing() {
    return this.table.players.findIndex((player) => player && !player.present);
  }

  /** The seat on another device for which play stands still, because its connection is silent; or -1. */
  get awaited() {
    return this.table.players.findIndex((player, seat) => player?.awaited && !this.seats.includes(seat));
  }

  get paused() {
    return this.table.paused_by !== null || this.missing >= 0 || this.table.players.includes(null);
  }

  /** Whether cards may be moved. */
  get live() {
    const standsStill = this.paused || this.awaited >= 0 || this.state.countdown_ms;
    return this.connection === "online" && !standsStill && this.view.phase === "play";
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
    // A lesson ends with its round, and its partner would never play the next.
    if (this.table.tutorial && this.view.phase === "ready") return false;
    return this.connection === "online" && !busy && this.state.legal[seat].includes(move);
  }

  /**
   * Whether a seat is to pick a centre pile now: to slap it, or to spit on it alone.
   * @param {number} seat
   */
  isPicking(seat) {
    return this.allows(seat, "slap 0") || this.allows(seat, "spit 0");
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
    this.#name();
    this.#publish({ type: "table" });
  }

  /** @param {ServerMessage} message One that is no part of the model, for whoever waits for it. */
  pass(message) {
    this.#publish({ type: "message", message });
  }

  /** @param {Pulse} pulse */
  setPulse(pulse) {
    this.pulse = pulse;
    this.#publish({ type: "pulse" });
  }

  /** @param {State} state */
  confirm(state) {
    const before = this.state.view;
    const reconnected = this.connection !== "online";
    this.state = state;
    this.connection = "online";
    const dealt = state.events.some((event) => event.type === "deal");
    this.#pending = dealt ? [] : this.#pending.filter(({ id }) => id !== state.ack);
    this.#predict();
    this.#publish({ type: "state", before, reconnected });
  }

  /**
   * Ask the host for a move, and show it without waiting for the answer.
   * @param {number} seat
   * @param {string} move
   * @param {(message: Move) => void} send
   */
  propose(seat, move, send) {
    const { kind, source } = parseMove(move);
    const card = kind === "play" || kind === "shift" ? faceAt(this.view, seat, source) : undefined;
    const sent = { id: ++this.#lastId, seat, move, card };
    send({ type: "move", ...sent });
    this.#pending.push(sent);
    this.#predict();
    this.#publish({ type: "proposed", seat, move });
  }

  /** @param {"reconnecting" | "ended"} connection */
  disconnect(connection, ending = "") {
    this.connection = connection;
    this.ending = ending;
    this.#pending = [];
    this.#predict();
    this.#publish({ type: "disconnected" });
  }

  /** @param {Change} change */
  #publish(change) {
    for (const subscriber of this.#subscribers) subscriber(change);
  }

  #name() {
    const { players, left, phase } = this.table;
    this.#memberNames = memberNames(this.table);
    const names = players.map((player, seat) => {
      if (player || phase === "setup") return this.nameOf(player?.member ?? null) ?? playerName(player, seat);
      // A game that is over goes on naming who played it, though their seat is free now.
      return this.nameOf(left[seat]) ?? this.names[seat] ?? playerName({ name: "", level: null }, seat);
    });
    this.names = tellApart(names);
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
