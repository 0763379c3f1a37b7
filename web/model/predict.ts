// Just enough of the rules to show a player's own move before the server confirms it.
// tests/fixtures/prediction-cases.json runs through both this file and the engine.

import type { Rules, View } from "../wire/types";
import { faceAt, HIDDEN, isJoker, isRed, isSpit, pilesOf, ranksOf } from "./cards";

export function fits(card: string, top: string | undefined, rules: Rules) {
  if (!top) return false;
  if (isJoker(card) || isJoker(top)) return true;
  if (rules.alternate_colours && isRed(card) === isRed(top)) return false;
  const ranks = ranksOf(rules);
  const step = Math.abs(ranks.indexOf(card[0]) - ranks.indexOf(top[0]));
  return step === 1 || (step === ranks.length - 1 && rules.wrap) || (step === 0 && rules.play_equal);
}

/** The ranks that fit on a card, the lower before the higher. A joker takes all, so none is named. */
export function ranksOn(top: string, rules: Rules) {
  if (isJoker(top)) return [];
  const ranks = ranksOf(rules);
  const near = [-1, 0, 1].map((step) => ranks.at((ranks.indexOf(top[0]) + step) % ranks.length) ?? "");
  return near.filter((rank) => fits(rank + (isRed(top) ? "S" : "H"), top, rules));
}

export function parseMove(move: string) {
  const [kind, first, second] = move.split(" ");
  return { kind, source: Number(first), target: Number(second) };
}

/** Whether a play, turn, shift or draw is legal. Only the server knows about calls and slaps. */
export function canMove(view: View, seat: number, move: string) {
  if (view.phase !== "play") return false;
  const { kind, source, target } = parseMove(move);
  const card = faceAt(view, seat, source);
  if (kind === "play") return card !== undefined && fits(card, view.centre[target].at(-1), view.rules);
  if (!isSpit(view)) {
    const { hand, stock } = view.seats[seat];
    return kind === "draw" && stock.length > 0 && hand.includes(null);
  }
  const { piles } = view.seats[seat];
  if (kind === "turn") return piles[source]?.up.length === 0 && piles[source].down.length > 0;
  if (kind !== "shift" || !card || source === target || !piles[target]) return false;
  const { down, up } = piles[target];
  return up.length ? view.rules.stack_equal && up.at(-1)?.[0] === card[0] : down.length === 0;
}

/** The view after a move. A card that is turned or drawn stays hidden, until the host names it. */
export function moveCards(before: View, seat: number, move: string): View {
  const { kind, source, target } = parseMove(move);
  const view: View = JSON.parse(JSON.stringify(before));
  if (kind === "play") view.centre[target].push(faceAt(before, seat, source) ?? HIDDEN);
  if (isSpit(view)) {
    const { piles } = view.seats[seat];
    if (kind === "play") piles[source].up.pop();
    if (kind === "shift") piles[target].up.push(piles[source].up.pop() ?? HIDDEN);
    if (kind === "turn") {
      piles[source].down.pop();
      piles[source].up.push(HIDDEN);
    }
  } else {
    const { hand, stock } = view.seats[seat];
    if (kind === "play") hand[source] = null;
    if (kind === "draw") {
      stock.pop();
      hand[hand.indexOf(null)] = HIDDEN;
    }
  }
  return view;
}

/** The shifts that can be made from a pile, those onto an equal card first, as they use up no space. */
export function shiftsFrom(view: View, seat: number, source: number) {
  const piles = pilesOf(view, seat);
  return [...piles.keys()]
    .sort((a, b) => piles[b].up.length - piles[a].up.length)
    .map((target) => `shift ${source} ${target}`)
    .filter((move) => canMove(view, seat, move));
}

/**
 * What one tap on a pile or hand slot means: play, else turn, else shift off a face-down card.
 * @param preferred The centre pile to play on when both fit.
 */
export function obviousMove(view: View, seat: number, source: number, preferred: number = 0) {
  const pile = pilesOf(view, seat)[source];
  const shifts = pile?.down.length && pile.up.length === 1 ? shiftsFrom(view, seat, source) : [];
  const moves = [
    `play ${source} ${preferred}`,
    `play ${source} ${1 - preferred}`,
    `turn ${source}`,
    ...shifts,
  ];
  return moves.find((move) => canMove(view, seat, move));
}
