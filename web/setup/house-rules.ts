// House rules in plain words, and as a host takes them.

import { dotted, t } from "../text/text";
import { STANDARD_RULES } from "../wire/constants";
import type { Rules } from "../wire/types";
import { extrasOf, type Setup, wayOf } from "./ways";

/** Empty for the standard way. */
export function wayName(rules: Rules) {
  const way = wayOf(rules);
  return way === "standard" ? "" : t(`way.${way}`);
}

/** Each difference between a set-up and its way, in a few words. */
export function describeExtras({ rules, auto }: Setup) {
  return extrasOf({ rules, auto }).map((name) => {
    const isStandard = name === "auto" ? !auto : rules[name] === STANDARD_RULES[name];
    if (isStandard) return t(`changed.${name}.back`);
    return t(`changed.${name}`, { count: name === "auto" ? 0 : Number(rules[name]) });
  });
}

/** The name of a set-up's way, and its extras. None for the standard rules. */
export function changedRules(setup: Setup) {
  return [wayName(setup.rules), ...describeExtras(setup)].filter(Boolean);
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
  return [t(`game.${rules.game}`), ...changedRules({ rules, auto }), evened].filter(Boolean);
}
