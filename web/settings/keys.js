// Which key does what. Keys go by their position, so every keyboard has them under the same fingers.

import { t } from "../text/text.js";
import { remember, settings } from "./settings.js";

export const ACTIONS = [
  "pile0",
  "pile1",
  "pile2",
  "pile3",
  "pile4",
  "centre0",
  "centre1",
  "call",
  "shift",
  "read",
];

/** @type {Record<string, string[]>} For one player, and for the near and far player at one keyboard. */
const DEFAULT_KEYS = {
  solo: "KeyA KeyS KeyD KeyF KeyG ArrowLeft ArrowRight Space ArrowDown KeyR".split(" "),
  near: "KeyA KeyS KeyD KeyF KeyG KeyE KeyR KeyC KeyX KeyQ".split(" "),
  far: "KeyH KeyJ KeyK KeyL Semicolon KeyU KeyI KeyM KeyN KeyP".split(" "),
};
export const KEY_SETS = Object.keys(DEFAULT_KEYS);

/** @type {Record<string, string>} */
const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Enter: "↵" };

/**
 * @param {number[]} seats
 * @param {number} seat
 */
export function keySetOf(seats, seat) {
  return seats.length === 1 ? "solo" : KEY_SETS[seat + 1];
}

/**
 * @param {string} set
 * @param {string} action
 */
export function keyFor(set, action) {
  return String(settings.keys[`${set}.${action}`] ?? DEFAULT_KEYS[set][ACTIONS.indexOf(action)]);
}

/**
 * Give an action a new key. An action that had it gets the old one, so that none is left without.
 * @param {string} set
 * @param {string} action
 * @param {string} code
 */
export function bindKey(set, action, code) {
  const keys = { ...settings.keys, [`${set}.${action}`]: code };
  for (const rival of set === "solo" ? ["solo"] : ["near", "far"]) {
    const taken = ACTIONS.find((other) => keyFor(rival, other) === code);
    if (taken) keys[`${rival}.${taken}`] = keyFor(set, action);
  }
  remember({ keys });
}

/** @param {string} code */
export function keyLabel(code) {
  if (code === "Space") return t("keys.space");
  // Until this keyboard has shown its own, the language's common layout is the best guess.
  const guess = new URLSearchParams(t("keys.layout")).get(code);
  return SYMBOLS[code] ?? settings.keyLabels[code] ?? guess ?? code.replace(/^(Key|Digit)/, "");
}

/**
 * Note what a key prints, when that is not what the table shows on it.
 * @param {string} code
 * @param {string} printed
 */
export function learnLabel(code, printed) {
  const label = printed.toUpperCase();
  if (label.trim().length === 1 && label !== keyLabel(code)) {
    remember({ keyLabels: { ...settings.keyLabels, [code]: label } });
  }
}

/** Ask the browser for the keyboard's labels, where it will tell. */
export async function askForLabels() {
  const layout = await /** @type {any} */ (navigator).keyboard?.getLayoutMap?.().catch(() => null);
  for (const code of KEY_SETS.flatMap((set) => ACTIONS.map((action) => keyFor(set, action)))) {
    learnLabel(code, layout?.get(code) ?? "");
  }
}
