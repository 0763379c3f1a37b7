// The tutorial: each step is a prepared position on the server, and is done by playing it.

/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { GameEvent } from "../wire/types.js" */
import { cardsLeft } from "../model/cards.js";
import { Timer } from "../platform/timer.js";
import { openTable } from "../setup/tables.js";
import { t } from "../text/text.js";
import { button, fill, h, row } from "../ui/dom.js";
import { go } from "../ui/router.js";

/**
 * The last of each ends with its round. `mistake` is a card that fits, but makes the learner try again.
 * @type {Record<string, [lesson: string, plays: number, mistake?: string][]>}
 */
const STEPS = {
  spit: [
    ["spit-play", 3],
    ["spit-corner", 3],
    ["spit-turn", 2],
    ["spit-shift", 1],
    ["spit-stuck", 1],
    ["spit-run", 3, "TD"],
    ["spit-slap", Infinity],
  ],
  speed: [
    ["speed-play", 3],
    ["speed-corner", 3],
    ["speed-draw", 1],
    ["speed-stuck", 1],
    ["speed-run", 3, "TD"],
    ["speed-finish", Infinity],
  ],
};
const PRAISE_MS = 1100;
const RETRY_MS = 3200;

/**
 * The step to go on from, after a reload or in another browser. The table knows its last lesson.
 * @param {TableModel} model
 */
function stepReached({ table, view }) {
  const step = Math.max(
    0,
    STEPS[view.rules.game].findIndex(([lesson]) => lesson === table.lesson),
  );
  const tookLess = view.round > 1 && cardsLeft(view, 0) <= cardsLeft(view, 1);
  return tookLess || view.winner === 0 ? step + 1 : step;
}

export class Coach {
  #step = 0;
  #plays = 0;
  #game;
  #send;
  #note;
  #timer;

  /**
   * @param {TableModel} model
   * @param {Send} send
   * @param {HTMLElement} note
   * @param {AbortSignal} signal
   */
  constructor(model, send, note, signal) {
    this.#game = model.view.rules.game;
    this.#send = send;
    this.#note = note;
    this.#timer = new Timer(signal);
    note.classList.add("coach");
    note.setAttribute("aria-live", "polite");
    model.subscribe((change) => {
      if (change.type !== "state") return;
      if (change.reconnected) this.#repeat();
      else this.#follow(model.state.events);
    }, signal);
    this.#begin(stepReached(model));
  }

  /** @param {GameEvent[]} events */
  #follow(events) {
    const steps = STEPS[this.#game];
    if (this.#timer.running || this.#step === steps.length) return;
    this.#plays += events.filter((event) => event.type === "move" && event.move.startsWith("play")).length;
    const take = events.find((event) => event.type === "take");
    const [, plays, mistake] = steps[this.#step];
    const isWrongCard = events.some((event) => event.type === "move" && mistake && event.card === mistake);
    if (isWrongCard || (take && take.counts[0] > take.counts[1])) {
      this.#say(isWrongCard ? t(`tutorial.wrongCard.${this.#game}`) : t("tutorial.wrongPile"));
      this.#timer.start(RETRY_MS, () => this.#begin(this.#step));
    } else if (take || events.at(-1)?.type === "game_over" || this.#plays >= plays) {
      this.#say(t("tutorial.good"));
      this.#timer.start(PRAISE_MS, () => this.#begin(this.#step + 1));
    }
  }

  /** Begin the step anew: a lost connection may have swallowed the request for it, or the news of a play. */
  #repeat() {
    if (!this.#timer.running) this.#begin(this.#step);
  }

  /** @param {number} step */
  #begin(step) {
    this.#step = step;
    this.#plays = 0;
    const [lesson] = STEPS[this.#game][step] ?? [];
    // The slip usually lies on the partner's cards, but blocking them needs them in view.
    this.#note.classList.toggle("below", lesson === "spit-run");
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
