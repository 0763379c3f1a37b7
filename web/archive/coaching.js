// The coach's parts of a review: what decided the game, the costliest choices, and each round of Spit.

/** @import { Child } from "../ui/dom.js" */
/** @import { Replay, RoundEnd } from "../wire/types.js" */
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { choiceInWords } from "./choices.js";
import { figures, number, seconds } from "./page.js";

/** @typedef {(frame: number, ...content: Child[]) => HTMLElement} Moment Makes a link into the replay. */

/**
 * @param {Replay} replay
 * @param {string[]} names
 */
export function verdictSentence({ coaching: { verdict }, result: { winner } }, names) {
  const loser = 1 - winner;
  const figure = (/** @type {number} */ seat) =>
    verdict.cause === "pace" ? seconds(verdict.pace_ms[seat] ?? 0) : verdict.slapped[seat];
  return t(`verdict.${verdict.cause}`, {
    winnerName: names[winner],
    loserName: names[loser],
    winners: figure(winner),
    losers: figure(loser),
    count: verdict.worse_moves[loser],
  });
}

/**
 * The loser's come first, since it is the loser who asks why.
 * @param {Replay} replay
 * @param {string[]} names
 * @param {Moment} moment
 */
export function costliestChoices({ coaching, players, result, review }, names, moment) {
  const people = [1 - result.winner, result.winner].filter((seat) => players[seat].level === null);
  if (coaching.verdict.cause === "conceded" && coaching.choices.flat().length === 0) return [];
  const lists = people.flatMap((seat) => {
    const items = coaching.choices[seat].map((choice) => {
      const round = review.rounds.length > 1 && t("status.round", { round: choice.round });
      return h("li", {}, moment(choice.frame, choiceInWords(choice, round), icon("forward")));
    });
    return [
      people.length > 1 && h("h4", {}, h("bdi", {}, names[seat])),
      items.length
        ? h("ul", { class: "costly" }, ...items)
        : h("p", { class: "remarks" }, t("review.noChoices")),
    ];
  });
  return [people.length > 0 && h("h3", {}, t("review.choices")), ...lists];
}

/**
 * @param {RoundEnd[]} rounds
 * @param {string[]} names
 * @param {Moment} moment
 */
export function roundRows(rounds, names, moment) {
  if (rounds.length === 0) return [];
  const rows = rounds.map((end, index) => [
    moment(end.frame, t("status.round", { round: index + 1 })),
    ...[0, 1].map((seat) => roundCell(end, seat)),
  ]);
  const table = figures(["", ...names.map((name) => h("bdi", {}, name))], rows);
  table.classList.add("rounds");
  const hasTakes = rounds.some(({ took }) => took[0] + took[1] > 0);
  return [
    h("h3", {}, t("review.rounds")),
    table,
    hasTakes && h("p", { class: "remarks" }, t("review.rounds.key")),
  ];
}

/**
 * @param {RoundEnd} end
 * @param {number} seat
 */
function roundCell({ slapper, took, cards }, seat) {
  const hand = slapper === seat && h("span", { role: "img", "aria-label": t("review.picked") }, icon("hand"));
  const taken = h("b", { class: took[seat] > took[1 - seat] && "more" }, hand, `+${number(took[seat])}`);
  return h("div", {}, took[seat] > 0 && taken, " ", h("small", {}, t("review.left", { cards: cards[seat] })));
}
