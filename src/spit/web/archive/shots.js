// A replay's frames as the pictures that the table shows, one after another.

/** @import { GameEvent, Rules, View } from "../wire.js" */
/** @import { Frame, Replay } from "./wire.js" */
import { lastMoment, outcomeText } from "../board/outcome.js";
import { HIDDEN } from "../board/places.js";
import { t } from "../text/text.js";

/**
 * @typedef {object} Shot
 * @property {number} frame
 * @property {number} atMs
 * @property {View} view With every card.
 * @property {GameEvent[]} events
 * @property {string} caption
 * @property {boolean} endsRound
 */

/**
 * @param {Replay} replay
 * @param {string[]} names
 */
export function shotsOf({ frames, rules }, names) {
  /** @type {Shot[]} */
  const shots = [];
  for (const [frame, fields] of frames.entries()) {
    const [atMs, noted] = fields;
    const events = /** @type {GameEvent[]} */ (noted);
    const view = viewOf(fields, rules);
    const outcome = outcomeText(events, names, null);
    const before = shots.at(-1)?.view;
    const dealt = events.some((event) => event.type === "deal");
    if (dealt && before)
      shots.push({ frame, atMs, ...lastMoment(before, events), caption: outcome, endsRound: true });
    const caption = dealt ? "" : captionOf(view, noted[0], names);
    shots.push({ frame, atMs, view, events, caption, endsRound: false });
  }
  return shots;
}

/**
 * @param {View} view
 * @param {Frame[1][number] | undefined} first
 * @param {string[]} names
 */
function captionOf(view, first, names) {
  if (view.winner !== null) return t("over.wins", { name: names[view.winner] });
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
  return { rules, phase, round, centre, sides, seats, called, lone_pile, chooser, score, winner };
}

/**
 * The table as its players saw it: both hands, and no face-down card.
 * @param {View} view
 * @returns {View}
 */
export function withoutHiddenCards(view) {
  /** @param {string[]} cards */
  const hide = (cards) => cards.map(() => HIDDEN);
  const seats = view.seats.map((seat) =>
    view.rules.game === "speed" ? { ...seat, stock: hide(seat.stock) } : { ...seat, spit: hide(seat.spit) },
  );
  return { ...view, seats, sides: view.sides.map(hide) };
}
