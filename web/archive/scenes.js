// A replay's frames as the pictures that the table shows, one after another.

/** @import { Choice, Frame, GameEvent, Replay, Rules, View } from "../wire/types.js" */
import { HIDDEN, isSpit } from "../model/cards.js";
import { howItEnded } from "../model/ending.js";
import { lastMoment, outcomeText } from "../model/outcome.js";
import { t } from "../text/text.js";

/**
 * @typedef {object} Scene
 * @property {number} frame
 * @property {number} atMs
 * @property {View} view With every card.
 * @property {GameEvent[]} events
 * @property {string} caption
 * @property {boolean} endsRound
 * @property {{seat: number, choice: Choice}} [costly] A choice that was made next, and had a better move.
 */

/**
 * @param {Replay} replay
 * @param {string[]} names
 */
export function scenesOf({ frames, rules, result, coaching }, names) {
  const choices = coaching.choices.flatMap((own, seat) => own.map((choice) => ({ seat, choice })));
  /** @type {Scene[]} */
  const scenes = [];
  for (const [frame, fields] of frames.entries()) {
    const [atMs, noted] = fields;
    const events = /** @type {GameEvent[]} */ (noted);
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

/**
 * @param {Replay["result"]} result
 * @param {string[]} names
 */
function lastCaption(result, names) {
  const winner = t("over.wins", { name: names[result.winner] });
  // A win by the last card needs no more words, since the table shows it.
  return result.by === "cards" && !result.points ? winner : `${winner} ${howItEnded(result, names)}`;
}

/**
 * @param {View} view
 * @param {Frame[1][number] | undefined} first
 * @param {string[]} names
 */
function captionOf(view, first, names) {
  if (first?.type === "beaten") return t("replay.beaten", { name: names[first.seat] });
  if (view.phase !== "slap") return "";
  return view.chooser === null
    ? t("prompt.slapRace")
    : t("prompt.otherChooses", { name: names[view.chooser] });
}

/**
 * @param {Frame} frame
 * @param {Rules} rules
 * @returns {View}
 */
function viewOf([, , cards, phase, round, called, lone_pile, chooser, score, winner], rules) {
  const lists = cards.split("|").map((list) => /** @type {string[]} */ (list.match(/../g) ?? []));
  const next = () => lists.shift() ?? [];
  const speed = rules.game === "speed";
  const centre = [next(), next()];
  const sides = speed ? [next(), next()] : [];
  /** @returns {any} */
  const seat = () =>
    speed
      ? { stock: next(), hand: next().map((card) => (card === "--" ? null : card)) }
      : { spit: next(), piles: Array.from({ length: rules.piles }, () => ({ down: next(), up: next() })) };
  const seats = [seat(), seat()];
  return /** @type {View} */ ({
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
  });
}

/**
 * The table as its players saw it: both hands, and no face-down card.
 * @param {View} view
 * @returns {View}
 */
export function withoutHiddenCards(view) {
  /** @param {string[]} cards */
  const hide = (cards) => cards.map(() => HIDDEN);
  if (isSpit(view)) return { ...view, seats: view.seats.map((seat) => ({ ...seat, spit: hide(seat.spit) })) };
  const seats = view.seats.map((seat) => ({ ...seat, stock: hide(seat.stock) }));
  return { ...view, seats, sides: view.sides.map(hide) };
}
