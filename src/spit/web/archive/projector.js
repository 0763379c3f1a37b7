// Plays shots on the real table: play, pause, step, scrub, speed, rounds and hidden cards.

/** @import { Shot } from "./shots.js" */
import { Board } from "../board/board.js";
import { cardName } from "../board/places.js";
import { Plate } from "../board/plate.js";
import { isRed } from "../play/predict.js";
import { t } from "../text/text.js";
import { fill, h, setText } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { icon, iconButton } from "../ui/icons.js";
import { Timer } from "../ui/timer.js";
import { clock, number } from "./page.js";
import { withoutHiddenCards } from "./shots.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
// For a round's outcome to be read, and at most for the wait before a first call.
const BETWEEN_ROUNDS_MS = 1800;

export class Projector {
  #index = 0;
  #speed = 1;
  #showHidden = false;
  #plates = [new Plate(), new Plate()];
  #caption = h("span");
  #time = h("span", { class: "time" });
  #play = iconButton("play", t("replay.play"), () => this.toggle());
  /** @type {HTMLElement[][]} */
  #peeks;
  #shots;
  #timer;
  #scrubber;
  #rounds;

  /**
   * @param {Shot[]} shots
   * @param {string[]} names
   * @param {AbortSignal} signal
   */
  constructor(shots, names, signal) {
    this.#shots = shots;
    this.#timer = new Timer(signal);
    const { view } = shots[0];
    this.board = new Board(signal);
    this.board.names = names;
    this.board.root.setAttribute("role", "group");
    const prompt = h("p", { class: "prompt", role: "status" }, this.#caption);
    this.board.set(view, [], {
      "plate-0": this.#plates[0].element,
      "plate-1": this.#plates[1].element,
      "prompt-0": prompt,
    });
    this.#peeks = view.seats.map(({ piles = [] }, seat) =>
      piles.map((_, index) =>
        this.board.place(`pile-${seat}-${index}`).element.appendChild(h("span", { class: "peek" })),
      ),
    );

    const range = {
      type: "range",
      min: 0,
      max: shots.length - 1,
      value: 0,
      "aria-label": t("replay.position"),
    };
    this.#scrubber = h("input", { ...range, oninput: () => this.seek(this.#scrubber.valueAsNumber) });
    const speed = select(
      SPEEDS.map((speed) => [speed, `${number(speed, 2)}×`]),
      1,
      (speed) => {
        this.#speed = speed;
        if (this.#timer.running) this.#run();
      },
    );
    speed.setAttribute("aria-label", t("replay.speed"));
    const rounds = [...new Set(shots.map((shot) => shot.view.round))];
    this.#rounds = select(
      rounds.map((round) => [round, t("status.round", { round })]),
      1,
      (round) => this.seek(shots.findIndex((shot) => shot.view.round === round)),
    );
    this.#rounds.setAttribute("aria-label", t("replay.round"));
    const hidden = iconButton("eye", t("replay.hidden"), () => {
      this.#showHidden = !this.#showHidden;
      hidden.setAttribute("aria-pressed", `${this.#showHidden}`);
      this.#show(this.#index);
    });
    hidden.setAttribute("aria-pressed", "false");
    const back = iconButton("back", t("replay.back"), () => this.step(-1));
    const forward = iconButton("forward", t("replay.forward"), () => this.step(1));
    this.controls = h(
      "div",
      { class: "transport" },
      h("div", {}, back, this.#play, forward, this.#scrubber),
      h("div", {}, this.#time, speed, rounds.length > 1 && this.#rounds, hidden),
    );
    this.#show(0);
  }

  get frame() {
    return this.#shots[this.#index].frame;
  }

  toggle() {
    if (this.#timer.running) return this.seek(this.#index);
    if (this.#index === this.#shots.length - 1) this.#show(0);
    this.#run();
  }

  /** @param {number} by */
  step(by) {
    this.seek(this.#index + by);
  }

  /** @param {number} frame */
  seekFrame(frame) {
    this.seek(this.#shots.findIndex((shot) => shot.frame >= frame));
  }

  /** @param {number} index */
  seek(index) {
    this.#timer.stop();
    this.#show(Math.max(0, Math.min(index, this.#shots.length - 1)));
    this.#showButton();
  }

  #run() {
    const [now, next] = this.#shots.slice(this.#index, this.#index + 2);
    if (next) {
      const realMs = next.atMs - now.atMs;
      const readyMs = now.view.phase === "ready" ? Math.min(realMs, BETWEEN_ROUNDS_MS) : realMs;
      this.#timer.start((now.endsRound ? BETWEEN_ROUNDS_MS : readyMs) / this.#speed, () => {
        this.#show(this.#index + 1);
        this.#run();
      });
    }
    this.#showButton();
  }

  #showButton() {
    const label = t(this.#timer.running ? "pause" : "replay.play");
    if (this.#play.title === label) return;
    fill(this.#play, icon(this.#timer.running ? "pause" : "play"));
    this.#play.title = label;
    this.#play.setAttribute("aria-label", label);
  }

  /** @param {number} index */
  #show(index) {
    const { view, events, caption, atMs } = this.#shots[index];
    const stepped = index === this.#index + 1;
    this.#index = index;
    this.board.clearGathering();
    this.board.draw(this.#showHidden ? view : withoutHiddenCards(view), stepped ? events : []);
    for (const event of this.#shots[index].endsRound ? events : []) {
      if (event.type === "move" && event.move.startsWith("slap"))
        this.board.showSlap(event.seat, Number(event.move.at(-1)));
    }
    for (const [seat, plate] of this.#plates.entries()) {
      plate.show(this.board.names[seat], view, seat);
      for (const [pile, peek] of this.#peeks[seat].entries()) {
        fill(peek, ...(this.#showHidden ? view.seats[seat].piles[pile].down.map(smallCard).reverse() : []));
      }
    }
    setText(this.#caption, caption);
    setText(this.#time, clock(atMs));
    this.#scrubber.valueAsNumber = index;
    this.#scrubber.setAttribute("aria-valuetext", clock(atMs));
    this.#rounds.value = `${view.round}`;
  }
}

/** @param {string} card */
function smallCard(card) {
  return h("b", { class: isRed(card) && "red", title: cardName(card) }, card[0].replace("T", "10"));
}
