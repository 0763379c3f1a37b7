// One stay at a table in the same seats: joins the store, the board and each seat's input.

/** @import { Send, State } from "../wire.js" */
/** @import { Store } from "./store.js" */
import { Board } from "../board/board.js";
import { Panels } from "../panels/panels.js";
import { Toolbar } from "../panels/toolbar.js";
import { onSettings } from "../settings.js";
import { t } from "../text/text.js";
import { h, setAttribute } from "../ui/dom.js";
import { Timer } from "../ui/timer.js";
import { Announcer } from "./announcer.js";
import { Coach } from "./coach.js";
import { Desk } from "./desk.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { Nudges } from "./nudges.js";
import { listenToPointers } from "./pointer.js";
import { play } from "./sound.js";
import { Stage } from "./stage.js";
import { stayAwake } from "./wake-lock.js";

/** @type {Record<string, "card" | "turn" | "call">} */
const OWN_SOUNDS = { play: "card", shift: "card", turn: "turn", draw: "turn", spit: "call" };

export class Sitting {
  /** @type {AbortController | null} */
  #awake = null;
  #root;
  #send;
  #board;
  #stage;
  #hands;
  #desks;
  #nudges;
  #announcer;
  #panels;
  #toolbar;
  #coach;
  #ticker;

  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {{id: string, send: Send, reopen: () => void}} line
   * @param {AbortSignal} signal
   */
  constructor(root, store, line, signal) {
    this.store = store;
    this.#root = root;
    this.#send = line.send;
    const refresh = () => this.refresh();
    const board = new Board(signal);
    this.#board = board;
    this.#stage = new Stage(store, board, refresh, signal);
    const around = { store, board, signal, refresh, move: this.#move.bind(this) };
    const hands = new Map(store.seats.map((seat) => [seat, new Hand(seat, around)]));
    this.#hands = hands;
    this.#desks = [0, 1].map((seat) => new Desk(seat, hands.get(seat), store, board));
    this.#nudges = new Map([...hands].map(([seat, hand]) => [seat, new Nudges(hand, store, board, signal)]));
    this.#announcer = new Announcer(store);
    this.#panels = new Panels(store, line, board.root);
    this.#ticker = new Timer(signal);
    this.#toolbar = new Toolbar(store, line.send, board.root, signal);
    this.#coach =
      store.table.tutorial && hands.size ? new Coach(store, line.send, this.#panels.note, signal) : null;

    const title = h("h1", { class: "unseen" }, t(`game.${store.view.rules.game}`));
    root.replaceChildren(
      title,
      this.#toolbar.element,
      board.root,
      this.#panels.element,
      this.#announcer.element,
    );
    const zones = { ...this.#desks[0].zones, ...this.#desks[1].zones, note: this.#panels.note };
    board.names = store.names;
    board.set(store.view, store.seats, zones);
    board.draw(store.view, store.table.started ? [] : [{ type: "deal", round: 1 }]);
    board.root.focus();

    listenToPointers(board, hands, signal);
    listenToKeys(hands, (seat) => this.#announcer.readOut(seat), signal);
    const showSettings = () => {
      for (const desk of this.#desks) desk.showKeys();
      refresh();
    };
    onSettings(showSettings, signal);
    signal.addEventListener("abort", () => this.#awake?.abort());
    this.#stage.present(store.view);
    showSettings();
  }

  /** @param {State} state */
  receive(state) {
    const before = this.store.state.view;
    const wasCutOff = this.store.line !== "online";
    this.store.confirm(state);
    if (state.view.phase !== "play") for (const hand of this.#hands.values()) hand.forgetPicks();
    this.#board.names = this.store.names;
    this.#stage.present(before);
    this.#announcer.announceChanges(before);
    if (wasCutOff) this.#coach?.repeat();
    else this.#coach?.follow(state.events);
    this.refresh();
  }

  /** @param {"reconnecting" | "ended"} line */
  disconnect(line, ending = "") {
    this.store.disconnect(line, ending);
    this.#stage.redraw();
    this.refresh();
  }

  refresh() {
    const { store } = this;
    setAttribute(this.#root, "data-phase", store.view.phase);
    setAttribute(this.#root, "data-line", store.line);
    const picking = store.seats.some((seat) => store.allows(seat, "slap 0") || store.allows(seat, "spit 0"));
    this.#root.classList.toggle("picking", picking);
    for (const pile of [0, 1]) {
      this.#board.place(`centre-${pile}`).element.classList.toggle("lone", store.view.lone_pile === pile);
    }
    for (const desk of this.#desks) desk.refresh(this.#stage);
    for (const nudges of this.#nudges.values()) nudges.refresh();
    this.#toolbar.refresh(this.#stage.view);
    this.#panels.refresh(this.#stage.celebrating);
    if (store.table.stall || store.table.claim_in_ms) this.#ticker.start(250, () => this.refresh());
    this.#keepAwake(store.view.phase !== "over" && store.line !== "ended");
  }

  /**
   * @param {number} seat
   * @param {string} move
   */
  #move(seat, move) {
    if (this.#stage.fresh) return;
    this.#send(this.store.propose(seat, move));
    this.#stage.skip();
    this.#stage.redraw();
    this.#nudges.get(seat)?.reset();
    this.refresh();
    const sound = OWN_SOUNDS[move.split(" ")[0]];
    if (sound) play(sound);
  }

  /** @param {boolean} wanted */
  #keepAwake(wanted) {
    if (wanted === (this.#awake !== null)) return;
    this.#awake?.abort();
    this.#awake = wanted ? new AbortController() : null;
    if (this.#awake) stayAwake(this.#awake.signal);
  }
}
