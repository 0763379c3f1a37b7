// The card faces. Ranks are drawn as strokes, so that they look the same on every device.

import { isJoker } from "../model/cards";

/** Each in a box of 36 by 52; the ten is wider. */
const RANKS: Record<string, string> = {
  A: "M1 52 18 0 35 52M8 37H28",
  1: "M9 10 21 0V52",
  2: "M3 13C3 5 9 0 18 0S33 5 33 14C33 27 12 36 3 52H34",
  3: "M4 8C7 3 12 0 18 0C26 0 32 5 32 12S26 24 16 24C27 24 34 29 34 38S27 52 18 52C11 52 5 49 2 43",
  4: "M27 52V0L0 37H36",
  5: "M31 0H8L5 24C9 21 13 19 18 19C28 19 34 26 34 35S27 52 17 52C11 52 5 49 2 44",
  6: "M29 3C26 1 23 0 20 0C9 0 2 11 2 30C2 45 8 52 18 52S34 45 34 36 28 20 19 20C11 20 4 25 2 33",
  7: "M2 0H34C24 14 16 32 13 52",
  8: "M18 24C10 24 4 19 4 12S10 0 18 0 32 5 32 12 26 24 18 24C8 24 2 30 2 38S9 52 18 52 34 46 34 38 28 24 18 24Z",
  9: "M7 49C10 51 13 52 16 52C27 52 34 41 34 22C34 7 28 0 18 0S2 7 2 16 8 32 17 32C25 32 32 27 34 19",
  T: "M-2 7 6 0V52M33 0C24 0 20 10 20 26S24 52 33 52 46 42 46 26 42 0 33 0Z",
  J: "M14 0H30V36C30 46 25 52 16 52C9 52 4 48 2 41",
  Q: "M18 0C6 0 0 10 0 26S6 52 18 52 36 42 36 26 30 0 18 0ZM22 38 38 55",
  K: "M4 0V52M32 0 5 30M15 20 34 52",
};

/** Each in a box of 40 by 40. */
const SUITS: Record<string, string> = {
  S: "M20 0C26 9 38 15 38 24C38 33 26 35 22 28C22 34 24 37 27 40H13C16 37 18 34 18 28C14 35 2 33 2 24C2 15 14 9 20 0Z",
  H: "M20 39C13 29 1 22 1 12C1 0 17-2 20 10C23-2 39 0 39 12C39 22 27 29 20 39Z",
  D: "M20 0Q27 11 36 20Q27 29 20 40Q13 29 4 20Q13 11 20 0Z",
  C: "M14 16A9 9 0 1 1 26 16A9 9 0 1 1 22 28C22 34 24 37 27 40H13C16 37 18 34 18 28A9 9 0 1 1 14 16Z",
};

/** What the court wears, above its suit. */
const HATS: Record<string, string> = {
  K: "M3 20 0 2 11 11 20-2 29 11 40 2 37 20Z",
  Q: "M4 20 1 8Q10 16 12 5Q17 11 20 0Q23 11 28 5Q30 16 39 8L36 20Z",
  J: "M1 20C3 8 14 6 24 9C27 2 34-1 41 0C39 6 35 10 30 12C34 14 37 16 39 20Z",
};

/** A joker in every style: a jester as large as the card, who has no rank to read and is known upside down too. */
const JESTER = {
  motley:
    "M36 66C34 42 38 26 50 14C62 26 66 42 64 66ZM30 96 12 120 33 117 36 133 50 122 64 133 67 117 88 120 70 96Z",
  skin: "M25 66H75V86C75 119 25 119 25 86Z",
  cap: "M24 70C26 50 22 40 12 46C8 16 46 16 50 60C54 16 92 16 88 46C78 40 74 50 76 70Q50 62 24 70Z",
  hat: "M12 44a7 7 0 1 0 .1 0M50 5a7 7 0 1 0 .1 0M88 44a7 7 0 1 0 .1 0",
  grin: "M40 78v3M60 78v3M37 92Q50 106 63 92",
};

/** For each of Junior's numbers, the pips in each row: patterns like those of dice, which a child knows. */
const PIP_ROWS = ["1", "2", "12", "22", "212", "33", "232", "323", "333", "343"];

export type FaceStyle = "plain" | "large" | "twoWay";

/** @param at Left, top and scale. */
function shape(kind: string, d: string, [x, y, scale]: number[]) {
  return `<path class="${kind}" d="${d}" transform="translate(${x} ${y}) scale(${scale})"/>`;
}

function bothWays(half: string) {
  return [half, `<g transform="rotate(180 50 70)">${half}</g>`];
}

/** Seen from both sides, a six and a nine need their foot marked. */
function marked(rank: string) {
  return RANKS[rank] + ("69".includes(rank) ? "M6 64H30" : "");
}

function jokerDrawing() {
  return Object.entries(JESTER).map(([kind, d]) => shape(kind, d, [0, 0, 1]));
}

/** As many pips as the number, as large as they can be between `top` and `bottom`. */
function pips(count: number, suit: string, top: number, bottom: number) {
  const rows = [...PIP_ROWS[count - 1]].map(Number);
  const [across, down] = [Math.min(92 / Math.max(...rows), 60), (bottom - top) / rows.length];
  const size = 0.85 * Math.min(across, down);
  return rows.flatMap((length, row) =>
    Array.from({ length }, (_, index) => {
      const [x, y] = [50 + (index - (length - 1) / 2) * across, top + (row + 0.5) * down];
      return shape("pip", SUITS[suit], [x - size / 2, y - size / 2, size / 40]);
    }),
  );
}

/** It has no suit in its corner, which a child would count with the others. */
function juniorDrawing([rank, suit]: string, style: FaceStyle) {
  const count = "A23456789T".indexOf(rank) + 1;
  const digit = rank.replace("A", "1");
  if (style === "twoWay")
    return [...bothWays(shape("rank", marked(digit), [11, 7, 0.53])), ...pips(count, suit, 44, 96)];
  const scale = style === "large" ? 1.08 : 0.72;
  const number = shape("rank", RANKS[digit], [50 - (rank === "T" ? 22 : 18) * scale, 11, scale]);
  return [number, ...pips(count, suit, 14 + 57 * scale, 136)];
}

function drawing([rank, suit]: string, style: FaceStyle) {
  const ten = rank === "T";
  if (style === "large") {
    return [
      shape("rank", RANKS[rank], ten ? [18, 16, 1.45] : [22, 15, 1.55]),
      shape("pip", SUITS[suit], [36, 106, 0.7]),
    ];
  }
  if (style === "twoWay")
    return bothWays(shape("rank", marked(rank), [13, 12, 0.8]) + shape("pip", SUITS[suit], [61, 11, 0.75]));
  const index = [
    shape("rank", RANKS[rank], [ten ? 13 : 14, 14, 0.92]),
    shape("pip", SUITS[suit], [67, 11, 0.62]),
  ];
  if (!HATS[rank]) return [...index, shape("pip", SUITS[suit], [33, 73, 1.42])];
  return [...index, shape("hat", HATS[rank], [44, 67, 1.05]), shape("pip", SUITS[suit], [44, 90, 1.05])];
}

export function paintFace(element: HTMLElement, card: string, style: FaceStyle, junior: boolean) {
  const face = `${card} ${style} ${junior}`;
  if (element.dataset.face === face) return;
  element.dataset.face = face;
  element.dataset.suit = card[1];
  const parts = isJoker(card) ? jokerDrawing() : (junior ? juniorDrawing : drawing)(card, style);
  element.innerHTML = `<svg viewBox="0 0 100 140" aria-hidden="true">${parts.join("")}</svg>`;
}
