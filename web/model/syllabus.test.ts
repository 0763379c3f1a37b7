import { expect, test } from "vitest";
import { STANDARD_RULES } from "../wire/constants";
import { ranksOn } from "./predict";
import { topicOf } from "./syllabus";

const rules = { ...STANDARD_RULES, game: "speed" };

test.each([
  ["7H", {}, "68"],
  ["AS", {}, "K2"],
  ["KD", {}, "QA"],
  ["AS", { wrap: false }, "2"],
  ["TC", { play_equal: true }, "9TJ"],
  ["7H", { alternate_colours: true }, "68"],
  ["TC", { ranks: 10 }, "9A"],
  ["AS", { ranks: 10 }, "T2"],
  ["TC", { ranks: 10, wrap: false }, "9"],
  ["XR", { jokers: true }, ""],
])("%s with %j takes %s", (top, options, ranks) => {
  expect(ranksOn(top, { ...rules, ...options }).join("")).toBe(ranks);
});

test("only a play between an ace and a king goes round the corner", () => {
  const view = { rules, centre: [["KH"], ["2C"]], seats: [{ hand: ["AS", "QS"] }] };
  const topics = ["play 0 0", "play 0 1", "play 1 0", "draw"].map((move) => topicOf(view, 0, move));
  expect(topics).toEqual(["corner", "play", "play", "draw"]);
});

test("with ten ranks the corner lies between ace and ten, and a joker is a topic of its own", () => {
  const view = {
    rules: { ...rules, ranks: 10 },
    centre: [["TH"], ["XB"]],
    seats: [{ hand: ["AS", "9S", "XR"] }],
  };
  const topics = ["play 0 0", "play 1 0", "play 2 0", "play 0 1"].map((move) => topicOf(view, 0, move));
  expect(topics).toEqual(["corner", "play", "joker", "joker"]);
});
