// Choosing who plays: one tap on a player, or on "Someone new". It never changes a name.

import { whoPlays } from "../settings/players.js";
import { remember, settings } from "../settings/settings.js";
import { tellApart } from "../text/distinct.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, fill, h } from "../ui/dom.js";
import { choiceRow } from "../ui/fields.js";
import { iconButton } from "../ui/icons.js";
import { nameTag } from "../ui/name-tag.js";
import { renameButton, showNewPlayer } from "./naming.js";

export const ROLES = /** @type {const} */ (["player", "secondPlayer"]);

/** @returns {[key: string, tag: HTMLElement][]} */
function playerTags() {
  const names = tellApart(Object.values(settings.players));
  return Object.keys(settings.players).map((key, index) => [key, nameTag(names[index], names)]);
}

/**
 * This browser's players, as the first screen shows them.
 * @param {HTMLElement} element Filled anew at each call.
 */
export function drawPlayerSwitch(element) {
  const { player } = whoPlays();
  /** @param {string} key */
  function choose(key) {
    // Choosing the second player of two swaps them, so that the same two still play.
    remember({ player: key, ...(key === settings.secondPlayer && { secondPlayer: settings.player }) });
  }
  const add = iconButton("add", t("players.add"), () => showNewPlayer(choose));
  const hadFocus = element.contains(document.activeElement);
  element.className = "player-switch";
  fill(element, choiceRow(t("players.switch"), playerTags(), player, choose), add);
  if (hadFocus) /** @type {HTMLElement | null} */ (element.querySelector(":checked"))?.focus();
}

/**
 * Choose a player for each of one or two seats. Choosing the other seat's player swaps the two.
 * @param {(string | undefined)[]} chosen Their keys now.
 * @param {(index: number, key: string) => void} choose
 */
export function showPlayerChoice(chosen, choose) {
  const keys = [...chosen];
  const renaming = h("div", { class: "row" });
  /** @type {(() => void)[]} */
  const painters = [() => fill(renaming, ...keys.map((key) => key && renameButton(key, "small")))];
  const paint = () => {
    for (const painter of painters) painter();
  };

  /**
   * @param {number} index
   * @param {string} key
   */
  function pick(index, key) {
    if (key !== keys[index]) {
      if (keys.includes(key)) keys[1 - index] = keys[index];
      keys[index] = key;
      remember(Object.fromEntries(keys.flatMap((one, role) => (one ? [[ROLES[role], one]] : []))));
      choose(index, key);
    }
    if (keys.length === 1) closeDialog();
    paint();
  }

  const sections = keys.flatMap((_, index) => {
    const label = keys.length === 1 ? t("players.switch") : t("name.nameless", { number: index + 1 });
    const players = playerTags().map(([key, tag]) => {
      const chip = h("button", { type: "button", class: "button", onclick: () => pick(index, key) }, tag);
      painters.push(() => chip.setAttribute("aria-pressed", `${keys[index] === key}`));
      return chip;
    });
    const add = button(t("players.add"), () => showNewPlayer((key) => pick(index, key)), "new");
    const group = h("div", { class: "player-chips", role: "group", "aria-label": label }, ...players, add);
    return [keys.length > 1 && h("h3", {}, label), group];
  });
  paint();
  openDialog(t("players.switch"), h("div", { class: "stack player-choice" }, ...sections, h("hr"), renaming));
}
