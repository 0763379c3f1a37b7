// What the table says to a seat: what is going on, and what to do about it.

/** @import { Hand } from "./hand.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Store } from "./store.js" */
import { outcomeText } from "../board/outcome.js";
import { t } from "../text/text.js";

/** @typedef {[text: string, tone: "quiet" | "news" | "act" | "loud" | "warn"]} Prompt */

/**
 * @param {Store} store
 * @param {Stage} stage
 * @param {Hand | undefined} hand Undefined for a spectator.
 * @returns {Prompt}
 */
export function promptFor(store, stage, hand) {
  const { view, names } = store;
  const seat = hand?.seat ?? null;
  if (stage.outcome) return [outcomeText(stage.outcome.events, names, seat), "news"];
  if (view.winner !== null) return [winnerText(store, seat), "loud"];
  if (store.paused || store.line !== "online") return ["", "quiet"];
  if (store.table.stall) return [stallText(store), store.table.stall.seat === seat ? "loud" : "news"];
  if (stage.beat) return [`${stage.beat}`, "loud"];
  if (view.phase === "slap") return slapPrompt(store, seat);
  const trouble = lineTrouble(store);
  if (!hand) return trouble ? [trouble, "warn"] : [t("prompt.watching"), "quiet"];

  const other = { name: names[1 - hand.seat] };
  const legal = store.state.legal[hand.seat];
  if (view.called[hand.seat]) return [t("prompt.waitingFor", other), "news"];
  if (view.phase === "ready") {
    return [view.called[1 - hand.seat] ? t("prompt.otherReady", other) : t("prompt.ready"), "act"];
  }
  if (legal.includes("spit 0")) return [t("prompt.lonePile"), "act"];
  if (legal.includes("spit")) return [t("prompt.stuck"), "act"];
  if (hand.resting === "fumble") return [t("prompt.fumble"), "warn"];
  if (hand.shifting) return [t("prompt.shifting"), "news"];
  if (trouble) return [trouble, "warn"];
  if (view.centre.some((pile) => pile.length === 0)) return [t("prompt.onePile"), "quiet"];
  const { play_equal, alternate_colours } = view.rules;
  const rule = t(play_equal ? "prompt.playEqual" : "prompt.play");
  return [alternate_colours ? t("prompt.alternate", { rule }) : rule, "quiet"];
}

/**
 * @param {Store} store
 * @param {number | null} seat
 */
export function winnerText({ view, names }, seat) {
  const winner = view.winner ?? 0;
  return winner === seat ? t("over.youWin") : t("over.wins", { name: names[winner] });
}

/**
 * @param {Store} store
 * @param {number | null} seat
 * @returns {Prompt}
 */
function slapPrompt({ view, names }, seat) {
  if (view.chooser === null)
    return seat === null ? [t("prompt.slapRace"), "news"] : [t("prompt.slap"), "loud"];
  if (view.chooser === seat) return [t("prompt.choose"), "act"];
  return [t("prompt.otherChooses", { name: names[view.chooser] }), "news"];
}

/**
 * The clock of a stranger who holds the game up; empty if there is none.
 * @param {Store} store
 */
export function stallText(store) {
  const { stall } = store.table;
  if (!stall) return "";
  const seconds = Math.ceil(store.remainingMs(stall.forfeit_in_ms) / 1000);
  const mustCall = store.state.legal[stall.seat].includes("spit");
  return t(stall.seat !== store.you ? "stall.other" : mustCall ? "stall.call" : "stall.move", {
    name: store.names[stall.seat],
    seconds,
  });
}

/**
 * In words, a line that can't be evened; empty if both can.
 * @param {Store} store
 */
export function lineTrouble({ pulse, names, you, table }) {
  const seat = pulse?.lines.findIndex((line) => line !== "good") ?? -1;
  if (!pulse || seat < 0 || table.opponent === "here") return "";
  return t(`line.${pulse.lines[seat]}.${seat === you ? "you" : "other"}`, { name: names[seat] });
}
