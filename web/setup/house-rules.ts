// House rules in plain words, and as a host takes them.

import { dotted, t } from "../text/text";
import { OPTIONS_OF, STANDARD_RULES } from "../wire/constants";
import type { Rules } from "../wire/types";

export type Setup = { rules: Rules; auto: boolean };

/** A game's options, but for the head start, which is a handicap. */
export function optionsOf(game: Rules["game"]) {
  return OPTIONS_OF[game].filter((name) => name !== "head_start");
}

/** The ways in which a set-up differs from the standard one, each in a few words. */
export function changedRules({ rules, auto }: Setup) {
  const changed = optionsOf(rules.game).filter((name) => rules[name] !== STANDARD_RULES[name]);
  const words = changed.map((name) => t(`changed.${name}`, { count: Number(rules[name]) }));
  return auto ? [...words, t("changed.auto")] : words;
}

/** The same as one line. */
export function describeRules(setup: Setup) {
  return dotted(...changedRules(setup)) || t("options.standard");
}

/** With no option that this version doesn't know, and no head start. */
export function rulesToSend(rules: Rules): Partial<Rules> {
  return Object.fromEntries(
    Object.entries(rules).filter(([name]) => name in STANDARD_RULES && name !== "head_start"),
  );
}

/** A finished game, and each way in which it differed from a standard one. */
export function termsOf({ rules, auto, handicap }: Setup & { handicap?: boolean }) {
  const headStart = rules.head_start && t("handicap.headStart.short", { count: Math.abs(rules.head_start) });
  const evened = headStart || (handicap && t("handicap.title"));
  const terms = [t(`game.${rules.game}`), ...changedRules({ rules, auto: false }), evened];
  return [...terms, auto && t("changed.auto")].filter(Boolean);
}
