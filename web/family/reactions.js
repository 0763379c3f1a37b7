// Fixed reactions. They show in the toolbar, in place of its words, and so never over a card or a control.

/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { hasSeat } from "../model/company.js";
import { settings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { drawing } from "../ui/portrait.js";
import { nameOf, portraitOf } from "./parts.js";

const REACTIONS = /** @type {const} */ (["wave", "applause", "gasp", "laugh", "heart", "cheer"]);
const SHOWN_MS = 3500;
const MOST_SHOWN = 4;
// A little longer than the host's own gap, so that an uneven connection never earns an eager tapper an error.
const REST_MS = 1800;

let restsUntilMs = 0;

/**
 * @param {TableModel} model
 * @param {Send} send
 */
export function reactionButtons(model, send, sent = () => {}) {
  const buttons = REACTIONS.map((reaction) => {
    const label = t(`reaction.${reaction}`);
    function onclick() {
      if (performance.now() < restsUntilMs) return;
      restsUntilMs = performance.now() + REST_MS;
      const { table } = model;
      // On a shared device, whoever has a hand free is the likelier one.
      const member = table.yours.find((id) => table.phase === "playing" && !hasSeat(table, id));
      send({ type: "react", reaction, member });
      group.classList.add("resting");
      setTimeout(() => group.classList.remove("resting"), REST_MS);
      sent();
    }
    const attributes = { type: "button", class: "icon-button", "aria-label": label, title: label, onclick };
    return h("button", attributes, drawing(`reactions/${reaction}`, "gesture"));
  });
  const group = h(
    "div",
    { class: "reactions", role: "group", "aria-label": t("reactions.title") },
    ...buttons,
  );
  return group;
}

/**
 * @param {TableModel} model
 * @param {AbortSignal} signal
 */
export function reactionFeed(model, signal) {
  const feed = h("div", { class: "reaction-feed", role: "log", "aria-label": t("reactions.title") });
  model.subscribe((change) => {
    if (change.type !== "message" || change.message.type !== "reaction" || !settings.reactions) return;
    const { member, reaction } = change.message;
    if (!REACTIONS.includes(reaction)) return;
    const entry = h(
      "p",
      { class: "reaction" },
      portraitOf(model, member),
      drawing(`reactions/${reaction}`, "gesture"),
      h("bdi", {}, nameOf(model, member)),
      h("span", { class: "unseen" }, `: ${t(`reaction.${reaction}`)}`),
    );
    feed.prepend(entry);
    feed.children[MOST_SHOWN]?.remove();
    setTimeout(() => entry.remove(), SHOWN_MS);
  }, signal);
  return feed;
}
