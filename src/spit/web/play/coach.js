// The tutorial: each step is a prepared position on the server, and is done by playing it.

/** @import { GameEvent, Send } from "../wire.js" */
/** @import { Store } from "./store.js" */
import { openTable } from "../api.js";
import { go } from "../router.js";
import { t } from "../text/text.js";
import { button, fill, h, row } from "../ui/dom.js";
import { Timer } from "../ui/timer.js";

/** @type {Record<string, [lesson: string, plays: number][]>} The last of each ends with its round. */
const STEPS = {
  spit: [
    ["spit-play", 3],
    ["spit-corner", 3],
    ["spit-turn", 2],
    ["spit-shift", 1],
    ["spit-stuck", 1],
    ["spit-slap", Infinity],
  ],
  speed: [
    ["speed-play", 3],
    ["speed-corner", 3],
    ["speed-draw", 1],
    ["speed-stuck", 1],
    ["speed-finish", Infinity],
  ],
};
const PRAISE_MS = 1100;
const RETRY_MS = 3200;

export class Coach {
  #step = 0;
  #plays = 0;
  #game;
  #send;
  #note;
  #timer;

  /**
   * @param {Store} store
   * @param {Send} send
   * @param {HTMLElement} note
   * @param {AbortSignal} signal
   */
  constructor(store, send, note, signal) {
    this.#game = store.view.rules.game;
    this.#send = send;
    this.#note = note;
    this.#timer = new Timer(signal);
    note.classList.add("coach");
    note.setAttribute("aria-live", "polite");
    this.#begin(0);
  }

  /** @param {GameEvent[]} events */
  follow(events) {
    const steps = STEPS[this.#game];
    if (this.#timer.running || this.#step === steps.length) return;
    this.#plays += events.filter((event) => event.type === "move" && event.move.startsWith("play")).length;
    const take = events.find((event) => event.type === "take");
    if (take && take.counts[0] > take.counts[1]) {
      this.#say(t("tutorial.wrongPile"));
      this.#timer.start(RETRY_MS, () => this.#begin(this.#step));
    } else if (take || events.at(-1)?.type === "game_over" || this.#plays >= steps[this.#step][1]) {
      this.#say(t("tutorial.good"));
      this.#timer.start(PRAISE_MS, () => this.#begin(this.#step + 1));
    }
  }

  /** Begin the step anew: a lost line may have swallowed the request for it, or the news of a play. */
  repeat() {
    if (!this.#timer.running) this.#begin(this.#step);
  }

  /** @param {number} step */
  #begin(step) {
    this.#step = step;
    this.#plays = 0;
    const [lesson] = STEPS[this.#game][step] ?? [];
    if (lesson) {
      this.#send({ type: "lesson", name: lesson });
      this.#say(t(`lesson.${lesson}`));
      return;
    }
    const start = () => openTable({ opponent: "computer", level: 1, rules: { game: this.#game } });
    const onward = row(
      button(t("tutorial.play"), start, "primary"),
      button(t("home"), () => go("/")),
    );
    fill(this.#note, h("div", { class: "slip" }, h("p", {}, t(`tutorial.done.${this.#game}`)), onward));
  }

  /** @param {string} text */
  #say(text) {
    const progress = t("tutorial.step", { step: this.#step + 1, steps: STEPS[this.#game].length });
    fill(this.#note, h("div", { class: "slip" }, h("small", {}, progress), h("p", {}, text)));
  }
}
