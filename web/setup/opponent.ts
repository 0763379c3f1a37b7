// Which of the computer's opponents a player meets next. The first screen and a game's result both ask here.

import { isJunior } from "../model/cards";
import { rungOf } from "../model/ladder";
import { whoWouldPlay } from "../settings/players";
import { remember, settings } from "../settings/settings";
import { DEFAULT_LEVEL } from "../wire/constants";
import type { Profile, Rules } from "../wire/types";

const chosenPlayer = () => whoWouldPlay("player").player;

/** Junior has a choice and a level of its own, so that a child's games leave an adult's as they are. */
export const ladderOf = (rules: Rules) => `${isJunior(rules) ? "junior " : ""}${rules.game}`;

/** Undefined for Match me, whose level the host chooses. */
export function levelToAskFor(rules: Rules, player = chosenPlayer()) {
  const unchosen = settings.matchMe || isJunior(rules) ? 0 : settings.level;
  const level = Number(settings.opponents[`${ladderOf(rules)} ${player}`] ?? unchosen);
  return level ? rungOf(level) : undefined;
}

export function ratingFor(rules: Rules, profile?: Profile | null) {
  return profile?.[rules.game][isJunior(rules) ? "junior_rating" : "rating"];
}

export function levelToMeet(rules: Rules, rating?: number | null, player = chosenPlayer()) {
  return levelToAskFor(rules, player) ?? rating ?? DEFAULT_LEVEL;
}

/** Level 0 is Match me. */
export function chooseOpponent(rules: Rules, level: number, player = chosenPlayer()) {
  remember({ opponents: { ...settings.opponents, [`${ladderOf(rules)} ${player}`]: level } });
}

/** A result against the chosen opponent moves the choice, as the host moves a rating for Match me. */
export function moveOn(rules: Rules, level: number, step: number, player: string) {
  if (step && levelToAskFor(rules, player) === level) chooseOpponent(rules, rungOf(level + step), player);
}
