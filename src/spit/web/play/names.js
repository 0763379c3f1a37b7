/** @import { Player } from "../wire.js" */
import { remember, settings } from "../settings.js";
import { t } from "../text/text.js";

export const LONGEST_NAME = 32;

/**
 * @param {Pick<Player, "name" | "level"> | null} player
 * @param {number} seat
 */
export function playerName(player, seat) {
  if (!player) return t("name.free");
  return player.name || (player.level ? t("name.computer") : t("name.nameless", { number: seat + 1 }));
}

/** A name that is offered, so that nobody has to fill in a form. */
export function offeredName() {
  /** @param {string} words */
  const pick = (words) => words.split(" ").at(Math.random() * words.split(" ").length);
  return `${pick(t("name.adjectives"))} ${pick(t("name.animals"))}`;
}

export function ownName() {
  if (!settings.name) remember({ name: offeredName() });
  return settings.name;
}
