// Taking turns: the queue's buttons, the three ways to play, and who plays next.

/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { SetFormat, Table } from "../wire/types.js" */
import { contenders, hasSayInTurns, hasSeat, isUpNext } from "../model/company.js";
import { language, t } from "../text/text.js";
import { askFirst, confirmingButton } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { choiceRow } from "../ui/fields.js";
import { playSound } from "../ui/sound.js";
import { nameOf, person, portraitOf, richButton } from "./parts.js";

const FORMATS = /** @type {const} */ (["winner_stays", "round_robin", "first_to"]);
const SERIES = /** @type {const} */ ([2, 3, 5]);

/**
 * One of this device's members asks for a turn, or gives it up. Null while they play.
 * @param {TableModel} model
 * @param {Send} send
 * @param {string} member
 * @returns {{label: string, wanted: boolean, act: () => void} | null}
 */
export function turnRequest({ table }, send, member) {
  const wanted = !table.queue.includes(member);
  const isRound = table.format === "round_robin";
  const playsOn = hasSeat(table, member) && (table.phase !== "finished" || isUpNext(table, member));
  if (playsOn && !isRound) return null;
  const label = isRound
    ? t(wanted ? "turns.join" : "turns.sitOut")
    : t(wanted ? "turns.next" : "turns.notNext");
  return { label, wanted, act: () => send({ type: "next", wanted, member }) };
}

/**
 * "I'm next", for each of this device's members who could say it.
 * @param {TableModel} model
 * @param {Send} send
 */
export function turnButtons(model, send) {
  const { yours, format, members } = model.table;
  return yours.map((id) => {
    const request = turnRequest(model, send, id);
    // Sitting a round out is left to the list of people, but for someone who may have come only to watch.
    const mayDecline = isUpNext(model.table, id) && members.some((one) => one.id === id && one.games === 0);
    if (!request || (format === "round_robin" && !request.wanted && !mayDecline)) return null;
    const look = request.wanted ? "small primary" : "small on-felt";
    if (yours.length === 1) return button(request.label, request.act, look);
    const whose = h("small", {}, h("bdi", {}, nameOf(model, id)));
    return richButton(request.act, look, portraitOf(model, id), h("span", {}, whose, " ", request.label));
  });
}

/**
 * @param {TableModel} model
 * @param {Send} send
 * @param {string} member
 */
export function skipButton(model, send, member, look = "") {
  const name = nameOf(model, member);
  const skip = () => send({ type: "next", wanted: false, member });
  return confirmingButton(t("turns.skip", { name }), t("turns.skip.sure", { name }), skip, look);
}

/**
 * How turns are taken, in a line.
 * @param {Table} table
 */
export function formatText({ format, contest }) {
  if (contest?.wins_needed) return t("turns.series", { count: contest.wins_needed });
  const left = contest?.games_left && t("turns.gamesLeft", { count: contest.games_left });
  return [t(`format.${format}`), left].filter(Boolean).join(" · ");
}

/**
 * @param {TableModel} model
 * @param {Send} send
 */
export function formatChoice(model, send) {
  const { table } = model;
  const about = h("p", { class: "remarks" }, t(`format.${table.format}.about`));
  const ties = table.format === "round_robin" && h("p", { class: "remarks" }, t("turns.ties"));
  if (!hasSayInTurns(model)) return [h("p", {}, h("b", {}, formatText(table))), about, ties];
  /** @param {Omit<SetFormat, "type">} choice */
  function choose(choice) {
    const change = () => send({ type: "format", ...choice });
    if (contenders(model.table).length > 0) askFirst(t("turns.restart"), t("turns.restart.sure"), change);
    else change();
  }
  const formats = choiceRow(
    t("turns.title"),
    FORMATS.map((format) => [format, t(`format.${format}`)]),
    table.format,
    (format) => choose({ format }),
  );
  const lengths =
    table.format === "first_to" &&
    choiceRow(
      t("turns.length"),
      SERIES.map((count) => [`${count}`, t("turns.wins", { count })]),
      `${table.contest?.wins_needed}`,
      (chosen) => choose({ format: "first_to", wins: SERIES.find((n) => `${n}` === chosen) }),
    );
  return [h("div", { class: "formats" }, formats), lengths, about, ties];
}

/**
 * The scores of the round or the series, the leader first.
 * @param {TableModel} model
 */
