// Why a game was won or lost.

/** @import { PlayerReview, Replay } from "../wire/types.js" */
/** @import { Moment } from "./coaching.js" */
import { cardName } from "../model/cards.js";
import { howItEnded } from "../model/ending.js";
import { t } from "../text/text.js";
import { button, h, row } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { report } from "../ui/errors.js";
import { link, withFragment } from "../ui/router.js";
import { lineChart } from "./chart.js";
import { costliestChoices, roundRows, verdictSentence } from "./coaching.js";
import { clock, day, figures, number, seconds } from "./page.js";
import { termsOf } from "./results.js";

// Anything shorter is the time that it takes to see a card.
const SHORTEST_MISS_MS = 1000;

/**
 * @param {Replay} replay
 * @param {string[]} names
 * @param {(frame: number) => void} jumpTo
 */
export function review(replay, names, jumpTo) {
  const { id, started, rules, result, review, coaching, challenge } = replay;
  const isComputer = (/** @type {number} */ seat) => replay.players[seat].level !== null;
  /** @type {Moment} */
  function moment(frame, ...content) {
    /** @param {Event} event */
    const onclick = (event) => {
      event.preventDefault();
      jumpTo(frame);
    };
    return h("a", { href: withFragment(`${frame}`), onclick }, ...content);
  }
  /**
   * @param {string} title
   * @param {(player: PlayerReview, seat: number) => Node | string | null} figure
   */
  const both = (title, figure) => [
    title,
    ...review.players.map((player, seat) => figure(player, seat) ?? "–"),
  ];

  const counts = review.cards_left;
  const summaries = names.map((title, seat) =>
    t("chart.range", { title, first: counts[0][2][seat], last: counts[counts.length - 1][2][seat] }),
  );
  const chart = lineChart({
    label: `${t("review.cardsLeft")}. ${summaries.join(". ")}`,
    // Each count holds until the next, so the line goes in steps.
    lines: [0, 1].map((seat) =>
      counts.flatMap(([, atMs, cards], index) => [
        [atMs, (counts[index - 1]?.[2] ?? cards)[seat]],
        [atMs, cards[seat]],
      ]),
    ),
    xText: clock,
    yText: number,
    pick: (pickedMs) => jumpTo((counts.find(([, atMs]) => atMs >= pickedMs) ?? counts[counts.length - 1])[0]),
  });
  const legend = names.map((name, seat) => h("bdi", { class: `legend line-${seat}` }, name));
  const time = (/** @type {number | null} */ ms) => (ms === null ? null : seconds(ms));
  const rows = [
    both(t("review.pace"), (_, seat) => time(coaching.verdict.pace_ms[seat])),
    // The computer hurries while it is watched, so its reaction would say nothing.
    both(t("best.reaction_ms"), (player, seat) => (isComputer(seat) ? null : time(player.reaction_ms))),
    both(t("best.plays_per_minute"), (player) => number(player.plays_per_minute)),
    both(t("best.longest_run"), ({ longest_run: run }) => run && moment(run.frame, number(run.plays))),
    both(t("review.racesWon"), (player) => number(player.races_won)),
    ...(rules.game === "spit" ? [both(t("review.slapsWon"), (player) => number(player.slaps_won))] : []),
  ];
  const chances = review.players.flatMap(({ missed }, seat) => {
    const long = missed.filter(({ missed_ms }) => missed_ms >= SHORTEST_MISS_MS && !isComputer(seat));
    const items = long.map(({ frame, card, missed_ms, lost }) => {
      const values = { card: cardName(card), seconds: missed_ms / 1000 };
      const words = t(lost ? "review.chance.lost" : "review.chance", values);
      return h("li", {}, moment(frame, h("span", {}, words)));
    });
    return items.length
      ? [!isComputer(1 - seat) && h("h4", {}, h("bdi", {}, names[seat])), h("ul", {}, ...items)]
      : [];
  });
  const about = [...termsOf(replay), clock(review.duration_ms), ...(started ? [day(started)] : [])];
  return [
    h("h2", {}, t("over.wins", { name: names[result.winner] })),
    h("p", { class: "verdict" }, verdictSentence(replay, names)),
    h("p", {}, howItEnded(result, names)),
    h("p", { class: "remarks" }, about.join(" · ")),
    ...costliestChoices(replay, names, moment),
    ...roundRows(coaching.rounds, names, moment),
    h("h3", {}, t("review.cardsLeft")),
    chart,
    row(...legend),
    figures(["", ...names.map((name) => h("bdi", {}, name))], rows),
    chances.length > 0 && h("h3", {}, t("review.missed")),
    ...chances,
    row(
      id && button(t("replay.download"), () => download(`/g/${id}/record`).catch(report), "small"),
      challenge && link(`/c/${challenge}`, "button small", t("challenge.title")),
    ),
  ];
}
