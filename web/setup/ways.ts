// The named ways to play. A host knows only the options, so a game's name follows from those.

import { isJunior } from "../model/cards";
import { OPTIONS_OF, STANDARD_RULES } from "../wire/constants";
import type { Rules } from "../wire/types";

export type Setup = { rules: Rules; auto: boolean };
export type Way = keyof typeof WAYS;
type Game = Rules["game"];

const WAYS = {
  standard: {},
  no_slap: { slap: false },
  twenty: { side_cards: 5 },
  jokers: { jokers: true },
  twenty_one: { jokers: true, side_cards: 5 },
  junior: { ranks: 10, wrap: false, side_cards: 5 },
} satisfies Record<string, Partial<Rules>>;

/** Of two ways that both fit a game's rules, the later names it. */
export const WAYS_OF: Record<Game, Way[]> = {
  spit: ["standard", "no_slap", "jokers", "junior"],
  speed: ["standard", "twenty", "twenty_one", "junior"],
};

/** A game's options, but for the head start, which is a handicap. */
export function optionsOf(game: Game) {
  return OPTIONS_OF[game].filter((name) => name !== "head_start");
}

/** An option that is left out is the standard one. */
export function inFull(rules: Partial<Rules>): Rules {
  return { ...STANDARD_RULES, ...rules };
}

/** It sets every option, the other game's too, so that nothing is left of the last way. */
export function setupOf(game: Game, way: Way): Setup {
  return { rules: inFull({ ...WAYS[way], game }), auto: way === "junior" };
}

/** The way that these rules build on. Ten ranks are Junior, whatever else is changed. */
export function wayOf(rules: Rules) {
  if (isJunior(rules)) return "junior";
  const fits = (way: Way) =>
    Object.entries(WAYS[way]).every(([name, value]) => rules[name as keyof Rules] === value);
  return WAYS_OF[rules.game].filter(fits).at(-1) ?? "standard";
}

/** The options in which a set-up differs from its way. */
export function extrasOf({ rules, auto }: Setup): (keyof Rules | "auto")[] {
  const plain = setupOf(rules.game, wayOf(rules));
  const extras = optionsOf(rules.game).filter((name) => rules[name] !== plain.rules[name]);
  return Boolean(auto) === plain.auto ? extras : [...extras, "auto"];
}

/** Junior and jokers have side piles of five in Speed, which come and go with that game. */
export function withGame({ rules, auto }: Setup, game: Game): Setup {
  const ofWay = game === "speed" ? 5 : STANDARD_RULES.side_cards;
  const side_cards = isJunior(rules) || rules.jokers ? ofWay : rules.side_cards;
  return { rules: { ...rules, game, side_cards }, auto };
}
