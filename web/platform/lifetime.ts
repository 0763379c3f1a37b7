// Time and effects, each of which ends with a `lifetime`: that of a screen, or of a table on it.

import { effect, signal } from "@preact/signals-core";

/** Run `follow` now, and again whenever a signal that it has read changes. What it returns undoes it. */
export function watch(follow: () => unknown, lifetime: AbortSignal) {
  const stop = effect(() => {
    const undo = follow();
    return typeof undo === "function" ? () => undo() : undefined;
  });
  lifetime.addEventListener("abort", stop);
}

/** Returns what calls it off. */
export function after(delayMs: number, action: () => void) {
  const id = setTimeout(action, delayMs);
  return () => clearTimeout(id);
}

/** One pending call, which a newer one replaces. */
export class Timer {
  #isRunning = signal(false);
  #callOff = () => {};
  #lifetime: AbortSignal;

  constructor(lifetime: AbortSignal) {
    this.#lifetime = lifetime;
    lifetime.addEventListener("abort", () => this.stop());
  }

  get running() {
    return this.#isRunning.value;
  }

  start(delayMs: number, action = () => {}) {
    if (this.#lifetime.aborted) return;
    this.#callOff();
    this.#isRunning.value = true;
    this.#callOff = after(delayMs, () => {
      this.stop();
      action();
    });
  }

  stop() {
    this.#callOff();
    this.#isRunning.value = false;
  }
}
