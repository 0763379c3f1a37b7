// A replay's frames as the pictures that the table shows, one after another.

import { HIDDEN, isSpit } from "../../model/cards";
import { howItEnded } from "../../model/ending";
import { lastMoment, outcomeText } from "../../model/outcome";
import { t } from "../../text/text";
import type { Choice, Frame, GameEvent, Replay, Rules, View } from "../../wire/types";

export interface Scene {
  frame: number;
  atMs: number;
  /** With every card. */
  view: View;
  events: GameEvent[];
  caption: string;
  endsRound: boolean;
  /** A choice that was made next, and had a better move. */
  costly?: { seat: number; choice: Choice };
}

export function scenesOf({ frames, rules, result, coaching }: Replay, names: string[]) {
  const choices = coaching.choices.flatMap((own, seat) => own.map((choice) => ({ seat, choice })));
  const scenes: Scene[] = [];
  for (const [frame, fields] of frames.entries()) {
    const [atMs, noted] = fields;
    const events = noted as GameEvent[];
    const view = viewOf(fields, rules);
    const outcome = outcomeText(events, names, null);
    const last = lastMoment(view, events);
    if (last) scenes.push({ frame, atMs, ...last, caption: outcome, endsRound: true });
    const playing = last ? "" : captionOf(view, noted[0], names);
    const caption = view.winner === null ? playing : lastCaption(result, names);
    const costly = choices.find(({ choice }) => choice.frame === frame);
    scenes.push({ frame, atMs, view, events, caption, endsRound: false, costly });
  }
  return scenes;
}

function lastCaption(result: Replay["result"], names: string[]) {
  const winner = t("over.wins", { name: names[result.winner] });
  // A win by the last card needs no more words, since the table shows it.
  return result.by === "cards" && !result.points ? winner : `${winner} ${howItEnded(result, names)}`;
}

function captionOf(view: View, first: Frame[1][number] | undefined, names: string[]) {
  if (first?.type === "beaten") return t("replay.beaten", { name: names[first.seat] });
  if (view.phase !== "slap") return "";
  return view.chooser === null
    ? t("prompt.slapRace")
    : t("prompt.otherChooses", { name: names[view.chooser] });
}

function viewOf(
  [, , cards, phase, round, called, lone_pile, chooser, score, winner]: Frame,
  rules: Rules,
): View {
  const lists = cards.split("|").map((list) => list.match(/../g) ?? ([] as string[]));
  const next = () => lists.shift() ?? [];
  const speed = rules.game === "speed";
  const centre = [next(), next()];
  const sides = speed ? [next(), next()] : [];
  const seat = () =>
    speed
      ? { stock: next(), hand: next().map((card) => (card === "--" ? null : card)) }
      : { spit: next(), piles: Array.from({ length: rules.piles }, () => ({ down: next(), up: next() })) };
  const seats = [seat(), seat()];
  return {
    rules,
    phase,
    round,
    centre,
    sides,
    seats,
    called,
    lone_pile,
    chooser,
    score,
    winner,
  } as View;
}

/** The table as its players saw it: both hands, and no face-down card. */
export function withoutHiddenCards(view: View): View {
  const hide = (cards: string[]) => cards.map(() => HIDDEN);
  if (isSpit(view)) return { ...view, seats: view.seats.map((seat) => ({ ...seat, spit: hide(seat.spit) })) };
  const seats = view.seats.map((seat) => ({ ...seat, stock: hide(seat.stock) }));
  return { ...view, seats, sides: view.sides.map(hide) };
}
