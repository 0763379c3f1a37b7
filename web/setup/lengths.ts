import { STANDARD_RULES } from "../wire/constants";
import type { Rules } from "../wire/types";

/**
 * The median game between two level-5 players: by the standard rules (`game`), and with each variant
 * alone. `python -m benchmarks.variants` writes these.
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
  },
  speed: {
    game: 42,
    side_cards: 55,
    target: 721,
    alternate_colours: 60,
    wrap: 47,
    play_equal: 35,
  },
};
/**
 * What a game against the computer at each level takes, as a share of that, for a player who is its match.
 */
const BY_LEVEL: Record<string, number[]> = {
  spit: [1.98, 1.58, 1.26, 1.02, 0.83, 0.69, 0.58, 0.5, 0.41, 0.35],
  speed: [2.14, 1.7, 1.36, 1.1, 0.9, 0.73, 0.61, 0.51, 0.43, 0.37],
};
const MEASURED_TARGET = 25;

/**
 * About how long a game takes. Variants are taken to stretch it independently.
 * @param level The computer's, if it plays.
 */
export function typicalMinutes(rules: Rules, level?: number | null) {
  const { game: standard, target, ...variants } = SECONDS[rules.game];
  let seconds = target ? Math.max(standard, (target * rules.target) / MEASURED_TARGET) : standard;
  for (const [name, alone] of Object.entries(variants)) {
    const option = name as keyof Rules;
    if (rules[option] !== STANDARD_RULES[option]) seconds *= alone / standard;
  }
  if (level) seconds *= BY_LEVEL[rules.game][Math.round(level) - 1] ?? 1;
  return Math.max(1, Math.round(seconds / 60));
}
