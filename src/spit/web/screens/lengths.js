/** @import { Rules } from "../wire.js" */
import { STANDARD_RULES } from "../settings.js";

/**
 * The median game between two level-5 players: by the standard rules (`game`), and with each variant
 * alone. `python -m benchmarks.variants` writes these.
 * @type {Record<string, Record<string, number>>}
 */
const SECONDS = {};
const MEASURED_TARGET = 25;

/**
 * About how long a game takes. Variants are taken to stretch it independently.
 * @param {Rules} rules
 */
export function usualMinutes(rules) {
  const { game: standard, target, ...variants } = SECONDS[rules.game];
  let seconds = target ? Math.max(standard, (target * rules.target) / MEASURED_TARGET) : standard;
  for (const [name, alone] of Object.entries(variants)) {
    const option = /** @type {keyof Rules} */ (name);
    if (rules[option] !== STANDARD_RULES[option]) seconds *= alone / standard;
  }
  return Math.max(1, Math.round(seconds / 60));
}
