// The pace of what is shown: the countdown's beats, a round's outcome before the new deal, and the
// winner's moment. The game never waits for any of it.

/** @import { Board } from "../board/board.js" */
/** @import { GameEvent, View } from "../wire.js" */
/** @import { Store } from "./store.js" */
import { lastMoment, outcomeText } from "../board/outcome.js";
import { Timer } from "../ui/timer.js";
import { celebrate } from "./celebration.js";
import { play } from "./sound.js";

// A late slap or a last tap must not skip what it came too late for.
const UNSKIPPABLE_MS = 800;
const OUTCOME_MS = 2800;
const WINNER_MS = 2000;
const BEATS = 3;

export class Stage {
  /** @type {{view: View, events: GameEvent[]} | null} The round that has just ended, while it is shown. */
  outcome = null;
  /** The number that the countdown shows, or 0. */
  beat = 0;
  /** Whether the outcome or the winner has been shown for too short a time to skip. */
  fresh = false;
  /** @type {(() => void) | null} */
  #endCelebration = null;
  #store;
  #board;
  #refresh;
  #timer;
  #beats;

  /**
   * @param {Store} store
   * @param {Board} board
   * @param {() => void} refresh
   * @param {AbortSignal} signal
   */
  constructor(store, board, refresh, signal) {
    this.#store = store;
    this.#board = board;
    this.#refresh = refresh;
    this.#timer = new Timer(signal);
    this.#beats = new Timer(signal);
    const skip = () => !this.fresh && this.skip();
    // When the finger lifts, so that the same tap can't press a button that the skip brings up.
    board.root.addEventListener("pointerup", skip, { signal });
    addEventListener("keydown", (event) => !event.repeat && skip(), { signal });
  }

  get celebrating() {
    return this.#endCelebration !== null;
  }

  get view() {
    return this.outcome?.view ?? this.#store.view;
  }

  /**
   * Show the state that the store has just been given.
   * @param {View} before The confirmed view before it.
   */
  present(before) {
    const { state, view, names, you } = this.#store;
    const { events } = state;
    this.#count(state.countdown_ms ?? 0);
    const dealt = events.some((event) => event.type === "deal");
    if (dealt || state.countdown_ms || view.phase === "play") this.skip();
    if (dealt && outcomeText(events, names, you)) this.#showOutcome(lastMoment(before, events));
    else if (!this.outcome) this.#board.draw(view, events);
    for (const event of events) this.#mark(event);
  }

  /** Show the store's view again, after a move of the player's own or a lost line. */
  redraw() {
    if (this.#store.line !== "online") this.#count(0);
    this.#board.draw(this.view);
  }

  skip() {
    if (!this.outcome && !this.celebrating) return;
    this.#timer.stop();
    this.fresh = false;
    this.#endCelebration?.();
    this.#endCelebration = null;
    if (this.outcome) {
      this.outcome = null;
      this.#board.draw(this.view, [{ type: "deal", round: this.view.round }]);
      play("deal");
    }
    this.#refresh();
  }

  /** @param {{view: View, events: GameEvent[]}} outcome */
  #showOutcome(outcome) {
    this.outcome = outcome;
    this.#board.draw(outcome.view, outcome.events);
    const take = outcome.events.find((event) => event.type === "take");
    this.#hold(OUTCOME_MS, () => take && this.#board.gather(take.piles));
  }

  /** @param {number} ms */
  #hold(ms, halfway = () => {}) {
    this.fresh = true;
    this.#timer.start(UNSKIPPABLE_MS, () => {
      this.fresh = false;
      halfway();
      this.#timer.start(ms - UNSKIPPABLE_MS, () => this.skip());
      this.#refresh();
    });
  }

  /** @param {GameEvent} event */
  #mark(event) {
    const { seats, view } = this.#store;
    if (event.type === "flip") play("flip");
    else if (event.type === "deal" && !this.outcome) play("deal");
    else if (event.type === "round_end" && view.phase === "slap") play("cue");
    else if (event.type === "game_over") {
      const lost = seats.length === 1 && seats[0] !== event.winner;
      this.skip();
      this.#endCelebration = lost ? () => {} : celebrate(this.#board.root);
      play(lost ? "lose" : "win");
      this.#hold(WINNER_MS);
    } else if (event.type === "move" && event.move.startsWith("slap")) {
      this.#board.showSlap(event.seat, Number(event.move.at(-1)));
      play("slap");
    } else if (event.type === "move" && !seats.includes(event.seat)) {
      if (event.move.startsWith("play")) play("otherCard");
      if (event.move.startsWith("spit")) play("call");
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
    play("beat");
    if (beat === 1) return;
    this.#beats.start(beatMs, () => {
      this.#strike(beat - 1, beatMs);
      this.#refresh();
    });
  }
}
