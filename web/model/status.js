// How a table stands, in the words that its prompts and its panels share.

/** @import { TableModel } from "./table-model.js" */
import { t } from "../text/text.js";

/**
 * @param {TableModel} model
 * @param {number | null} seat
 */
export function winnerText({ view, names, table, seats }, seat) {
  const winner = view.winner ?? 0;
  // With others at this device who have no seat, "you" could be anyone.
  return winner === seat && table.yours.length <= seats.length
    ? t("over.youWin")
    : t("over.wins", { name: names[winner] });
}

/**
 * The clock of a stranger who holds the game up; empty if there is none.
 * @param {TableModel} model
 */
export function stallText(model) {
  const { stall } = model.table;
  if (!stall) return "";
  const seconds = Math.ceil(model.remainingMs(stall.forfeit_in_ms) / 1000);
  const mustCall = model.state.legal[stall.seat].includes("spit");
  const values = { name: model.names[stall.seat], seconds };
  const isOwn = stall.seat === model.you;
  if (model.table.phase === "setup") return t(isOwn ? "stall.setup.you" : "stall.setup.other", values);
  return t(isOwn ? (mustCall ? "stall.call" : "stall.move") : "stall.other", values);
}

/**
 * Says whose latency is too high or too unsteady to be evened; empty if neither is.
 * @param {TableModel} model
 */
export function latencyWarning({ pulse, names, you, seats }) {
  const seat = pulse?.lines.findIndex((line) => line !== "good") ?? -1;
  if (!pulse || seat < 0 || seats.length === 2) return "";
  return t(`latency.${pulse.lines[seat]}.${seat === you ? "you" : "other"}`, { name: names[seat] });
}
