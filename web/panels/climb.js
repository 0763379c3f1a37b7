// After a win against the computer: the ladder with its ticks, and the next opponent.

/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Profile } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { LEVELS, opponentFace, opponentName, rungOf } from "../model/ladder.js";
import { remember } from "../settings/settings.js";
import { rulesToSend } from "../setup/house-rules.js";
import { rungs } from "../setup/rungs.js";
import { openTable } from "../setup/tables.js";
import { t } from "../text/text.js";
import { fill, h } from "../ui/dom.js";
import { portrait } from "../ui/portrait.js";

/**
 * The rung whose opponent this screen's player has just beaten, or 0. A set deal is no part of the ladder.
 * @param {TableModel} model
 */
export function rungBeaten({ table, view, you }) {
  const level = you !== null && view.winner === you && table.players[1 - you]?.level;
  return level && !table.challenge && !table.daily ? rungOf(level) : 0;
}

/**
 * The ladder, whose ticks come once the archive has told them.
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
export function ladderSoFar(model, socket) {
  const { table, view, seats } = model;
  const rung = rungBeaten(model);
  const key = socket.keyOf(table.players[seats[0]]?.member ?? "");
  if (!rung || !key || !table.result?.game || !table.result.saved) return null;
  const element = h("div", { class: "climb" }, rungs([], rung));
  /** @param {Profile} profile */
  function show(profile) {
    const { beaten } = profile[view.rules.game];
    const isTop = beaten.length === LEVELS.length && rung === LEVELS.length;
    const remark = isTop ? t("ladder.complete") : !beaten.includes(rung) && t("ladder.noTick");
    fill(element, rungs(beaten, rung), remark && h("p", { class: "remarks" }, remark));
  }
  ask("/api/me", { key }).then(show, () => element.remove());
  return element;
}

/**
 * @param {TableModel} model
 * @param {string} look
 */
export function nextOpponentButton(model, look) {
  const level = rungBeaten(model) + 1;
  if (level === 1 || !LEVELS.includes(level)) return null;
  const { rules, auto } = model.table.next_rules ?? { rules: model.view.rules, auto: model.table.auto };
  const content = [portrait(opponentFace(level)), t("ladder.next", { name: opponentName(level) })];
  const pressed = h(
    "button",
    { type: "button", class: `button with-face ${look}`, onclick: climb },
    ...content,
  );
  async function climb() {
    // A double tap must not make two tables.
    pressed.disabled = true;
    remember({ matchMe: false, level });
    await openTable({ opponent: "computer", level, rules: rulesToSend(rules), auto });
    pressed.disabled = false;
  }
  return pressed;
}
