// A table as this browser knows it: what the host has confirmed, and the player's own moves that it has
// not confirmed yet. It uses no DOM. Its fields are read from signals, so whatever shows one follows it.
// What has to act on a change, as a sound does, subscribes.

import { batch, computed, type Signal, signal } from "@preact/signals-core";
import { tellApart } from "../text/distinct";
import type { Move, Pulse, ServerMessage, State, Table, View } from "../wire/types";
import { faceAt } from "./cards";
import { memberNames, playerName } from "./names";
import { canMove, fits, moveCards, parseMove } from "./predict";
import { afterEvent, afterMove, NO_RUN } from "./run";

// A card that fitted this recently was a fair try: no eye and hand can stop sooner.
const GRACE_MS = 300;

/**
 * What subscribers are told. With a new state come the confirmed view before it, and whether it is the
 * first since the connection was lost.
 */
export type Change =
  | { type: "state"; before: View; reconnected: boolean }
  | { type: "proposed"; seat: number; move: string }
  | { type: "message"; message: ServerMessage }
  | { type: "table" | "disconnected" };

type PendingMove = { id: number; seat: number; move: string; card?: string };

export class TableModel {
  #state: Signal<State>;
  #table: Signal<Table>;
  #view: Signal<View>;
  #pulse = signal<Pulse | null>(null);
  #connection = signal<"online" | "reconnecting" | "ended">("online");
  #ending = signal("");
  #pending = signal<PendingMove[]>([]);
  #memberNames = computed(() => memberNames(this.table));
  #names = computed(() => this.#nameSeats());
  #lastNames: string[] = [];
  #covered: { card: string | undefined; atMs: number }[] = [];
  #subscribers = new Set<(change: Change) => void>();
  #run = NO_RUN;
  #confirmedRun = NO_RUN;
  #lastId = 0;
  #tableAtMs = performance.now();

  constructor(
    readonly seats: number[],
    state: State,
    table: Table,
  ) {
    this.#state = signal(state);
    this.#table = signal(table);
    this.#view = signal(state.view);
  }

  get state() {
    return this.#state.value;
  }

  get table() {
    return this.#table.value;
  }

  /** The confirmed view with the pending moves on top. */
  get view() {
    return this.#view.value;
  }

  /** The run that is going on, with the pending plays. It is no signal, and changes with the view. */
  get run() {
    return this.#run;
  }

  get confirmedRun() {
    return this.#confirmedRun;
  }

  get pulse() {
    return this.#pulse.value;
  }

  get connection() {
    return this.#connection.value;
  }

  /** Why the connection ended, as an error code. */
  get ending() {
    return this.#ending.value;
  }

  /** By seat, and never alike. */
  get names() {
    return this.#names.value;
  }

  /** Subscribers are told of each change in the order in which they subscribed. */
  subscribe(subscriber: (change: Change) => void, lifetime: AbortSignal) {
    this.#subscribers.add(subscriber);
    lifetime.addEventListener("abort", () => this.#subscribers.delete(subscriber));
  }

  /** The one seat that this screen speaks to as "you", if there is just one. */
  get you() {
    return this.seats.length === 1 ? this.seats[0] : null;
  }

  /** Whether this kind of table has a feature. */
  offers(feature: Table["allows"][number]) {
    return this.table.allows.includes(feature);
  }

  hasHelp(seat: number) {
    return this.table.players[seat]?.help === true;
  }

  /** Whether no game is under way, so that seats and rules may change. */
  get isBetweenGames() {
    return this.table.phase === "setup" || this.table.phase === "finished";
  }

  /** Whether this screen has one seat, and the other is for a person on another device. */
  get sharesTable() {
    return this.you !== null && !this.table.players[1 - this.you]?.level;
  }

  nameOf(member: string | null) {
    return this.#memberNames.value.get(member ?? "");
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

  /** What is left of a time that the last `table` message gave. */
  remainingMs(ms: number) {
    return Math.max(0, this.#tableAtMs + ms - performance.now());
  }

  /** Whether a seat may make this call or slap, and hasn't just made one. */
  allows(seat: number, move: string) {
    const busy = this.#pending.value.some(
      (sent) => sent.seat === seat && sent.move.startsWith(move.slice(0, 4)),
    );
    // A lesson ends with its round, and its partner would never play the next.
    if (this.table.tutorial && this.view.phase === "ready") return false;
    return this.connection === "online" && !busy && this.state.legal[seat].includes(move);
  }

  /** Whether a seat is to pick a centre pile now: to slap it, or to spit on it alone. */
  isPicking(seat: number) {
    return this.allows(seat, "slap 0") || this.allows(seat, "spit 0");
  }

  justFitted(card: string) {
    const since = performance.now() - GRACE_MS;
    return this.#covered.some((top) => top.atMs >= since && fits(card, top.card, this.view.rules));
  }

  setTable(table: Table) {
    this.#publish({ type: "table" }, () => {
      this.#tableAtMs = performance.now();
      this.#table.value = table;
    });
  }

