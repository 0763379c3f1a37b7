// A finished game in words: who played it, and by which rules.

/** @import { Rules } from "../wire/types.js" */
import { playerName } from "../model/names.js";
import { changedRules } from "../setup/house-rules.js";
import { t } from "../text/text.js";

/**
 * A name in a list of people from many games, where a seat's number would mean nothing.
 * @param {{name: string, level?: number | null}} person
 */
export function listedName({ name, level = null }) {
  return name || level ? playerName({ name, level }, 0) : t("profile.nameless");
}

/**
 * The game, and each way in which it differed from a standard one.
 * @param {{rules: Rules, auto: boolean, handicap?: boolean}} game
 */
export function termsOf({ rules, auto, handicap }) {
  const terms = [t(`game.${rules.game}`), ...changedRules(rules)];
  if (rules.head_start) terms.push(t("handicap.headStart.short", { count: Math.abs(rules.head_start) }));
  else if (handicap) terms.push(t("handicap.title"));
  if (auto) terms.push(t("changed.auto"));
  return terms;
}
