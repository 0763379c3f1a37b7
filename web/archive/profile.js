// A player's page: level, bests, rivals and history.

/** @import { Screen } from "../ui/router.js" */
/** @import { Bests, PastGame, Profile, Standing } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { howItEnded } from "../model/ending.js";
import { whoPlays } from "../settings/players.js";
import { onSettings } from "../settings/settings.js";
import { drawPlayerSwitch } from "../setup/player-choice.js";
import { tellApart } from "../text/distinct.js";
import { t } from "../text/text.js";
import { button, fill, h } from "../ui/dom.js";
import { explain, report } from "../ui/errors.js";
import { link } from "../ui/router.js";
import { lineChart } from "./chart.js";
import { devicesSection } from "./devices.js";
import { dataSection } from "./own-data.js";
import { clock, day, drawPage, figures, number, seconds, section } from "./page.js";
import { offerPassedPlayer } from "./passing.js";
import { listedName, termsOf } from "./results.js";

/** @type {Record<keyof Bests, (value: number) => string>} */
const BESTS = {
  fastest_win_ms: (ms) => (ms < 60_000 ? seconds(ms) : clock(ms)),
  reaction_ms: seconds,
  plays_per_minute: number,
  longest_run: number,
  level_beaten: number,
};

/** @type {Screen} */
export function profileScreen(root, signal) {
  const players = h("div");
  const content = h("div", { class: "sections" });
  drawPage(root, t("profile.title"), players, content);

  async function load() {
    const { player: key } = whoPlays();
    const sections = await Promise.all([ask("/api/me", { key }), ask("/api/me/games", { key })]).then(
      ([profile, history]) => [
        ...describe(profile, history, key),
        devicesSection(key, profile.devices, load),
        dataSection(key, load, profile.limited),
      ],
      (error) => [h("p", { class: "paper", role: "alert" }, explain(error)), dataSection(key, load)],
    );
    if (key === whoPlays().player) fill(content, ...sections);
  }

  drawPlayerSwitch(players);
  load();
  onSettings((changed) => {
    // Later, so that a change of several settings has settled.
    if (changed.players) queueMicrotask(() => drawPlayerSwitch(players));
    if (changed.player || changed.players) queueMicrotask(load);
  }, signal);
  offerPassedPlayer(signal);
}

/**
 * @param {Profile} profile
 * @param {{games: PastGame[], next: string | null}} history
 * @param {string} key
 */
function describe({ spit, speed, rivals, weeks }, history, key) {
  if (history.games.length === 0) return [h("p", { class: "paper centred" }, t("profile.empty"))];
  const names = tellApart(
    rivals.map(({ name, computer }) => (computer ? t("name.computer") : listedName({ name }))),
  );
  const tallies = rivals.map(({ wins, losses }, index) => [
    h("bdi", {}, names[index]),
    number(wins),
    number(losses),
  ]);
  /** @type {[number, number][]} */
  const reactions = weeks.map(({ monday, reaction_ms }) => [Date.parse(monday), reaction_ms]);
  return [
    spit.games > 0 && standingSection(t("game.spit"), spit),
    speed.games > 0 && standingSection(t("game.speed"), speed),
    weeks.length > 0 &&
      section(
        t("profile.weeks"),
        trend(t("profile.weeks"), reactions, (time) => day(time, { timeZone: "UTC" }), seconds),
      ),
    rivals.length > 0 &&
      section(t("profile.rivals"), figures(["", t("profile.won"), t("profile.lost")], tallies)),
    historySection(history, key),
  ];
}

/**
 * @param {string} title
 * @param {[number, number][]} line
 * @param {(x: number) => string} xText
 * @param {(y: number) => string} yText
 * @param {number} [top]
 */
function trend(title, line, xText, yText, top) {
  const label = t("chart.range", { title, first: yText(line[0][1]), last: yText(line[line.length - 1][1]) });
  return lineChart({ label, lines: [line], xText, yText, top });
}

/**
 * @param {string} title
 * @param {Standing} standing
 */
function standingSection(title, { games, wins, rating, ratings, bests }) {
  const rows = Object.entries(BESTS).flatMap(([name, text]) => {
    const best = bests[/** @type {keyof Bests} */ (name)];
    return best ? [[t(`best.${name}`), link(`/g/${best.game}#review`, "", text(best.value))]] : [];
  });
  /** @type {[number, number][]} */
  const levels = ratings.map(({ level }, index) => [index, level]);
  return section(
    title,
    h(
      "p",
      {},
      h(
        "b",
        { class: "rating" },
        rating === null ? t("profile.unrated") : t("level.short", { count: rating }),
      ),
      t("profile.record", { count: games, wins }),
    ),
    levels.length > 1 && h("h3", {}, t("profile.ratings")),
    levels.length > 1 && trend(t("profile.ratings"), levels, (index) => day(ratings[index].at), number, 10),
    rows.length > 0 && h("h3", {}, t("best.title")),
    rows.length > 0 && figures(null, rows),
  );
}

/**
 * @param {{games: PastGame[], next: string | null}} first
 * @param {string} key
 */
function historySection(first, key) {
  const list = h("ul", { class: "history" });
  let cursor = "";
  const more = button(t("profile.more"), () => {
    more.disabled = true;
    ask(`/api/me/games?before=${encodeURIComponent(cursor)}`, { key })
      .then((page) => add(page)[0]?.querySelector("a")?.focus(), report)
      .finally(() => more.removeAttribute("disabled"));
  });
  /** @param {typeof first} page */
  function add({ games, next }) {
    const items = games.map(pastGame);
    list.append(...items);
    cursor = next ?? "";
    more.hidden = !next;
    return items;
  }
  add(first);
  return section(t("profile.history"), list, more);
}

/** @param {PastGame} past */
function pastGame(past) {
  const { id, at, opponent, won, by, points, cards_left, duration_ms, known_deal } = past;
  const name = listedName(opponent);
  const details = [
    ...termsOf(past),
    opponent.level && t("level.short", { count: opponent.level }),
    opponent.bot && t("name.bot"),
    clock(duration_ms),
    day(at),
    known_deal && t("profile.knownDeal"),
  ];
  const who = h(
    "span",
    {},
    h("bdi", {}, name),
    h("small", {}, howItEnded({ winner: won ? 0 : 1, by, points, cards_left }, ["", name], 0)),
    h("small", {}, details.filter(Boolean).join(" · ")),
  );
  const verdict = h("b", { class: won && "won" }, t(won ? "profile.won" : "profile.lost"));
  return h("li", {}, link(`/g/${id}#review`, "", who, verdict));
}