  /** @param message One that is no part of the model, for whoever waits for it. */
  pass(message: ServerMessage) {
    this.#publish({ type: "message", message });
  }

  setPulse(pulse: Pulse) {
    this.#pulse.value = pulse;
  }

  confirm(state: State) {
    const dealt = state.events.some((event) => event.type === "deal");
    this.#publish(
      { type: "state", before: this.state.view, reconnected: this.connection !== "online" },
      () => {
        // Who played while the connection was lost is not known.
        const hasMissed = !state.events.length && `${state.view.centre}` !== `${this.state.view.centre}`;
        this.#confirmedRun = hasMissed ? NO_RUN : state.events.reduce(afterEvent, this.#confirmedRun);
        this.#state.value = state;
        this.#connection.value = "online";
        this.#predict(dealt ? [] : this.#pending.value.filter(({ id }) => id !== state.ack));
      },
    );
  }

  /** Ask the host for a move, and show it without waiting for the answer. */
  propose(seat: number, move: string, send: (message: Move) => void) {
    const { kind, source } = parseMove(move);
    const card = kind === "play" || kind === "shift" ? faceAt(this.view, seat, source) : undefined;
    const sent = { id: ++this.#lastId, seat, move, card };
    send({ type: "move", ...sent });
    this.#publish({ type: "proposed", seat, move }, () => this.#predict([...this.#pending.value, sent]));
  }

  disconnect(connection: "reconnecting" | "ended", ending = "") {
    this.#publish({ type: "disconnected" }, () => {
      this.#connection.value = connection;
      this.#ending.value = ending;
      this.#predict([]);
    });
  }

  /** In one batch, so that nothing is shown before every subscriber has taken the change in. */
  #publish(change: Change, apply = () => {}) {
    batch(() => {
      apply();
      for (const subscriber of this.#subscribers) subscriber(change);
    });
  }

  #nameSeats() {
    const { players, left, phase } = this.table;
    const names = players.map((player, seat) => {
      if (player || phase === "setup") return this.nameOf(player?.member ?? null) ?? playerName(player, seat);
      // A game that is over goes on naming who played it, though their seat is free now.
      return this.nameOf(left[seat]) ?? this.#lastNames[seat] ?? playerName({ name: "", level: null }, seat);
    });
    this.#lastNames = tellApart(names);
    return this.#lastNames;
  }

  #predict(pending: PendingMove[]) {
    let view: View = this.state.view;
    this.#run = this.#confirmedRun;
    for (const { seat, move, card } of pending) {
      // A move that no longer fits is left out, and so its card slides back.
      const sameCard = !card || card === faceAt(view, seat, parseMove(move).source);
      if (!sameCard || !canMove(view, seat, move)) continue;
      view = moveCards(view, seat, move);
      this.#run = afterMove(this.#run, seat, move);
    }
    for (const [pile, cards] of this.view.centre.entries()) {
      const card = cards.at(-1);
      if (card !== view.centre[pile].at(-1)) this.#covered.push({ card, atMs: performance.now() });
    }
    this.#covered = this.#covered.slice(-8);
    this.#pending.value = pending;
    this.#view.value = view;
  }
}
