// "Bring games in": adds the games of a file from "Download my games" to a player's history here.

/** @import { Brought, GameNote } from "../wire/types.js" */
/** @import { Member } from "./zip.js" */
import { ApiError, ask, FILE_PATIENCE_MS } from "../host/api.js";
import { settings } from "../settings/settings.js";
import { shownName } from "../setup/naming.js";
import { t, withoutDirections } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { button, fill, h, setText } from "../ui/dom.js";
import { explainFile, filePicker, readRecord, recordsIn } from "./record-files.js";

const MOST_NAMES_OFFERED = 8;

/**
 * @typedef {object} Game
 * @property {Member} member
 * @property {number} started
 * @property {(string | null)[]} names By seat, and null for the computer.
 * @property {Partial<GameNote>} note
 */

/**
 * @param {string} key
 * @param {() => void} changed Called once games have been added.
 */
export function showBringing(key, changed) {
  const status = h("p", { role: "status" });
  const fault = h("p", { class: "warning", role: "alert" });
  const question = h("div", { class: "stack" });
  const picker = filePicker(async (file) => {
    picker.hidden = true;
    setText(fault, "");
    setText(status, t("bring.reading"));
    try {
      await bring(await recordsIn(file));
    } catch (error) {
      setText(status, "");
      setText(fault, explainFile(error));
    }
    picker.hidden = false;
  });
  const about = t("bring.about", { name: shownName(key) });
  openDialog(
    t("bring.title"),
    h("div", { class: "stack" }, h("p", {}, about), picker, question, status, fault),
  );

  /** @param {Member[]} members */
  async function bring(members) {
    const games = await gamesOf(members);
    await findSeats(games, settings.players[key], (names) => askWhichName(question, names));
    const counts = { added: 0, had: 0, skipped: members.length - games.length };
    try {
      for (const [index, game] of games.entries()) {
        if (!picker.isConnected) return;
        setText(status, t("bring.progress", { done: index, count: games.length }));
        counts[await send(key, game)]++;
      }
    } finally {
      if (counts.added > 0) changed();
    }
    const sentences = Object.entries(counts).map(([what, count]) => count && t(`bring.${what}`, { count }));
    setText(status, sentences.filter(Boolean).join(" "));
  }
}

/**
 * The members that look like records, oldest first, so that a level grows here as it grew there.
 * @param {Member[]} members
 */
async function gamesOf(members) {
  /** @type {Game[]} */
  const games = [];
  for (const member of members) {
    const text = await (await readRecord(member)).text();
    try {
      const { players, started } = JSON.parse(text);
      const names = [0, 1].map((seat) => (players[seat].level ? null : String(players[seat].name ?? "")));
      games.push({ member, started: Date.parse(started) || 0, names, note: noteOf(member) });
    } catch {
      // A file of another shape is counted as skipped.
    }
  }
  return games.sort((one, other) => one.started - other.started);
}

/** @param {Member} member */
function noteOf({ comment }) {
  try {
    return { ...JSON.parse(comment) };
  } catch {
    return {};
  }
}

/**
 * A file that was packed again, or made by the first release, has no notes of where the player sat.
 * @param {Game[]} games
 * @param {string} ownName
 * @param {(names: string[]) => Promise<string | null>} askName
 */
async function findSeats(games, ownName, askName) {
  for (const { names, note } of games) if (names.includes(null)) note.seat ??= names[0] === null ? 1 : 0;
  for (let name = /** @type {string | null} */ (ownName); name !== null; ) {
    for (const { names, note } of games) if (names.includes(name)) note.seat ??= names.indexOf(name);
    const open = games
      .filter(({ note }) => note.seat === undefined)
      .flatMap(({ names }) => names.map(String));
    /** @param {string} one */
    const count = (one) => open.filter((other) => other === one).length;
    const commonest = [...new Set(open)].sort((one, other) => count(other) - count(one));
    name = commonest.length > 0 ? await askName(commonest.slice(0, MOST_NAMES_OFFERED)) : null;
  }
}

/**
 * @param {HTMLElement} place
 * @param {string[]} names
 * @returns {Promise<string | null>}
 */
async function askWhichName(place, names) {
  const answer = await new Promise((choose) => {
    const choices = names.map((name) =>
      button(withoutDirections(name) || t("profile.nameless"), () => choose(name)),
    );
    fill(
      place,
      h("p", {}, t("bring.which")),
      ...choices,
      button(t("bring.none"), () => choose(null)),
    );
    choices[0].focus();
  });
  fill(place);
  return answer;
}

/**
 * A record that the host turns down is skipped. Any other failure stops the rest, which can be brought later.
 * @param {string} key
 * @param {Game} game
 */
async function send(key, { member, note }) {
  if (note.seat === undefined) return "skipped";
  const query = new URLSearchParams({ seat: `${note.seat}`, known_deal: `${note.known_deal === true}` });
  const options = { key, body: await readRecord(member), queues: true, patienceMs: FILE_PATIENCE_MS };
  try {
    /** @type {Brought} */
    const { added } = await ask(`/api/me/games?${query}`, options);
    return added ? "added" : "had";
  } catch (error) {
    if (error instanceof ApiError && /^(record_|bad_request)/.test(error.code)) return "skipped";
    throw error;
  }
}
