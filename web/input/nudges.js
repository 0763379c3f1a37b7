// What the browser does for a player who lingers: it calls when the table is stuck, says what kind of move
// is needed, and later hints at the move itself.

/** @import { TableModel } from "../model/table-model.js" */
/** @import { SeatInput } from "./seat-input.js" */
import { isSpit } from "../model/cards.js";
import { canMove, parseMove } from "../model/predict.js";
import { Timer } from "../platform/timer.js";
import { settings } from "../settings/settings.js";

const AUTO_CALL_MS = 900;
const NEED_MS = 1500;
const HINT_MS = 4000;
const TUTORIAL_HINT_MS = 2000;
const KINDS = ["play", "turn", "shift"];

export class Nudges {
  /** @type {string | undefined} After a short wait: the kind of move that is needed, or "wait" if there is none. */
  need;
  /** @type {{from: string, to?: string} | undefined} After a longer one: the place to press, and where its card goes. */
  hint;
  /** @type {string | undefined} The need that is being timed. */
  #timed;
  #isHinting = false;
  #input;
  #model;
  #onNudge;
  #callTimer;
  #needTimer;
  #hintTimer;

  /**
   * @param {SeatInput} input
   * @param {TableModel} model
   * @param {() => void} onNudge
   * @param {AbortSignal} signal
   */
  constructor(input, model, onNudge, signal) {
    this.#input = input;
    this.#model = model;
    this.#onNudge = onNudge;
    this.#callTimer = new Timer(signal);
    this.#needTimer = new Timer(signal);
    this.#hintTimer = new Timer(signal);
    model.subscribe((change) => {
      if (change.type !== "proposed" || change.seat !== input.seat) return;
      this.#timeNeed(undefined);
      this.#stopHinting();
    }, signal);
  }

  refresh() {
    const model = this.#model;
    const { tutorial } = model.table;
    const stuck = model.live && model.allows(this.#input.seat, "spit");
    if (!stuck || !settings.autoCall || tutorial) this.#callTimer.stop();
    else if (!this.#callTimer.running) this.#callTimer.start(AUTO_CALL_MS, () => this.#input.call());

    const move = model.live ? this.#neededMove() : undefined;
    this.#timeNeed(model.live ? parseMove(move ?? "wait").kind : undefined);
    if (!move || !(settings.hints || tutorial)) this.#stopHinting();
    else if (!this.#isHinting && !this.#hintTimer.running) {
      this.#hintTimer.start(tutorial ? TUTORIAL_HINT_MS : HINT_MS, () => {
        this.#isHinting = true;
        this.#onNudge();
      });
    }
    this.hint = move && this.#isHinting ? this.#placesOf(move) : undefined;
  }

  /** @param {string | undefined} need */
  #timeNeed(need) {
    if (need === this.#timed) return;
    this.#timed = need;
    this.need = undefined;
    this.#needTimer.stop();
    if (!need) return;
    this.#needTimer.start(NEED_MS, () => {
      this.need = need;
      this.#onNudge();
    });
  }

  #stopHinting() {
    this.#isHinting = false;
    this.#hintTimer.stop();
  }

  /** A play if there is one, and else whatever brings a new card into view. */
  #neededMove() {
    const input = this.#input;
    const moves = [0, 1, 2, 3, 4].map((source) => input.tapMove(source));
    const [move] = KINDS.flatMap((kind) => moves.filter((one) => one?.startsWith(kind)));
    return move ?? (canMove(this.#model.view, input.seat, "draw") ? "draw" : undefined);
  }

  /** @param {string} move */
  #placesOf(move) {
    const { view } = this.#model;
    const { seat } = this.#input;
    const { kind, source, target } = parseMove(move);
    if (kind === "draw" && !isSpit(view))
      return { from: `stock-${seat}`, to: `pile-${seat}-${view.seats[seat].hand.indexOf(null)}` };
    const from = `pile-${seat}-${source}`;
    if (kind === "turn") return { from };
    return { from, to: kind === "play" ? `centre-${target}` : `pile-${seat}-${target}` };
  }
}
