import { isJunior } from "../model/cards";
import { STANDARD_RULES } from "../wire/constants";
import type { Rules } from "../wire/types";
import { setupOf } from "./ways";

/**
 * The median game between two level-5 players: by the standard rules (`game`), and with each variant
 * alone. For `junior`, between two children. `python -m benchmarks.variants` writes these.
 */
const SECONDS: Record<string, Record<string, number>> = {
  spit: {
    game: 286,
    piles: 528,
    slap: 254,
    stack_equal: 352,
    one_pile_finish: 540,
    alternate_colours: 229,
    wrap: 275,
    play_equal: 291,
    jokers: 387,
    junior: 433,
  },
  speed: {
    game: 42,
    side_cards: 55,
    target: 721,
    alternate_colours: 60,
    wrap: 47,
    play_equal: 35,
    jokers: 43,
    junior: 133,
  },
};
/**
 * What a game against the computer at each level takes, as a share of that, for a player who is its match.
 */
const BY_LEVEL: Record<string, number[]> = {
  spit: [1.98, 1.58, 1.26, 1.02, 0.83, 0.69, 0.58, 0.5, 0.41, 0.35],
  spit_junior: [1.1, 0.78, 0.57, 0.42, 0.3, 0.23, 0.18, 0.14, 0.12, 0.09],
  speed: [2.14, 1.7, 1.36, 1.1, 0.9, 0.73, 0.61, 0.51, 0.43, 0.37],
  speed_junior: [1.14, 0.81, 0.59, 0.43, 0.32, 0.24, 0.18, 0.14, 0.11, 0.09],
};
const MEASURED_TARGET = 25;

/**
 * About how long a game takes. Variants are taken to stretch it independently.
 * @param level The computer's, if it plays.
 */
export function typicalMinutes(rules: Rules, level?: number | null) {
  const { game: standard, junior, target, ...variants } = SECONDS[rules.game];
  const measured = isJunior(rules) ? setupOf(rules.game, "junior").rules : STANDARD_RULES;
  let seconds = isJunior(rules) ? junior : standard;
  if (target) seconds *= Math.max(1, (target * rules.target) / MEASURED_TARGET / standard);
  for (const [name, alone] of Object.entries(variants)) {
    const isOn = (one: Rules) => Number(one[name as keyof Rules] !== STANDARD_RULES[name as keyof Rules]);
    seconds *= (alone / standard) ** (isOn(rules) - isOn(measured));
  }
  const byLevel = BY_LEVEL[isJunior(rules) ? `${rules.game}_junior` : rules.game];
  if (level) seconds *= byLevel[Math.round(level) - 1] ?? 1;
  return Math.max(1, Math.round(seconds / 60));
}
