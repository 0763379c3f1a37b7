// The page's prediction and the engine agree, on one file of cases and through random games.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { canMove, moveCards } from "./predict";

const printed = execFileSync("python", ["-m", "tests.support.predictions"], { maxBuffer: 2 ** 26 });
const { cases, random } = JSON.parse(printed.toString());

const PILES = [0, 1, 2, 3, 4];
const MOVES = [
  "draw",
  ...PILES.flatMap((from) => [
    `turn ${from}`,
    `play ${from} 0`,
    `play ${from} 1`,
    ...PILES.map((to) => `shift ${from} ${to}`),
  ]),
];

const cardsOf = ({ seats, centre }) => JSON.stringify([seats, centre]);

function expectAgreement({ view, after }) {
  const allowed = MOVES.filter((move) => canMove(view, 0, move));
  expect(allowed.sort()).toEqual(Object.keys(after).sort());
  for (const move of allowed.filter((move) => after[move].round === view.round)) {
    // A turned or drawn card keeps its secret until the host answers.
    const known = cardsOf(after[move]).replace(/"\w[SHDCRB]"/g, (card) =>
      cardsOf(view).includes(card) ? card : '"??"',
    );
    expect(cardsOf(moveCards(view, 0, move)), move).toBe(known);
  }
  return allowed;
}

test.each(cases)("$name", (position) => {
  expect(expectAgreement(position)).toEqual(position.legal.sort());
});

test("they agree all through random games", () => {
  const kinds = random.flatMap(expectAgreement).map((move) => move.split(" ")[0]);
  expect(new Set(kinds)).toEqual(new Set(["play", "turn", "shift", "draw"]));
});
