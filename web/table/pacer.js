// The pace of what is shown: the countdown's beats, a round's outcome before the new deal, and the
// winner's moment. The game never waits for any of it.

/** @import { Board } from "../board/board.js" */
/** @import { Change, TableModel } from "../model/table-model.js" */
/** @import { GameEvent, View } from "../wire/types.js" */
import { lastMoment } from "../model/outcome.js";
import { parseMove } from "../model/predict.js";
import { Timer } from "../platform/timer.js";
import { playSound } from "../ui/sound.js";
import { takesOf } from "./takes.js";

// A late slap or a last tap must not skip what it came too late for.
const UNSKIPPABLE_MS = 800;
const OUTCOME_MS = 2800;
const WINNER_MS = 2000;
const BEATS = 3;

/** @type {Record<string, "card" | "turn" | "call">} */
const OWN_SOUNDS = { play: "card", shift: "card", turn: "turn", draw: "turn", spit: "call" };

export class Pacer {
  /** @type {{view: View, events: GameEvent[]} | null} The round that has just ended, while it is shown. */
  outcome = null;
  /** The number that the countdown shows, or 0. */
  beat = 0;
  /** Whether the outcome or the winner has been shown for too short a time to skip. */
  unskippable = false;
  /** @type {(() => void) | null} */
  #endCelebration = null;
  #model;
  #board;
  #refresh;
  #timer;
  #beats;

  /**
   * @param {TableModel} model
   * @param {Board} board
   * @param {() => void} refresh
   * @param {AbortSignal} signal
   */
  constructor(model, board, refresh, signal) {
    this.#model = model;
    this.#board = board;
    this.#refresh = refresh;
    this.#timer = new Timer(signal);
    this.#beats = new Timer(signal);
    const skip = () => !this.unskippable && this.skip();
    // A tap skips only when the finger lifts, so that the same tap can't press a button that the skip brings up.
    board.element.addEventListener("pointerup", skip, { signal });
    addEventListener("keydown", (event) => !event.repeat && skip(), { signal });
    model.subscribe((change) => this.#follow(change), signal);
  }

  get celebrating() {
    return this.#endCelebration !== null;
  }

  get view() {
    return this.outcome?.view ?? this.#model.view;
  }

  /**
   * Show the state that the model has just been given.
   * @param {View} before The confirmed view before it.
   */
  present(before) {
    const { state, view } = this.#model;
    const { events } = state;
    this.#count(state.countdown_ms ?? 0);
    const dealt = events.some((event) => event.type === "deal");
    if (dealt || state.countdown_ms || view.phase === "play") this.skip();
    if (dealt || state.countdown_ms || view.phase !== "ready") this.#board.showTakes([]);
    const outcome = lastMoment(before, events);
    if (outcome) this.#showOutcome(outcome);
    else if (!this.outcome) this.#board.draw(view, events);
    for (const event of events) this.#mark(event);
  }

  /** @param {Change} change */
  #follow(change) {
    if (change.type === "state") this.present(change.before);
    else if (change.type === "disconnected") {
      this.#count(0);
      this.#board.draw(this.view);
    } else if (change.type === "proposed") {
      this.skip();
      this.#board.draw(this.view);
      const sound = OWN_SOUNDS[parseMove(change.move).kind];
      if (sound) playSound(sound);
    }
  }

  skip() {
    if (!this.outcome && !this.celebrating) return;
    this.#timer.stop();
    this.unskippable = false;
    this.#endCelebration?.();
    this.#endCelebration = null;
    if (this.outcome) {
      this.outcome = null;
      this.#board.draw(this.view, [{ type: "deal", round: this.view.round }]);
      playSound("deal");
    }
    this.#refresh();
  }

  /** @param {{view: View, events: GameEvent[]}} outcome */
  #showOutcome(outcome) {
    this.outcome = outcome;
    this.#board.draw(outcome.view, outcome.events);
    const take = outcome.events.find((event) => event.type === "take");
    if (take) this.#board.showTakes(takesOf(this.#model, take));
    this.#hold(OUTCOME_MS, () => take && this.#board.gather(take.piles));
  }

  /** @param {number} ms */
  #hold(ms, halfway = () => {}) {
    this.unskippable = true;
    this.#timer.start(UNSKIPPABLE_MS, () => {
      this.unskippable = false;
      halfway();
      this.#timer.start(ms - UNSKIPPABLE_MS, () => this.skip());
      this.#refresh();
    });
  }

  /** @param {GameEvent} event */
  #mark(event) {
    const { seats, view } = this.#model;
    if (event.type === "flip") playSound("flip");
    else if (event.type === "deal" && !this.outcome) playSound("deal");
    else if (event.type === "round_end" && view.phase === "slap") playSound("cue");
    else if (event.type === "game_over") {
      const lost = seats.length === 1 && seats[0] !== event.winner;
      this.skip();
      this.#endCelebration = lost ? () => {} : this.#board.celebrate();
      playSound(lost ? "lose" : "win");
      this.#hold(WINNER_MS);
    } else if (event.type === "move" && event.move.startsWith("slap")) {
      this.#board.showSlap(event.seat, Number(event.move.at(-1)));
      playSound("slap");
    } else if (event.type === "move" && !seats.includes(event.seat)) {
      if (event.move.startsWith("play")) playSound("otherCard");
      if (event.move.startsWith("spit")) playSound("call");
    }
  }

  /** @param {number} leftMs */
  #count(leftMs) {
    if (!leftMs) {
      this.#beats.stop();
      this.beat = 0;
    } else if (!this.beat) {
      this.#strike(BEATS, leftMs / BEATS);
    }
  }

  /**
   * @param {number} beat
   * @param {number} beatMs
   */
  #strike(beat, beatMs) {
    this.beat = beat;
    playSound("beat");
    if (beat === 1) return;
    this.#beats.start(beatMs, () => {
      this.#strike(beat - 1, beatMs);
      this.#refresh();
    });
  }
}
