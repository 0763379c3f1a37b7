// When the cards lie face down. Whoever could study them while play stands still would win the race before
// it had begun, so they are covered until the last beat of the countdown that ends the pause.

/** @import { TableModel } from "../model/table-model.js" */
import { Timer } from "../platform/timer.js";
import { FLIP_COUNTDOWN_MS, LAST_BEAT_MS } from "../wire/constants.js";

export class Cover {
  #model;
  #refresh;
  #untilLastBeat;

  /**
   * @param {TableModel} model
   * @param {() => void} refresh
   * @param {AbortSignal} signal
   */
  constructor(model, refresh, signal) {
    this.#model = model;
    this.#refresh = refresh;
    this.#untilLastBeat = new Timer(signal);
    model.subscribe((change) => change.type === "state" && this.#followCountdown(), signal);
    this.#followCountdown();
  }

  get isOn() {
    const { table, view, paused, connection, seats } = this.#model;
    if (table.phase !== "playing" || table.tutorial || view.phase === "over") return false;
    return paused || this.#untilLastBeat.running || (connection !== "online" && seats.length > 0);
  }

  #followCountdown() {
    const { countdown_ms, legal } = this.#model.state;
    const isResuming = countdown_ms && countdown_ms > FLIP_COUNTDOWN_MS;
    if (isResuming) this.#untilLastBeat.start(countdown_ms - LAST_BEAT_MS, this.#refresh);
    // If the news of the countdown was held up on its way, play goes on before the timer has run out.
    else if (legal.flat().length > 0) this.#untilLastBeat.stop();
  }
}
