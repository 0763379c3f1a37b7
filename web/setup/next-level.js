// The level at which the computer would play the game that the first screen has chosen, and the levels
// that its player has beaten.

/** @import { Profile, Rules } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { onSettings, settings } from "../settings/settings.js";
import { DEFAULT_LEVEL } from "../wire/constants.js";

/**
 * @param {() => void} changed Called whenever the answer may have changed.
 * @param {AbortSignal} signal
 */
export function followLevels(changed, signal) {
  /** @type {Profile | null} */
  let profile = null;
  async function askForRatings() {
    const key = settings.player;
    const answer = await ask("/api/me", { key }).catch(() => null);
    if (key !== settings.player || signal.aborted) return;
    profile = answer;
    changed();
  }
  // The first screen has chosen its player by then.
  queueMicrotask(askForRatings);
  onSettings(({ player }) => (player ? askForRatings() : changed()), signal);
  return {
    /** @type {(game: Rules["game"]) => number | null} Null against people. */
    levelAt(game) {
      if (settings.opponent !== "computer") return null;
      return settings.matchMe ? (profile?.[game].rating ?? DEFAULT_LEVEL) : settings.level;
    },
    /** @param {Rules["game"]} game */
    beatenAt: (game) => profile?.[game].beaten ?? [],
  };
}
