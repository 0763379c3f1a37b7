// Opens a game from a file: a record, or the ZIP file of records that "Download my games" makes.

/** @import { Screen } from "../ui/router.js" */
/** @import { Member } from "./zip.js" */
import { ApiError } from "../host/api.js";
import { playerName } from "../model/names.js";
import { t, withoutDirections } from "../text/text.js";
import { button, fill, h, setText } from "../ui/dom.js";
import { replaceScreen, setFragment } from "../ui/router.js";
import { STANDARD_RULES } from "../wire/constants.js";
import { day, drawPage, section } from "./page.js";
import { explainFile, filePicker, LARGEST_RECORD_BYTES, readRecord, recordsIn } from "./record-files.js";
import { askForReplay, showReplay } from "./replay.js";
import { termsOf } from "./results.js";
import { isZip } from "./zip.js";

const GAMES_A_PAGE = 20;

/** @type {Screen} */
export function fileScreen(root) {
  const status = h("p", { role: "status" });
  const fault = h("p", { class: "warning", role: "alert" });
  const picker = filePicker(choose);
  const games = h("div");
  const content = [
    h("div", { class: "paper" }, h("p", {}, t("replay.open.about")), picker, status, fault),
    games,
  ];
  let attempts = 0;

  /**
   * Do some work on a file, and show what went wrong. It is told whether it is still the latest.
   * @param {(isWanted: () => boolean) => Promise<unknown>} work
   */
  async function attempt(work) {
    const number = ++attempts;
    const isWanted = () => number === attempts && picker.isConnected;
    setText(fault, "");
    setText(status, t("replay.preparing"));
    try {
      await work(isWanted);
    } catch (error) {
      if (!isWanted()) return;
      setText(fault, explainFile(error));
      fault.scrollIntoView({ block: "nearest" });
    } finally {
      if (number === attempts) setText(status, "");
    }
  }

  /**
   * @param {() => Promise<Blob>} read
   * @param {HTMLElement} [wayBack]
   */
  function open(read, wayBack) {
    return attempt(async (isWanted) => {
      const body = await read();
      if (body.size > LARGEST_RECORD_BYTES) throw new ApiError("record_too_large");
      const replay = await askForReplay("/api/replay", body);
      if (isWanted()) replaceScreen((root, signal) => showReplay(root, signal, replay, wayBack));
    });
  }

  function showAgain() {
    setFragment("");
    replaceScreen((root) => drawPage(root, t("replay.open"), ...content));
  }

  /** @param {File} file */
  function choose(file) {
    fill(games);
    attempt(async (isWanted) => {
      if (!(await isZip(file))) return open(async () => file);
      const wayBack = button(t("zip.another"), showAgain, "small");
      const list = await gameList(await recordsIn(file), (member) => open(() => readRecord(member), wayBack));
      if (isWanted()) fill(games, list);
    });
  }

  drawPage(root, t("replay.open"), ...content);
}

/**
 * @param {Member[]} records
 * @param {(member: Member) => void} pick
 */
async function gameList(records, pick) {
  const list = h("ul", { class: "history" });
  const more = button(t("profile.more"), async () => (await addPage())[0]?.querySelector("button")?.focus());
  let shown = 0;
  async function addPage() {
    const page = records.slice(shown, shown + GAMES_A_PAGE);
    shown += page.length;
    more.hidden = shown === records.length;
    const items = [];
    // One at a time, so that only one record is ever unpacked in memory.
    for (const member of page) {
      const label = await describe(member).catch(() => [h("bdi", {}, withoutDirections(member.name))]);
      items.push(
        h("li", {}, h("button", { type: "button", onclick: () => pick(member) }, h("span", {}, ...label))),
      );
    }
    list.append(...items);
    return items;
  }
  await addPage();
  return section(t("zip.pick", { count: records.length }), list, more);
}

/**
 * Who played, what and when. It fails for a file of another shape, which the host explains if it is picked.
 * @param {Member} member
 */
async function describe(member) {
  const { players, rules, auto, started } = JSON.parse(await (await readRecord(member)).text());
  const names = { first: playerName(players[0], 0), second: playerName(players[1], 1) };
  const level = players[1].level ?? players[0].level;
  const details = [
    ...termsOf({
      rules: { ...STANDARD_RULES, ...rules },
      auto,
      handicap: players[0].gap_ms || players[1].gap_ms,
    }),
    level && t("level.short", { count: Number(level) }),
    started && day(started, { hour: "numeric", minute: "2-digit" }),
  ];
  return [t("zip.players", names), h("small", {}, details.filter(Boolean).join(" · "))];
}
