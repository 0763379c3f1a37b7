// All that a table shows of its people once there are more than two: a button in the toolbar, the
// member bar below the cards, and its share of the panels. It is fetched only when a table needs it.

/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { FamilyParts } from "../panels/panel.js" */
import { handicapTexts } from "../dialogs/handicaps.js";
import { hasSay, isGathering, lineUp, partOf } from "../model/company.js";
import { onSettings, settings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { isDialogOpen } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { becomeMember, question } from "./identity.js";
import { keepButton } from "./keeping.js";
import { isPasserBy, nameOf, person, portraitOf, redraw } from "./parts.js";
import { partText, showPeople } from "./people.js";
import { reactionButtons, reactionFeed } from "./reactions.js";
import { standingsButton } from "./standings.js";
import {
  awaited,
  callToPlay,
  champion,
  formatText,
  holderText,
  nextPair,
  scores,
  turnButtons,
} from "./turns.js";

export class Family {
  #question = h("div", { class: "asking" });
  /** The same question, for a panel. A player has it only there, since the member bar would move their cards. */
  #panelQuestion = h("div", { class: "asking" });
  #lineUp = h("ul", { class: "line-up", tabindex: 0, "aria-label": t("people.title") });
  #turns = h("div", { class: "row" });
  #model;
  #socket;
  #button;
  #reactions;

  /**
   * @param {TableModel} model
   * @param {TableSocket} socket
   * @param {(open: () => void) => void} interrupt Opens a dialog, and pauses the game for it.
   * @param {AbortSignal} signal
   */
  constructor(model, socket, interrupt, signal) {
    this.#model = model;
    this.#socket = socket;
    this.#reactions = reactionButtons(model, socket.send);
    this.#button = h("button", {
      type: "button",
      class: "icon-button company",
      "aria-label": t("people.title"),
      title: t("people.title"),
      onclick: () => interrupt(() => showPeople(model, socket)),
    });
    this.tools = [reactionFeed(model, signal), this.#button];
    this.dock = h(
      "section",
      { class: "dock", "aria-label": t("people.dock"), "data-seated": model.seats.length > 0 },
      this.#question,
      this.#lineUp,
      this.#turns,
      this.#reactions,
    );
    model.subscribe((change) => {
      if (change.type === "table" || change.type === "disconnected") this.#refresh();
      if (change.type === "message" && change.message.type === "approved")
        becomeMember(model, socket, change.message);
    }, signal);
    onSettings(() => this.#refresh(), signal);
    this.#refresh();
  }

  /** @returns {FamilyParts} */
  parts() {
    const [model, { send }] = [this.#model, this.#socket];
    if (!isGathering(model.table)) return { question: this.#panelQuestion, slip: [], buttons: [] };
    const keep = keepButton(model, send);
    const crowning = champion(model, keep);
    return {
      question: this.#panelQuestion,
      slip: [...this.#remarks(), this.#lastHandicap()],
      awaited: awaited(model, send),
      champion: crowning,
      scores: scores(model),
      next: nextPair(model, send),
      buttons: [standingsButton(model, send), !crowning && keep],
    };
  }

  #refresh() {
    const [model, socket] = [this.#model, this.#socket];
    const { table } = model;
    const isGathered = isGathering(table);
    const asked = question(model, socket);
    redraw(this.#question, asked);
    redraw(this.#panelQuestion, question(model, socket));
    const people = isGathered ? lineUp(table).filter((member) => !isPasserBy(table, member)) : [];
    const entries = people.map((member) =>
      h(
        "li",
        { "data-part": partOf(table, member), "data-own": table.yours.includes(member.id) },
        person(model, member.id, partText(table, member)),
      ),
    );
    redraw(this.#lineUp, ...entries);
    redraw(this.#turns, ...(isGathered ? turnButtons(model, socket.send) : []));
    this.#reactions.hidden = !isGathered || !settings.reactions || table.yours.length === 0;
    this.dock.hidden = !isGathered && !asked;
    this.dock.inert = model.connection !== "online";
    this.#showButton();
    const [called] = isGathered ? callToPlay(table) : [];
    if (called && isDialogOpen()) toast(t("turns.called", { name: nameOf(model, called) }));
  }

  /** The toolbar has room for two faces: of those who are next, or who look on. */
  #showButton() {
    const model = this.#model;
    const { table } = model;
    const people = lineUp(table);
    const others = people.filter((member) => !["playing", "away"].includes(partOf(table, member)));
    const faces = [...new Set([...others, ...people])].slice(0, 2).map(({ id }) => portraitOf(model, id));
    const isAsked = table.asks.some(({ own }) => !own);
    redraw(this.#button, ...faces, isAsked && h("i", { class: "badge" }));
    this.#button.hidden = !isGathering(table) && !isAsked;
  }

  #remarks() {
    const model = this.#model;
    const { table } = model;
    const seated = table.players.flatMap((player) => player?.member ?? []);
    // Two who have the device to themselves know who holds it.
    const holder = table.yours.length > model.seats.length && holderText(model, seated);
    return [
      holder && h("p", { class: "holder" }, holder),
      table.contest && h("p", { class: "remarks" }, formatText(table)),
    ];
  }

  #lastHandicap() {
    const { table, names } = this.#model;
    const last = table.last_handicap;
    if (!last || !hasSay(this.#model)) return null;
    const handicaps = handicapTexts(last, names).join(" ");
    const accept = () => {
      for (const seat of [0, 1])
        this.#socket.send({
          type: "handicap",
          seat,
          head_start: last.head_start[seat],
          gap_ms: last.gap_ms[seat],
        });
    };
    return h(
      "div",
      { class: "last-handicap" },
      h("p", {}, handicaps ? t("handicap.last", { handicaps }) : t("handicap.last.none")),
      row(button(t("handicap.last.use"), accept, "small")),
    );
  }
}
