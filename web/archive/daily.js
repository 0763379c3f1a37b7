// Today's deal: the way to play it, and then the result, the streak and how the others did.

/** @import { Screen } from "../ui/router.js" */
/** @import { Daily, DailyResult, ServerInfo } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { opponentFace, opponentName } from "../model/ladder.js";
import { playerName } from "../model/names.js";
import { urlOf } from "../platform/address.js";
import { whoPlays } from "../settings/players.js";
import { onSettings, settings } from "../settings/settings.js";
import { drawPlayerSwitch } from "../setup/player-choice.js";
import { askAboutServer } from "../setup/reach.js";
import { openTable } from "../setup/tables.js";
import { followPlayerAndDay, today } from "../setup/today.js";
import { tellApart } from "../text/distinct.js";
import { language, t } from "../text/text.js";
import { button, fill, h, row } from "../ui/dom.js";
import { explain } from "../ui/errors.js";
import { portrait } from "../ui/portrait.js";
import { fragment, link } from "../ui/router.js";
import { shareText } from "../ui/share.js";
import { clock, drawPage, figures, section } from "./page.js";

const DAYS_DRAWN = 7;

/** @type {Screen} The fragment may name an earlier day, for a try that ran past midnight. */
export function dailyScreen(root, signal) {
  const players = h("div");
  const content = h("div", { class: "stack daily" });
  drawPage(root, t("daily.title"), players, content);
  drawPlayerSwitch(players);
  onSettings((changed) => changed.players && queueMicrotask(() => drawPlayerSwitch(players)), signal);
  followPlayerAndDay(async () => {
    const { player: key } = whoPlays();
    const day = /^\d{4}-\d\d-\d\d$/.test(fragment()) ? fragment() : today();
    const sections = await Promise.all([ask(`/api/me/daily/${day}`, { key }), askAboutServer()]).then(
      ([daily, server]) => [ownSection(daily), shareSection(daily, server), othersSection(daily)],
      (error) => [h("p", { class: "paper", role: "alert" }, explain(error))],
    );
    if (key === settings.player) fill(content, ...sections);
  }, signal);
}

/** @param {Daily} daily */
function ownSection(daily) {
  const { day, result } = daily;
  return h(
    "div",
    { class: "paper centred" },
    h("p", { class: "remarks" }, dateText(day, { weekday: "long", month: "long", day: "numeric" })),
    !result && portrait(opponentFace(daily.level), opponentName(daily.level)),
    h("h2", {}, result ? outcome(result) : `${t("game.speed")} · ${levelText(daily)}`),
    h("p", {}, result ? `${levelText(result)} · ${clock(result.duration_ms)}` : t(`daily.${stage(daily)}`)),
    streakRow(daily),
    ...actions(daily),
  );
}

/** @param {Daily} daily One with no result. */
function stage({ tried, table }) {
  return table ? "begun" : tried ? "lapsed" : "about";
}

/** @param {Daily} daily */
function actions({ day, tried, table, game }) {
  const review = game && link(`/g/${game}#review`, "button small", t("over.review"));
  if (table) return [link(`/t/${table}`, "button primary big", t("paused.resume"))];
  if (day !== today()) return [row(review, link("/today", "button primary", t("daily.title")))];
  const play = button(t(tried ? "daily.again" : "home.play"), start, tried ? "small" : "primary big");
  async function start() {
    play.disabled = true;
    await openTable({ daily: today(), auto: settings.auto });
    play.disabled = false;
  }
  return tried ? [row(review, play), h("p", { class: "remarks" }, t("daily.tomorrow"))] : [play];
}

/**
 * The last week, with the days of the streak filled in.
 * @param {Daily} daily
 */
function streakRow({ day, streak, tried }) {
  if (!streak) return null;
  const days = Array.from({ length: DAYS_DRAWN }, (_, index) => {
    const ago = DAYS_DRAWN - 1 - index;
    const isPlayed = tried ? ago < streak : ago > 0 && ago <= streak;
    const initial = dateText(day, { weekday: "narrow" }, ago);
    return h("span", { class: isPlayed ? "played" : ago === 0 && "open" }, initial);
  });
  return h(
    "div",
    { class: "streak" },
    h("div", { "aria-hidden": "true" }, ...days),
    h("b", {}, t("daily.streak", { count: streak })),
  );
}

/**
 * The line names no card, and its link leads to the deal and not to the replay.
 * @param {Daily} daily
 * @param {ServerInfo | null} server
 */
function shareSection({ day, result, streak }, server) {
  if (!result) return null;
  const parts = [
    t("daily.shared", { date: dateText(day, { month: "short", day: "numeric" }) }),
    outcome(result),
    levelText(result),
    clock(result.duration_ms),
    streak > 1 && t("daily.streak", { count: streak }),
    server?.reach !== "computer" && urlOf("/today", server?.url).href,
  ];
  return section(t("daily.share"), shareText(parts.filter(Boolean).join(" · "), t("daily.line")));
}

/** @param {Daily} daily */
function othersSection({ result, others }) {
  if (others.length === 0) return null;
  const all = [...others, ...(result ? [result] : [])].sort(
    (one, other) => one.cards_left[0] - other.cards_left[0] || one.duration_ms - other.duration_ms,
  );
  const names = tellApart(all.map(({ name }) => playerName({ name, level: null }, 0)));
  const rows = all.map((one, index) => [
    h(one === result ? "b" : "span", {}, h("bdi", {}, names[index]), h("small", {}, levelText(one))),
    outcome(one, "short"),
    clock(one.duration_ms),
  ]);
  const head = [t("challenge.player"), t("challenge.result"), t("challenge.time")];
  return section(t("daily.others"), figures(head, rows));
}

/**
 * @param {DailyResult} result
 * @param {"long" | "short"} length
 */
function outcome({ won, by, cards_left }, length = "long") {
  if (by !== "cards") return t("daily.gaveUp");
  const margin = { count: cards_left[won ? 1 : 0] };
  if (length === "short") return t(won ? "daily.won" : "daily.lost", margin);
  return t(won ? "challenge.won" : "challenge.lost", margin);
}

/** @param {{level: number}} played */
function levelText({ level }) {
  return t("level.short", { count: level });
}

/**
 * A date has no time zone, so it is read and written as UTC.
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} options
 */
function dateText(day, options, daysBefore = 0) {
  const date = new Date(day);
  date.setUTCDate(date.getUTCDate() - daysBefore);
  return date.toLocaleDateString(language(), { ...options, timeZone: "UTC" });
}
