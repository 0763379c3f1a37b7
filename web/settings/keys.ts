// Which key does what. Keys go by their position, so every keyboard has them under the same fingers.

import { t } from "../text/text";
import { remember, settings } from "./settings";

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

/** For one player, and for the near and far player at one keyboard. */
const DEFAULT_KEYS: Record<string, string[]> = {
  solo: "KeyA KeyS KeyD KeyF KeyG ArrowLeft ArrowRight Space ArrowDown KeyR".split(" "),
  near: "KeyA KeyS KeyD KeyF KeyG KeyE KeyR KeyC KeyX KeyQ".split(" "),
  far: "KeyH KeyJ KeyK KeyL Semicolon KeyU KeyI KeyM KeyN KeyP".split(" "),
};
export const KEY_SETS = Object.keys(DEFAULT_KEYS);

const SYMBOLS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Enter: "↵",
};

export function keySetOf(seats: number[], seat: number) {
  return seats.length === 1 ? "solo" : KEY_SETS[seat + 1];
}

export function keyFor(set: string, action: string) {
  return String(settings.keys[`${set}.${action}`] ?? DEFAULT_KEYS[set][ACTIONS.indexOf(action)]);
}

/** Give an action a new key. An action that had it gets the old one, so that none is left without. */
export function bindKey(set: string, action: string, code: string) {
  const keys = { ...settings.keys, [`${set}.${action}`]: code };
  for (const rival of set === "solo" ? ["solo"] : ["near", "far"]) {
    const taken = ACTIONS.find((other) => keyFor(rival, other) === code);
    if (taken) keys[`${rival}.${taken}`] = keyFor(set, action);
  }
  remember({ keys });
}

export function keyLabel(code: string) {
  if (code === "Space") return t("keys.space");
  // Until this keyboard has shown its own, the language's common layout is the best guess.
  const guess = new URLSearchParams(t("keys.layout")).get(code);
  return SYMBOLS[code] ?? settings.keyLabels[code] ?? guess ?? code.replace(/^(Key|Digit)/, "");
}

/** Note what a key prints, when that is not what the table shows on it. */
export function learnLabel(code: string, printed: string) {
  const label = printed.toUpperCase();
  if (label.trim().length === 1 && label !== keyLabel(code)) {
    remember({ keyLabels: { ...settings.keyLabels, [code]: label } });
  }
}

/** Ask the browser for the keyboard's labels, where it will tell. */
export async function askForLabels() {
  const { keyboard } = navigator as { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } };
  const layout = await keyboard?.getLayoutMap?.().catch(() => null);
  for (const code of KEY_SETS.flatMap((set) => ACTIONS.map((action) => keyFor(set, action)))) {
    learnLabel(code, layout?.get(code) ?? "");
  }
}
