// What lies over the table when cards can't be played: which panel, and when.

/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { FamilyParts, Panel } from "./panel.js" */
import { latencyWarning, stallText } from "../model/status.js";
import { errorText, t } from "../text/text.js";
import { isDialogOpen } from "../ui/dialog.js";
import { button, dots, fill, h, row, setText } from "../ui/dom.js";
import { waitForPress } from "../ui/press.js";
import { go } from "../ui/router.js";
import { MOST_BREAKS } from "../wire/constants.js";
import { invitation } from "./invitation.js";
import { panelElement } from "./panel.js";
import { result } from "./result.js";
import { calledOff, someoneAway } from "./seats.js";
import { terms } from "./terms.js";

export class Panels {
  element = h("div", { class: "overlay", hidden: true });
  /** Lies on the empty centre before the first flip, and leaves the call within reach. */
  note = h("div", { class: "note" });
  #shown = "";
  #clock = h("p", { role: "timer" });
  #model;
  #socket;
  #board;

  /**
   * @param {TableModel} model
   * @param {TableSocket} socket
   * @param {HTMLElement} board
   */
  constructor(model, socket, board) {
    this.#model = model;
    this.#socket = socket;
    this.#board = board;
  }

  /**
   * @param {boolean} celebrating
   * @param {{parts: () => FamilyParts} | null} family
   */
  refresh(celebrating, family) {
    const model = this.#model;
    const { table } = model;
    const claimSeconds =
      table.claim_in_ms === null ? null : Math.ceil(model.remainingMs(table.claim_in_ms) / 1000);
    setText(this.#clock, claimSeconds ? t("missing.claimIn", { count: claimSeconds }) : stallText(model));

    const later = () => this.refresh(celebrating, family);
    if (waitForPress(this.element, later) || waitForPress(this.note, later)) return;

    const over = model.view.phase === "over" && !celebrating;
    const opening = table.phase === "setup" && !model.state.countdown_ms;
    // A panel is drawn anew only on a change, so that it keeps its focus and its buttons.
    const showing = JSON.stringify([
      // Nothing here shows `started`, and the other's call must not take a button from under a finger.
      { ...table, started: null },
      model.view.rules,
      model.connection,
      over,
      Boolean(family),
      claimSeconds === 0,
      opening && latencyWarning(model),
    ]);
    if (showing === this.#shown) return;
    this.#shown = showing;
    const parts = family?.parts() ?? { slip: [], buttons: [] };
    const panel = this.#choose(over, claimSeconds, parts);
    const asked = model.connection === "online" && parts.question;
    const slip =
      !panel &&
      opening &&
      h(
        "div",
        { class: "slip" },
        model.seats.length > 0 && asked,
        ...parts.slip,
        ...terms(model, this.#socket),
      );
    if (!table.tutorial) fill(this.note, slip);
    this.#show(panel, asked);
  }

  /**
   * @param {Panel | null} panel
   * @param {Child} question
   */
  #show(panel, question) {
    const wasHidden = this.element.hidden;
    const hadFocus = this.element.contains(document.activeElement);
    const card = panel && panelElement(panel, question);
    fill(this.element, card);
    this.element.hidden = !panel;
    this.#board.inert = Boolean(panel);
    // The focus goes to the panel and not to its button, which a player still hammering on Space would press.
    if (!isDialogOpen() && (hadFocus || (panel && wasHidden))) (card ?? this.#board).focus();
  }

  /**
   * @param {boolean} over
   * @param {number | null} claimSeconds
   * @param {FamilyParts} family
   * @returns {Panel | null}
   */
  #choose(over, claimSeconds, family) {
    const model = this.#model;
    const { table, names, seats } = model;
    const { send, reopen } = this.#socket;
    const leave = button(t("menu.leave"), () => go("/"));
    if (model.connection === "ended") {
      const replaced = model.ending === "replaced";
      const takeBack = button(t(replaced ? "replaced.takeBack" : "paused.resume"), reopen, "primary");
      const title = t(replaced ? "replaced.title" : "paused.title");
      return [title, h("p", {}, errorText(model.ending)), row(takeBack, leave)];
    }
    if (model.connection === "reconnecting")
      return [t("reconnecting.title"), h("p", {}, t("reconnecting.text")), dots()];
    if (table.tutorial) return null;
    if (table.phase === "called_off") return calledOff(model);
    if (model.view.phase === "over") return over ? result(model, this.#socket, family) : null;
    // A round can be decided with no game, when someone leaves it.
    if (family.champion && table.phase === "setup")
      return [t("turns.over"), family.champion, family.scores, family.next, row(...family.buttons)];
    if (table.players.includes(null)) {
      const [title, ...content] = invitation(model, this.#socket);
      return [title, family.awaited, ...content];
    }
    if (model.missing >= 0) return [...someoneAway(model, send, this.#clock, claimSeconds), family.awaited];
    if (table.paused_by === null) return null;
    const byOther = !seats.includes(table.paused_by);
    return [
      t("paused.title"),
      byOther && h("p", {}, t("paused.by", { name: names[table.paused_by] })),
      seats.length > 0 &&
        table.breaks >= MOST_BREAKS &&
        h("p", { class: "remarks" }, t(table.breaks > MOST_BREAKS ? "over.brokenOff" : "paused.lastBreak")),
      seats.length > 0 && button(t("paused.resume"), () => send({ type: "resume" }), "primary"),
    ];
  }
}
