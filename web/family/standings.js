// The table's standings: tonight's and all-time, who beat whom, and the recent games.

/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { RecentGame, Standings, Tally, Total } from "../wire/types.js" */
import { howItEnded } from "../model/ending.js";
import { byOpponent, byPerson } from "../model/standings.js";
import { changedRules } from "../setup/house-rules.js";
import { language, t } from "../text/text.js";
import { button, dots, h } from "../ui/dom.js";
import { choiceRow, field, select } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { link } from "../ui/router.js";
import { OPTION_VALUES, STANDARD_RULES } from "../wire/constants.js";
import { nameOf, openLiveDialog, person, portraitOf } from "./parts.js";

const PERIODS = /** @type {const} */ (["tonight", "all_time"]);

/**
 * @param {TableModel} model
 * @param {Send} send
 */
export function standingsButton(model, send, look = "small") {
  return button(t("standings.title"), () => showStandings(model, send), look);
}

/**
 * @param {TableModel} model
 * @param {Send} send
 */
function showStandings(model, send) {
  /** @type {Standings | undefined} */
  let standings;
  /** @type {typeof PERIODS[number] | undefined} */
  let period;
  let game = "both";

  function draw() {
    if (!standings) return [dots()];
    if (standings.totals.length === 0) return [h("p", {}, t("standings.none"))];
    period ??= standings.totals_tonight.length > 0 ? "tonight" : "all_time";
    const periods = choiceRow(
      t("standings.period"),
      PERIODS.map((one) => [one, t(`standings.period.${one}`)]),
      period,
      (chosen) => {
        period = chosen;
        refresh();
      },
    );
    const games = choiceRow(
      t("home.game"),
      [["both", t("standings.both")], ...OPTION_VALUES.game.map(gameChoice)],
      game,
      (chosen) => {
        game = chosen;
        refresh();
      },
    );
    /** @param {Tally | Total | RecentGame} entry */
    const isChosen = (entry) => game === "both" || entry.game === game;
    const tallies = standings[period].filter(isChosen);
    const totals = (period === "tonight" ? standings.totals_tonight : standings.totals).filter(isChosen);
    // A large table sends only one member's tallies at a time.
    const whose =
      standings.tallies_of !== null &&
      field(
        t("standings.whose"),
        select(
          model.table.members.map(({ id }) => [id, nameOf(model, id)]),
          standings.tallies_of,
          (member) => send({ type: "standings", member }),
        ),
      );
    const recent = standings.recent.filter(isChosen).map((one) => recentGame(model, one));
    return [
      periods,
      games,
      ...(totals.length > 0 ? figures(model, totals, tallies, whose) : [h("p", {}, t("standings.none"))]),
      recent.length > 0 && h("h3", {}, t("standings.recent")),
      recent.length > 0 && h("ul", { class: "recent" }, ...recent),
    ];
  }

  const { open, refresh } = openLiveDialog(model, t("standings.title"), draw);
  let asked = "";
  function askIfStale() {
    const { members, result } = model.table;
    const now = JSON.stringify([members.map(({ games }) => games), result, model.connection]);
    if (now !== asked) send({ type: "standings" });
    asked = now;
  }
  model.subscribe((change) => {
    if (change.type !== "message" || change.message.type !== "standings") return askIfStale();
    standings = change.message;
    refresh();
  }, open);
  askIfStale();
}

/**
 * @param {string} game
 * @returns {[string, string]}
 */
function gameChoice(game) {
  return [game, t(`game.${game}`)];
}

/**
 * @param {TableModel} model
 * @param {Total[]} totals
 * @param {Tally[]} tallies
 * @param {HTMLElement | false} whose
 */
function figures(model, totals, tallies, whose) {
  const people = byPerson(totals);
  /** @param {number} count */
  const handicaps = (count) => count > 0 && t("standings.handicapped", { count });
  const heads = ["standings.who", "standings.wins", "standings.games"].map((key) =>
    h("th", { scope: "col" }, t(key)),
  );
  const rows = people.map(({ id, wins, games, handicapped }) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, person(model, id, handicaps(handicapped))),
      h("td", {}, h("b", {}, `${wins}`)),
      h("td", {}, `${games}`),
    ),
  );
  // Each pair is listed once, with its leader first.
  const pairs = people.flatMap(({ id }, place) =>
    byOpponent(tallies, id)
      .filter(({ opponent }) => !people.slice(0, place).some((earlier) => earlier.id === opponent))
      .map(({ opponent, wins, losses, handicapped }) => {
        const [first, second] = wins < losses ? [opponent, id] : [id, opponent];
        const score = h("b", {}, `${Math.max(wins, losses)}–${Math.min(wins, losses)}`);
        const remark = handicapped > 0 && h("small", {}, handicaps(handicapped));
        return h("li", {}, person(model, first), " ", score, " ", person(model, second), " ", remark);
      }),
  );
  return [
    h("table", { class: "ranking" }, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows)),
    h("h3", {}, t("standings.pairs")),
    whose,
    h("ul", { class: "pairs" }, ...pairs),
  ];
}

/**
 * @param {TableModel} model
 * @param {RecentGame} recent
 */
function recentGame(model, recent) {
  const { id, at, game, winner, loser, handicap, house_rules, auto } = recent;
  const when = new Date(at).toLocaleString(language(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "numeric",
  });
  const details = [
    t(`game.${game}`),
    ...changedRules({ ...STANDARD_RULES, ...house_rules, game }),
    auto && t("changed.auto"),
    handicap && t("standings.handicap"),
    when.replace(/\s/g, "\u00a0"),
  ];
  const words = h(
    "span",
    {},
    t("standings.beat", { winner: nameOf(model, winner), loser: nameOf(model, loser) }),
    h("small", {}, howItEnded({ ...recent, winner: 0 }, [nameOf(model, winner), nameOf(model, loser)])),
    h("small", {}, details.filter(Boolean).join(" · ")),
  );
  const content = [portraitOf(model, winner), words];
  const replay = h("span", { class: "unseen" }, t("standings.replay"));
  return h("li", {}, id ? link(`/g/${id}`, "", ...content, icon("play"), replay) : h("div", {}, ...content));
}
