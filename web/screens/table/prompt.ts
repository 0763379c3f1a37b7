// What the table says to a seat: what is going on, and what to do about it.

import type { Nudges } from "../../input/nudges";
import type { SeatInput } from "../../input/seat-input";
import { cornerText, isJoker, isSpit } from "../../model/cards";
import { outcomeText } from "../../model/outcome";
import { lastCards, stakesText } from "../../model/race";
import { latencyWarning, stallText, winnerText } from "../../model/status";
import { topicOf } from "../../model/syllabus";
import type { TableModel } from "../../model/table-model";
import { t } from "../../text/text";
import type { View } from "../../wire/types";
import type { Pacer } from "./pacer";

export type Prompt = [text: string, tone: "quiet" | "news" | "act" | "loud" | "warn"];

/** @param input Undefined for a spectator. */
export function promptFor(
  model: TableModel,
  pacer: Pacer,
  input: SeatInput | undefined,
  nudges: Nudges | undefined,
): Prompt {
  const { view, names } = model;
  const seat = input?.seat ?? null;
  if (pacer.outcome.value) return [outcomeText(pacer.outcome.value.events, names, seat), "news"];
  if (view.winner !== null) return [winnerText(model, seat), "loud"];
  if (model.paused || model.connection !== "online") return ["", "quiet"];
  if (model.table.stall) return [stallText(model), model.table.stall.seat === seat ? "loud" : "news"];
  if (model.awaited >= 0) return [t("latency.awaited", { name: names[model.awaited] }), "warn"];
  if (pacer.beat.value) return ["", "quiet"];
  if (nudges?.brokeSlapOff.value) return [t("prompt.slapBrokenOff"), "warn"];
  if (view.phase === "slap") return slapPrompt(model, seat);
  const trouble = latencyWarning(model);
  const isBetweenRounds = view.phase === "ready" && view.round > 1 && view.rules.game === "spit";
  if (isBetweenRounds && model.table.tutorial) return ["", "quiet"];
  if (isBetweenRounds && seat === null) return [stakesText(view, names, seat), "news"];
  if (!input) return trouble ? [trouble, "warn"] : [t("prompt.watching"), "quiet"];

  const call = t(`call.${view.rules.game}`);
  const other = { name: names[1 - input.seat], call };
  const legal = model.state.legal[input.seat];
  if (view.called[input.seat]) return [t("prompt.waitingFor", other), "news"];
  if (isBetweenRounds) return [t("race.next", { stakes: stakesText(view, names, seat) }), "act"];
  if (view.phase === "ready") {
    return [view.called[1 - input.seat] ? t("prompt.otherReady", other) : t("prompt.ready", { call }), "act"];
  }
  if (legal.includes("spit 0")) return [t("prompt.lonePile"), "act"];
  if (legal.includes("spit")) return [t("prompt.stuck", { call }), "act"];
  if (input.resting.value === "fumble") return [t("prompt.fumble"), "warn"];
  if (input.shifting.value) return [t("prompt.shifting"), "news"];
  const need = nudges?.need.value ?? "play";
  // A lesson's partner never moves, so nobody is told to wait for it.
  const isTold = need !== "play" && !(need === "wait" && model.table.tutorial);
  if (isTold) return [t(`need.${need}`, other), need === "wait" ? "news" : "act"];
  if (trouble) return [trouble, "warn"];
  if (view.centre.some((pile) => isJoker(pile.at(-1)))) return [t("prompt.onJoker"), "news"];
  const hint = nudges?.hint.value;
  if (hint && topicOf(view, input.seat, hint.move) === "joker") return [t("prompt.joker"), "news"];
  // A hint's arrow crosses the prompt, which then needs a ground of its own.
  const tone = hint ? "news" : "quiet";
  const lesson = nudges && lessonFor(view, input.seat, nudges);
  if (lesson) return [lesson, "news"];
  if (view.centre.some((pile) => pile.length === 0)) return [t("prompt.onePile"), tone];
  const { play_equal, alternate_colours } = view.rules;
  const rule = t(play_equal ? "prompt.playEqual" : "prompt.play");
  return [alternate_colours ? t("prompt.alternate", { rule }) : rule, tone];
}

/** What a first game says beside its pointers. The slap is over too soon to be explained when it comes. */
function lessonFor(view: View, seat: number, { taught, teacher }: Nudges) {
  const toLearn = teacher.toLearn.value;
  if (!toLearn) return "";
  if (taught.value) return topicOf(view, seat, taught.value) === "corner" ? cornerText(view.rules) : "";
  const isSlapNear = isSpit(view) && view.rules.slap && [0, 1].some((one) => lastCards(view, one));
  if (isSlapNear && toLearn.slap > 0) return t("first.slap");
  return toLearn.play === 0 && view.round === 1 ? t("first.race") : "";
}

function slapPrompt({ view, names }: TableModel, seat: number | null): Prompt {
  if (view.chooser === null)
    return seat === null ? [t("prompt.slapRace"), "news"] : [t("prompt.slap"), "loud"];
  if (view.chooser === seat) return [t("prompt.choose"), "act"];
  return [t("prompt.otherChooses", { name: names[view.chooser] }), "news"];
}
