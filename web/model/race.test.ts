import { expect, test } from "vitest";
import { STANDARD_RULES } from "../wire/constants";
import { progress } from "./race";

const cards = (count) => Array(count).fill("??");

test.each([
  [{}, 15],
  [{ jokers: true, side_cards: 5 }, 21],
  [{ ranks: 10, side_cards: 5, head_start: -2 }, 16],
  [{ ranks: 10, head_start: 10 }, 13],
])("in Speed with %j, the race starts at %i cards", (options, count) => {
  const seats = [{ hand: cards(5), stock: cards(count - 5) }];
  expect(progress({ rules: { ...STANDARD_RULES, game: "speed", ...options }, seats }, 0)).toBe(0);
});

test("in Spit, half of any deck is half-way", () => {
  const rules = { ...STANDARD_RULES, ranks: 10, jokers: true };
  expect(progress({ rules, seats: [{ piles: [], spit: cards(21) }] }, 0)).toBe(0.5);
});
