import { expect, test } from "vitest";
import english from "../text/en.json";
import { setLanguage } from "../text/text";
import type { Rules } from "../wire/types";
import { describeRules } from "./house-rules";
import { typicalMinutes } from "./lengths";
import { inFull, setupOf, WAYS_OF, withGame } from "./ways";

setLanguage("en", english);

test("each way is known by its name alone", () => {
  const names = (game: Rules["game"]) => WAYS_OF[game].map((way) => describeRules(setupOf(game, way)));
  expect(names("spit")).toEqual(["Standard rules", "No slap", "Jokers wild", "Junior"]);
  expect(names("speed")).toEqual([
    "Standard rules",
    "Twenty cards each",
    "Jokers wild, with twenty-one",
    "Junior",
  ]);
});

test.each<[Partial<Rules>, boolean, string]>([
  [{ jokers: true, slap: false }, false, "Jokers wild · No slap"],
  [{ game: "speed", jokers: true }, false, "Jokers wild"],
  [{ game: "speed", side_cards: 5, target: 25 }, false, "Twenty cards each · First to 25 points"],
  [{ ranks: 10, wrap: false, jokers: true }, true, "Junior · Jokers wild"],
  [
    { game: "speed", ranks: 10 },
    false,
    "Junior · Side piles of ten · 10 and 1 meet · Turning and drawing by hand",
  ],
  [{ side_cards: 5, head_start: 2 }, false, "Standard rules"],
])("%o reads as a way and its extras", (rules, auto, words) => {
  expect(describeRules({ rules: inFull(rules), auto })).toBe(words);
});

test("Junior and jokers stay what they are in the other game", () => {
  for (const [inSpit, inSpeed] of [
    ["junior", "junior"],
    ["jokers", "twenty_one"],
  ] as const) {
    expect(withGame(setupOf("spit", inSpit), "speed")).toEqual(setupOf("speed", inSpeed));
    expect(describeRules(withGame(setupOf("speed", inSpeed), "spit"))).toBe(
      describeRules(setupOf("spit", inSpit)),
    );
  }
  const twenty = setupOf("speed", "twenty");
  expect(withGame(withGame(twenty, "spit"), "speed")).toEqual(twenty);
});

test("Junior's length is a child's, unless a quick computer plays", () => {
  const { rules } = setupOf("spit", "junior");
  expect(typicalMinutes(rules)).toBeGreaterThan(typicalMinutes(inFull({})));
  expect(typicalMinutes(rules, 10)).toBeLessThan(typicalMinutes(inFull({}), 10));
});
