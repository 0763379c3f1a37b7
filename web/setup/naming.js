// Adding a player and renaming one. They are separate acts, and neither can be taken for the other.

import { request } from "../host/api.js";
import { FACES, faceOf, nameForFace, saveFace } from "../settings/faces.js";
import { newKey, offeredName, savePlayer, tidyName } from "../settings/players.js";
import { settings } from "../settings/settings.js";
import { likeness, tellApart } from "../text/distinct.js";
import { errorText, t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h, setText } from "../ui/dom.js";
import { choiceRow, field } from "../ui/fields.js";
import { portrait } from "../ui/portrait.js";
import { LONGEST_NAME } from "../wire/constants.js";

/**
 * A player's name as this browser shows it, which is never like that of another of its players.
 * @param {string} key
 */
export function shownName(key) {
  return tellApart(Object.values(settings.players))[Object.keys(settings.players).indexOf(key)];
}

/** @param {(key: string) => void} added */
export function showNewPlayer(added) {
  const key = newKey();
  askForName(key, t("players.add"), t("players.add.about"), () => added(key));
}

/** @param {string} key */
export function showIntroduction(key) {
  askForName(key, t("who.choose"), t("who.choose.about"), () => tellHost(key));
}

/**
 * Give the rivals' tallies a player's new name. If this fails, the player's next game brings it.
 * @param {string} key
 */
function tellHost(key) {
  request("/api/me", { key, method: "PATCH", body: { name: settings.players[key] } }).catch(() => {});
}

/** @param {string} key */
export function renameButton(key, look = "") {
  const values = { name: shownName(key) };
  const title = t("players.rename", values);
  return button(
    title,
    () => askForName(key, title, t("players.rename.about", values), () => tellHost(key)),
    look,
  );
}

/**
 * @param {string} key
 * @param {string} title
 * @param {string} about
 */
function askForName(key, title, about, saved = () => {}) {
  const value = settings.players[key] ?? offeredName();
  const attributes = { type: "text", value, maxlength: LONGEST_NAME, required: true, pattern: ".*\\S.*" };
  const input = h("input", { ...attributes, dir: "auto", autocomplete: "off" });
  const fault = h("p", { class: "warning", role: "alert" });
  let face = faceOf(key, value);
  const animals = t("name.animals").split(" ");
  const faces = choiceRow(
    t("who.face"),
    FACES.map((one, index) => [one, portrait(one), h("span", { class: "unseen" }, animals[index])]),
    face,
    (chosen) => {
      face = chosen;
      input.value = nameForFace(input.value, face);
    },
  );
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const name = tidyName(input.value);
    const namesake = Object.entries(settings.players).find(
      ([other, taken]) => other !== key && likeness(taken) === likeness(name),
    );
    if (!likeness(name)) return setText(fault, errorText("bad_name"));
    if (namesake) return setText(fault, t("players.nameTaken", { name: namesake[1] }));
    saveFace(key, face);
    savePlayer(key, name);
    closeDialog();
    saved();
  }
  const save = h("button", { class: "button primary" }, t("save"));
  const remark = h("p", { class: "remarks" }, about);
  openDialog(
    title,
    h(
      "form",
      { class: "stack naming", onsubmit },
      field(t("players.name"), input),
      faces,
      remark,
      fault,
      save,
    ),
  );
  input.focus();
  input.select();
}
