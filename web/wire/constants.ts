// Generated from the Python definitions by `python -m scripts.wire_types`. Don't edit it.

import type { Rules } from "./types";

export const CLOSE_FOR_GOOD = 4000;
export const LONGEST_NAME = 32;
export const MOST_HEAD_START = 10;
export const MOST_REMEMBERED = 16;
export const NOTE_VERSION = 1;
export const DEFAULT_LEVEL = 1;
export const FLIP_COUNTDOWN_MS = 1050;
export const MOST_BREAKS = 2;

export const STANDARD_RULES: Readonly<Rules> = {
  game: "spit",
  piles: 5,
  slap: true,
  alternate_colours: false,
  side_cards: 10,
  target: 0,
  wrap: true,
  play_equal: false,
  stack_equal: false,
  one_pile_finish: false,
  head_start: 0,
  jokers: false,
  ranks: 13,
};

export const OPTIONS_OF = {
  spit: ["piles", "slap", "stack_equal", "one_pile_finish", "jokers", "ranks", "alternate_colours", "wrap", "play_equal", "head_start"],
  speed: ["side_cards", "target", "jokers", "ranks", "alternate_colours", "wrap", "play_equal", "head_start"],
} as const;

export const OPTION_VALUES = {
  game: ["spit", "speed"],
  piles: [4, 5],
  slap: [true, false],
  stack_equal: [true, false],
  one_pile_finish: [true, false],
  jokers: [true, false],
  ranks: [13, 10],
  alternate_colours: [true, false],
  wrap: [true, false],
  play_equal: [true, false],
  head_start: {"min": -10, "max": 10},
  side_cards: [5, 10],
  target: {"min": 0, "max": 500},
} as const;
