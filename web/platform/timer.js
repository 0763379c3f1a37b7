/** One pending call, which a newer one replaces and which ends with its screen. */
export class Timer {
  #id = 0;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.stop());
  }

  get running() {
    return this.#id !== 0;
  }

  /**
   * @param {number} delayMs
   * @param {() => void} action
   */
  start(delayMs, action) {
    this.stop();
    if (this.#signal.aborted) return;
    this.#id = setTimeout(() => {
      this.#id = 0;
      action();
    }, delayMs);
  }

  stop() {
    clearTimeout(this.#id);
    this.#id = 0;
  }
}
