// The ways to today's deal. A day is the one on this device's calendar.

/** @import { Daily } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { Timer } from "../platform/timer.js";
import { onSettings, settings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { h, setText } from "../ui/dom.js";
import { link } from "../ui/router.js";

// A timer stands still while a device sleeps, so the date is looked at often and not only at midnight.
const DATE_CHECK_MS = 5000;

/** Such as "2026-12-25". */
export function today() {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/**
 * Calls `draw` now, and again for another player or another day.
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export function followPlayerAndDay(draw, signal) {
  const timer = new Timer(signal);
  let drawnFor = "";
  function check() {
    timer.start(DATE_CHECK_MS, check);
    const wanted = `${settings.player} ${today()}`;
    if (wanted === drawnFor) return;
    drawnFor = wanted;
    draw();
  }
  check();
  onSettings((changed) => changed.player && queueMicrotask(check), signal);
}

/**
 * The first screen's link, with the player's streak once the host has told it.
 * @param {AbortSignal} signal
 */
export function todayLink(signal) {
  const streak = h("small");
  followPlayerAndDay(async () => {
    const key = settings.player;
    setText(streak, "");
    /** @type {Daily | null} */
    const daily = await ask(`/api/me/daily/${today()}`, { key }).catch(() => null);
    if (key !== settings.player || !daily?.streak) return;
    setText(streak, `${daily.result ? "✓ " : ""}${t("daily.days", { count: daily.streak })}`);
  }, signal);
  return link("/today", "button on-felt", t("daily.title"), streak);
}

/**
 * From a table of a day's deal to that day's results, which may be yesterday's by now.
 * @param {string} day
 * @param {string} look
 */
export function resultsLink(day, look) {
  return link(day === today() ? "/today" : `/today#${day}`, `button ${look}`, t("daily.results"));
}
