// The table on the screen, for as long as this browser keeps the same seats and game. It makes the board, each
// seat's input and all that surrounds them, and refreshes them when the model changes.

/** @import { Highlights } from "../board/board.js" */
/** @import { Family } from "../family/family.js" */
/** @import { TableSocket } from "../host/connection.js" */
/** @import { InputContext } from "../input/seat-input.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { Board } from "../board/board.js";
import { listenToKeys } from "../input/keyboard.js";
import { Nudges } from "../input/nudges.js";
import { listenToPointers } from "../input/pointer.js";
import { SeatInput } from "../input/seat-input.js";
import { isGathering } from "../model/company.js";
import { seatFaces } from "../model/names.js";
import { Panels } from "../panels/panels.js";
import { Timer } from "../platform/timer.js";
import { stayAwake } from "../platform/wake-lock.js";
import { onSettings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { h, setAttribute } from "../ui/dom.js";
import { Announcer } from "./announcer.js";
import { announceArrivals } from "./arrivals.js";
import { Coach } from "./coach.js";
import { Cover } from "./cover.js";
import { whenFamilyIsNeeded } from "./family-loader.js";
import { Pacer } from "./pacer.js";
import { RaceBar } from "./race-bar.js";
import { SeatView } from "./seat-view.js";
import { Toolbar } from "./toolbar.js";

const CENTRE = ["centre-0", "centre-1"];
const CLOCK_TICK_MS = 250;

export class TableController {
  /** @type {AbortController | null} */
  #awake = null;
  /** @type {Family | null} */
  #family = null;
  #root;
  #model;
  #board;
  #pacer;
  #cover;
  #inputs;
  #seatViews;
  #nudges;
  #raceBar;
  #panels;
  #toolbar;
  #ticker;

  /**
   * @param {HTMLElement} root
   * @param {TableModel} model
   * @param {TableSocket} socket
   * @param {AbortSignal} signal
   */
  constructor(root, model, socket, signal) {
    const refresh = () => this.#refresh();
    const board = new Board(signal);
    const pacer = new Pacer(model, board, refresh, signal);
    /** @type {InputContext["move"]} */
    const move = (seat, move) => pacer.unskippable || model.propose(seat, move, socket.send);
    const context = { model, board, signal, refresh, move };
    const inputs = new Map(model.seats.map((seat) => [seat, new SeatInput(seat, context)]));
    const announcer = new Announcer(model, signal);
    this.#root = root;
    this.#model = model;
    this.#board = board;
    this.#pacer = pacer;
    this.#cover = new Cover(model, refresh, signal);
    this.#inputs = [...inputs.values()];
    this.#seatViews = [0, 1].map((seat) => new SeatView(seat, inputs.get(seat), model));
    this.#nudges = new Map(
      this.#inputs.map((input) => [input.seat, new Nudges(input, model, refresh, signal)]),
    );
    this.#raceBar = new RaceBar(model);
    this.#panels = new Panels(model, socket, board.element);
    this.#toolbar = new Toolbar(model, socket, board.element, signal);
    this.#ticker = new Timer(signal);
    if (model.table.tutorial && inputs.size) new Coach(model, socket.send, this.#panels.note, signal);

    const title = h("h1", { class: "unseen" }, t(`game.${model.view.rules.game}`));
    root.replaceChildren(
      title,
      this.#toolbar.element,
      board.element,
      this.#panels.element,
      announcer.element,
    );
    whenFamilyIsNeeded(model, signal, (Family) => {
      this.#family = new Family(model, socket, (open) => this.#toolbar.interrupt(open), signal);
      this.#toolbar.add(this.#family.tools);
      root.append(this.#family.dock);
      queueMicrotask(refresh);
    });
    const zones = {
      ...this.#seatViews[0].zones,
      ...this.#seatViews[1].zones,
      ...(!model.table.tutorial && { race: this.#raceBar.element }),
      note: this.#panels.note,
    };
    board.setNames(model.names);
    board.layOut(model.view, model.seats, zones);
    board.draw(model.view, model.table.phase === "setup" ? [{ type: "deal", round: 1 }] : []);
    board.element.focus();

    announceArrivals(model, signal);
    listenToPointers(board, inputs, signal);
    listenToKeys(inputs, (seat) => this.#cover.isOn || announcer.readOut(seat), signal);
    const applySettings = () => {
      board.showKeys(Object.assign({}, ...this.#seatViews.map((seatView) => seatView.showKeys())));
      refresh();
    };
    onSettings(applySettings, signal);
    // The controller subscribes last, so that the parts above have taken in a change before it is shown.
    model.subscribe(refresh, signal);
    signal.addEventListener("abort", () => this.#awake?.abort());
    pacer.present(model.view);
    applySettings();
  }

  #refresh() {
    const { view, table, connection, names } = this.#model;
    setAttribute(this.#root, "data-phase", view.phase);
    setAttribute(this.#root, "data-connection", connection);
    for (const nudges of this.#nudges.values()) nudges.refresh();
    for (const [seat, seatView] of this.#seatViews.entries())
      seatView.refresh(this.#pacer, this.#nudges.get(seat));
    this.#raceBar.refresh(this.#pacer.view);
    this.#board.setNames(names);
    this.#board.cover(this.#cover.isOn);
    this.#board.setFaces(seatFaces(table));
    this.#board.point(this.#hints.flatMap(({ from, to }) => (to ? { from, to } : [])));
    this.#board.highlight(this.#highlights());
    this.#toolbar.refresh(this.#pacer.view);
    this.#panels.refresh(this.#pacer.celebrating, this.#family);
    if (table.stall || table.claim_in_ms) this.#ticker.start(CLOCK_TICK_MS, () => this.#refresh());
    // At a gathering, a phone that fell asleep between games would lose its turn.
    const isInUse = ["setup", "playing"].includes(table.phase) || isGathering(table);
    this.#keepAwake(isInUse && connection !== "ended");
  }

  get #hints() {
    return [...this.#nudges.values()].flatMap(({ hint }) => hint ?? []);
  }

  /** @returns {Highlights} */
  #highlights() {
    const model = this.#model;
    const resting = this.#inputs.filter((input) => input.resting);
    const [near, far] = this.#inputs.length === 2 ? this.#inputs : [];
    /** @param {SeatInput | undefined} input */
    const slappable = (input) => (input && model.allows(input.seat, "slap 0") ? CENTRE : []);
    return {
      slapNear: slappable(near),
      slapFar: slappable(far),
      aimedNear: CENTRE.filter((_, pile) => near?.aim === pile),
      aimedFar: CENTRE.filter((_, pile) => far?.aim === pile),
      pickable: model.seats.some((seat) => model.isPicking(seat)) ? CENTRE : [],
      hinted: this.#hints.map(({ from }) => from),
      aimed: CENTRE.filter((_, pile) => this.#inputs.some(({ aim }) => aim === pile)),
      lone: CENTRE.filter((_, pile) => model.view.lone_pile === pile),
      resting: resting.flatMap(({ seat }) => [0, 1, 2, 3, 4].map((index) => `pile-${seat}-${index}`)),
    };
  }

  /** @param {boolean} wanted */
  #keepAwake(wanted) {
    if (wanted === (this.#awake !== null)) return;
    this.#awake?.abort();
    this.#awake = wanted ? new AbortController() : null;
    if (this.#awake) stayAwake(this.#awake.signal);
  }
}
