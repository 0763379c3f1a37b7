// What lies over the table when cards can't be played: which panel, and when.

/** @import { Child } from "../ui/dom.js" */
/** @import { Send } from "../wire.js" */
/** @import { Store } from "../play/store.js" */
import { closeHandicaps } from "../dialogs/handicaps.js";
import { lineTrouble, stallText } from "../play/prompt.js";
import { go } from "../router.js";
import { errorText, t } from "../text/text.js";
import { isDialogOpen } from "../ui/dialog.js";
import { button, dots, fill, h, row, setText } from "../ui/dom.js";
import { invitation } from "./invitation.js";
import { result } from "./result.js";
import { terms } from "./terms.js";

/** @typedef {{id: string, send: Send, reopen: () => void}} Line */
/** @typedef {[title: string, ...content: Child[]]} Panel */

export class Panels {
  element = h("div", { class: "overlay", hidden: true });
  /** Lies on the empty centre before the first call, and leaves the call within reach. */
  note = h("div", { class: "note" });
  #shown = "";
  #clock = h("p", { role: "timer" });
  #store;
  #line;
  #board;

  /**
   * @param {Store} store
   * @param {Line} line
   * @param {HTMLElement} board
   */
  constructor(store, line, board) {
    this.#store = store;
    this.#line = line;
    this.#board = board;
  }

  /** @param {boolean} celebrating */
  refresh(celebrating) {
    const store = this.#store;
    const { table } = store;
    const claimSeconds =
      table.claim_in_ms === null ? null : Math.ceil(store.remainingMs(table.claim_in_ms) / 1000);
    setText(this.#clock, claimSeconds ? t("missing.claimIn", { count: claimSeconds }) : stallText(store));

    // Drawn anew only on a change, so that a button doesn't vanish under a finger.
    const over = store.view.phase === "over" && !celebrating;
    // The second player still gets to read the terms after the first has called.
    const { phase, round, called } = store.view;
    const undecided = store.seats.some((seat) => !called[seat]) && !store.state.countdown_ms;
    const opening = !table.started || (phase === "ready" && round === 1 && undecided);
    const showing = JSON.stringify([
      table,
      store.line,
      over,
      claimSeconds === 0,
      opening && lineTrouble(store),
    ]);
    if (showing === this.#shown) return;
    this.#shown = showing;
    if (table.started) closeHandicaps();
    const panel = this.#choose(over, claimSeconds);
    const slip = !panel && opening && h("div", { class: "slip" }, ...terms(store, this.#line.send));
    if (!table.tutorial) fill(this.note, slip);
    this.#show(panel);
  }

  /** @param {Panel | null} panel */
  #show(panel) {
    const wasHidden = this.element.hidden;
    const hadFocus = this.element.contains(document.activeElement);
    const [title, ...content] = panel ?? [];
    const card = h(
      "section",
      { class: "panel", tabindex: -1, "aria-label": title },
      h("h2", {}, title),
      ...content,
    );
    fill(this.element, panel && card);
    this.element.hidden = !panel;
    this.#board.inert = Boolean(panel);
    // The panel and not its button, which a player still hammering on Space would press.
    if (!isDialogOpen() && (hadFocus || (panel && wasHidden))) (panel ? card : this.#board).focus();
  }

  /**
   * @param {boolean} over
   * @param {number | null} claimSeconds
   * @returns {Panel | null}
   */
  #choose(over, claimSeconds) {
    const store = this.#store;
    const { table, names, seats } = store;
    const { send, reopen } = this.#line;
    const leave = button(t("menu.leave"), () => go("/"));
    if (store.line === "ended") {
      const replaced = store.ending === "replaced";
      const takeBack = button(t(replaced ? "replaced.takeBack" : "paused.resume"), reopen, "primary");
      const title = t(replaced ? "replaced.title" : "paused.title");
      return [title, h("p", {}, errorText(store.ending)), row(takeBack, leave)];
    }
    if (store.line === "reconnecting")
      return [t("reconnecting.title"), h("p", {}, t("reconnecting.text")), dots()];
    if (table.tutorial) return null;
    if (store.view.phase === "over") return over ? result(store, send) : null;
    if (table.players.includes(null)) return invitation(store, this.#line);
    if (store.missing >= 0) {
      const title = t("missing.player", { name: names[store.missing] });
      const paused = h("p", {}, t("missing.paused"));
      if (store.you === null || (claimSeconds === null && !table.stall)) return [title, paused, dots()];
      if (claimSeconds !== 0) return [title, paused, this.#clock];
      return [
        title,
        h("p", {}, t("missing.mayClaim")),
        button(t("missing.claim"), () => send({ type: "claim" }), "primary"),
      ];
    }
    if (table.paused_by === null) return null;
    const byOther = !seats.includes(table.paused_by);
    return [
      t("paused.title"),
      byOther && h("p", {}, t("paused.by", { name: names[table.paused_by] })),
      seats.length > 0 && button(t("paused.resume"), () => send({ type: "resume" }), "primary"),
    ];
  }
}
