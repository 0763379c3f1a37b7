/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { View } from "../wire/types.js" */
import { showRules } from "../dialogs/rules.js";
import { isGathering } from "../model/company.js";
import { onSettings, remember, settings } from "../settings/settings.js";
import { isSeeking } from "../setup/quick-match.js";
import { t } from "../text/text.js";
import { closeDialog, isDialogOpen } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon, iconButton } from "../ui/icons.js";
import { showMenu } from "./menu.js";

/** The bar beside the table. It pauses the game while a dialog is open. */
export class Toolbar {
  #status = h("p", { class: "status" });
  #pausedForDialog = false;
  #wasPaused = false;
  #wasOnline = true;
  #wasStalling = false;
  #wasCounting = false;
  #model;
  #send;
  #pause;

  /**
   * @param {TableModel} model
   * @param {TableSocket} socket
   * @param {HTMLElement} board Gets the focus back, or the next Space would press a button here.
   * @param {AbortSignal} signal
   */
  constructor(model, socket, board, signal) {
    const { send } = socket;
    this.#model = model;
    this.#send = send;
    this.#pause = iconButton("pause", t("pause"), () => send({ type: "pause" }));
    const sound = iconButton("sound", t("setting.sound"), () => remember({ sound: !settings.sound }));
    const showSound = () => {
      sound.replaceChildren(icon(settings.sound ? "sound" : "muted"));
      sound.setAttribute("aria-pressed", `${settings.sound}`);
    };
    showSound();
    onSettings(showSound, signal);
    const menu = () => this.interrupt(() => showMenu(model, socket));
    const rules = () =>
      showRules({ rules: model.view.rules, auto: model.table.auto }, model.seats.length === 2);
    this.element = h(
      "div",
      { class: "toolbar", onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
      iconButton("menu", t("menu"), menu),
      this.#status,
      this.#pause,
      iconButton("rules", t("rules.title"), () => this.interrupt(rules)),
      sound,
    );
    /** @param {KeyboardEvent} event */
    const onEscape = (event) => {
      if (event.code !== "Escape" || event.repeat || isDialogOpen()) return;
      // Escape's default is to close a dialog, which would be the menu that it has just opened.
      event.preventDefault();
      menu();
    };
    addEventListener("keydown", onEscape, { signal });
    const carryOn = () => {
      if (this.#pausedForDialog && model.view.phase !== "over") send({ type: "resume" });
      this.#pausedForDialog = false;
      board.focus();
    };
    document.addEventListener("dialogsclosed", carryOn, { signal });
  }

  /** @param {HTMLElement[]} tools They go right after the bar's words. */
  add(tools) {
    this.#status.after(...tools);
  }

  /** @param {View} view */
  refresh({ rules, round }) {
    const { table } = this.#model;
    const parts = [t(table.daily ? "daily.title" : `game.${rules.game}`)];
    if (table.tutorial) parts.push(t("tutorial.title"));
    else if (rules.game === "spit") parts.push(t("status.round", { round }));
    else if (rules.target) parts.push(t("changed.target", { count: rules.target }));
    if (table.spectators && !isGathering(table))
      parts.push(t("status.watching", { count: table.spectators }));
    if (isSeeking()) parts.push(t("queue.title"));
    setText(this.#status, parts.join(" · "));
    this.#mindDialog();
    this.#pause.hidden = !this.#canPause;
  }

  /**
   * No game may be lost behind a dialog. When a countdown starts or the connection is back, the game is
   * paused. When it can't be, or the other player ends the pause, the dialog closes.
   */
  #mindDialog() {
    const { table, state, connection, you } = this.#model;
    const stalling = table.stall?.seat === you;
    const counting = table.phase === "setup" && Boolean(state.countdown_ms);
    const resumed = this.#wasPaused && table.paused_by === null && table.phase !== "setup";
    const starting = counting && !this.#wasCounting && this.#model.seats.length > 0;
    if (
      resumed ||
      (stalling && !this.#wasStalling) ||
      (starting && (this.#pausedForDialog || !this.#canPause))
    ) {
      this.#pausedForDialog = false;
      closeDialog();
    }
    if ((starting || !this.#wasOnline) && isDialogOpen()) this.#pauseForDialog();
    this.#wasPaused = table.paused_by !== null;
    this.#wasOnline = connection === "online";
    this.#wasStalling = stalling;
    this.#wasCounting = counting;
  }

  get #canPause() {
    const { seats, table, state, connection } = this.#model;
    const isRunning = table.phase === "playing" || Boolean(state.countdown_ms);
    const mayPause = seats.length > 0 && this.#model.offers("pause") && !table.tutorial;
    return isRunning && mayPause && table.paused_by === null && connection === "online";
  }

  /**
   * Nobody should lose cards while they read.
   * @param {() => void} open
   */
  interrupt(open) {
    this.#pauseForDialog();
    open();
  }

  #pauseForDialog() {
    if (!this.#canPause) return;
    this.#send({ type: "pause" });
    this.#pausedForDialog = true;
  }
}