export function scores(model) {
  const { contest } = model.table;
  if (!contest) return null;
  const entries = contest.scores.map(({ member, wins, dropped_out }) => {
    const score = dropped_out
      ? h("small", {}, t("turns.droppedOut"))
      : h("b", { title: t("standings.wins") }, `${wins}`);
    return h("li", {}, person(model, member), score);
  });
  return h(
    "div",
    { class: "scores" },
    h("small", {}, formatText(model.table)),
    h("ol", { "aria-label": t("over.tally") }, ...entries),
  );
}

/**
 * Whom the round or the series waits for, and the one way to end it without them.
 * @param {TableModel} model
 * @param {Send} send
 */
export function awaited(model, send) {
  const { contest, phase } = model.table;
  if (!contest?.awaited.length || phase === "playing") return null;
  const names = new Intl.ListFormat(language()).format(contest.awaited.map((id) => nameOf(model, id)));
  const finish = () => send({ type: "finish" });
  return h(
    "div",
    { class: "next-pair" },
    h("p", { role: "status" }, t("turns.awaited", { names })),
    hasSayInTurns(model) &&
      row(confirmingButton(t("turns.finish"), t("turns.finish.sure", { names }), finish, "small")),
  );
}

/**
 * @param {TableModel} model
 * @param {Child} keep The evening's end is the moment to keep the table.
 */
export function champion(model, keep) {
  const { contest } = model.table;
  if (!contest?.champion) return null;
  const [first, second] = contest.scores;
  const why = first.games === second?.games ? "turns.ties" : "turns.fewestLosses";
  return h(
    "div",
    { class: "champion" },
    h("span", { class: "crowned" }, portraitOf(model, contest.champion)),
    h("b", { role: "status" }, t("turns.champion", { name: nameOf(model, contest.champion) })),
    second && first.wins <= second.wins && h("small", {}, t(why)),
    keep,
  );
}

/**
 * Tells the owner of a shared device who should be holding it.
 * @param {TableModel} model
 * @param {string[]} pair Those who play the coming game.
 */
export function holderText(model, pair) {
  const { yours } = model.table;
  const [first, second] = pair.filter((id) => yours.includes(id)).map((id) => nameOf(model, id));
  if (!first || yours.length < 2) return "";
  return second ? t("turns.hold.both", { first, second }) : t("turns.hold.one", { name: first });
}

/**
 * Who plays next, and the one tap that each needs; or why a contest has no next game. Null where the two
 * who have just played play on.
 * @param {TableModel} model
 * @param {Send} send
 */
export function nextPair(model, send) {
  const { up_next, yours, contest, format, phase } = model.table;
  if (format === "first_to" && contest?.awaited.length) return awaited(model, send);
  if (up_next.length === 0 && (format === "round_robin" || phase === "setup"))
    return awaited(model, send) ?? h("p", { class: "absence", role: "status" }, t("turns.tooFew"));
  if (phase !== "setup" && up_next.every(({ member }) => hasSeat(model.table, member))) return null;
  const pair = up_next.map(({ member }) => member);
  const isCalled = up_next.some(({ member, ready }) => yours.includes(member) && !ready);
  const [first, second] = up_next.map(({ member, ready }) =>
    person(model, member, ready && t("turns.isReady")),
  );
  const unready = up_next.filter(({ ready }) => !ready).map(({ member }) => member);
  const late = !isCalled && unready.length === 1 && unready[0];
  const call = pair.every((id) => yours.includes(id)) ? "turns.yours.both" : "turns.yours";
  const heading = contest?.champion ? "turns.again" : isCalled ? call : "turns.upNext";
  const holder = isCalled && holderText(model, pair);
  return h(
    "div",
    { class: "next-pair", "data-called": isCalled },
    h("h3", {}, h("span", { role: "status" }, t(heading))),
    h("div", { class: "versus" }, first, h("span", { "aria-hidden": "true" }, "–"), second),
    holder && h("p", {}, holder),
    row(
      isCalled && button(t("turns.ready"), () => send({ type: "rematch" }), "primary"),
      late &&
        hasSayInTurns(model) &&
        model.table.queue.includes(late) &&
        skipButton(model, send, late, "small"),
    ),
  );
}

/** @type {string[]} This device's members who were waiting at the last look. It outlasts a change of seats. */
let waiting = [];

/**
 * Call, with a sound, each of this device's members whose turn has come. Returns them.
 * @param {Table} table
 */
export function callToPlay(table) {
  const playing = table.yours.filter((id) => hasSeat(table, id) || isUpNext(table, id));
  const called = playing.filter((id) => waiting.includes(id));
  waiting = table.yours.filter((id) => !playing.includes(id));
  if (called.length > 0) playSound("yourTurn");
  return called;
}
