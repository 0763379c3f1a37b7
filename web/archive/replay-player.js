// Plays scenes on the real table: play, pause, step, scrub, speed, rounds and hidden cards.

/** @import { Scene } from "./scenes.js" */
import { Board } from "../board/board.js";
import { Plate } from "../board/plate.js";
import { Timer } from "../platform/timer.js";
import { t } from "../text/text.js";
import { fill, h, setText } from "../ui/dom.js";
import { select } from "../ui/fields.js";
import { icon, iconButton } from "../ui/icons.js";
import { AdviceNote } from "./advice-note.js";
import { clock, number } from "./page.js";
import { withoutHiddenCards } from "./scenes.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
// For a round's outcome to be read, and at most for the wait before a first call.
const BETWEEN_ROUNDS_MS = 1800;

export class ReplayPlayer {
  #index = 0;
  #speed = 1;
  #showHidden = false;
  #plates = [new Plate(), new Plate()];
  #caption = h("span");
  #time = h("span", { class: "time" });
  #play = iconButton("play", t("replay.play"), () => this.toggle());
  #advice;
  #board;
  #names;
  #scenes;
  #timer;
  #scrubber;
  #rounds;

  /**
   * @param {Scene[]} scenes
   * @param {string[]} names
   * @param {AbortSignal} signal
   */
  constructor(scenes, names, signal) {
    this.#scenes = scenes;
    this.#timer = new Timer(signal);
    const { view } = scenes[0];
    this.#board = new Board(signal);
    this.#names = names;
    this.#advice = new AdviceNote(this.#board, names, () => {
      this.#show(this.#index);
      this.focus();
    });
    this.#board.setNames(names);
    this.#board.element.setAttribute("role", "group");
    const prompt = h("p", { class: "prompt", role: "status" }, this.#caption);
    this.#board.layOut(view, [], {
      "plate-0": this.#plates[0].element,
      "plate-1": this.#plates[1].element,
      "prompt-0": prompt,
    });

    const range = {
      type: "range",
      min: 0,
      max: scenes.length - 1,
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
    const rounds = [...new Set(scenes.map((scene) => scene.view.round))];
    this.#rounds = select(
      rounds.map((round) => [round, t("status.round", { round })]),
      1,
      (round) => this.seek(scenes.findIndex((scene) => scene.view.round === round)),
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
    const controls = h(
      "div",
      { class: "transport" },
      h("div", {}, back, this.#play, forward, this.#scrubber),
      h("div", {}, this.#time, speed, rounds.length > 1 && this.#rounds, hidden),
    );
    this.element = h("div", { class: "projection" }, this.#board.element, this.#advice.element, controls);
    this.#show(0);
  }

  focus() {
    this.#board.element.focus();
  }

  get frame() {
    return this.#scenes[this.#index].frame;
  }

  toggle() {
    if (this.#timer.running) return this.seek(this.#index);
    this.#advice.tell(undefined);
    this.#show(this.#index === this.#scenes.length - 1 ? 0 : this.#index);
    this.#run();
  }

  /** @param {number} by */
  step(by) {
    this.seek(this.#index + by);
  }

  /**
   * Go to a moment, and say what was better there, if the coach has something.
   * @param {number} frame
   */
  seekFrame(frame) {
    const index = this.#scenes.findIndex((scene) => scene.frame >= frame);
    this.#advice.tell(this.#scenes[index]?.costly);
    this.seek(index);
  }

  /** @param {number} index */
  seek(index) {
    this.#timer.stop();
    this.#show(Math.max(0, Math.min(index, this.#scenes.length - 1)));
    this.#showButton();
  }

  #run() {
    const [now, next] = this.#scenes.slice(this.#index, this.#index + 2);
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
    const { view, events, caption, atMs } = this.#scenes[index];
    const stepped = index === this.#index + 1;
    this.#index = index;
    this.#board.clearGathering();
    this.#board.draw(this.#showHidden ? view : withoutHiddenCards(view), stepped ? events : []);
    for (const event of this.#scenes[index].endsRound ? events : []) {
      if (event.type === "move" && event.move.startsWith("slap"))
        this.#board.showSlap(event.seat, Number(event.move.at(-1)));
    }
    const isAdvised = this.#advice.draw(this.#scenes[index]);
    this.#board.listBuried(this.#showHidden ? view : null);
    for (const [seat, plate] of this.#plates.entries()) plate.show(this.#names, view, seat);
    setText(this.#caption, isAdvised ? "" : caption);
    setText(this.#time, clock(atMs));
    this.#scrubber.valueAsNumber = index;
    this.#scrubber.setAttribute("aria-valuetext", clock(atMs));
    this.#rounds.value = `${view.round}`;
  }
}
