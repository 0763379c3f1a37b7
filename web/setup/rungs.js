// The ladder in small: its ten faces, with a tick on each that the player has beaten.

import { LEVELS, opponentFace } from "../model/ladder.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { portrait } from "../ui/portrait.js";

/**
 * @param {number} level
 * @param {boolean} isBeaten
 */
export function rungFace(level, isBeaten, isCurrent = false) {
  const tick = isBeaten && h("span", { class: "tick" }, icon("tick"));
  return h("span", { class: isCurrent ? "rung current" : "rung" }, portrait(opponentFace(level)), tick);
}

/**
 * @param {number[]} beaten
 * @param {number} current The rung to single out.
 */
export function rungs(beaten, current) {
  const label = t("ladder.beaten", { count: beaten.length, all: LEVELS.length });
  const faces = LEVELS.map((level) => rungFace(level, beaten.includes(level), level === current));
  return h("span", { class: "rungs", role: "img", "aria-label": label }, ...faces);
}
