// Choosing the computer: a button for the first screen, and the ladder that it opens.

import { aboutOpponent, LEVELS, opponentName, rungOf } from "../model/ladder.js";
import { remember, settings } from "../settings/settings.js";
import { rungFace, rungs } from "../setup/rungs.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * The button is drawn anew by `show`, and keeps the focus meanwhile.
 * @returns {{element: HTMLElement, show: (level: number, beaten: number[]) => void}}
 */
export function ladderButton() {
  /** @type {number[]} */
  let ticks = [];
  let drawn = "";
  const attributes = { type: "button", class: "ladder-button", "aria-haspopup": "dialog" };
  const element = h("button", { ...attributes, onclick: () => showLadder(ticks) });
  return {
    element,
    show(level, beaten) {
      ticks = beaten;
      const rung = rungOf(level);
      const [title, remark] = settings.matchMe
        ? [t("level.matchMe"), opponentName(rung)]
        : [opponentName(rung), t("level.short", { count: rung })];
      if (drawn === `${title} ${remark} ${beaten}`) return;
      drawn = `${title} ${remark} ${beaten}`;
      const words = h("span", {}, h("b", {}, title), " · ", remark);
      fill(element, h("span", { class: "chosen" }, words, icon("forward")), rungs(beaten, rung));
    },
  };
}

/** @param {number[]} beaten */
function showLadder(beaten) {
  const isMatching = settings.matchMe;
  const matchMe = choice({ matchMe: true }, isMatching, words(t("level.matchMe"), t("level.matchMe.about")));
  const steps = LEVELS.map((level) =>
    choice(
      { matchMe: false, level },
      !isMatching && level === rungOf(settings.level),
      rungFace(level, beaten.includes(level)),
      words(opponentName(level), aboutOpponent(level)),
      h(
        "span",
        { class: "unseen" },
        t(beaten.includes(level) ? "ladder.level.beaten" : "level.short", { count: level }),
      ),
      h("span", { class: "number", "aria-hidden": "true" }, `${level}`),
    ),
  );
  const chosen = [matchMe, ...steps].find((one) => one.getAttribute("aria-pressed") === "true");
  openDialog(
    t("ladder.title", { game: t(`game.${settings.rules.game}`) }),
    h("div", { class: "ladder" }, matchMe, ...steps, h("p", { class: "remarks" }, t("ladder.ticks"))),
  );
  chosen?.focus();
}

/**
 * @param {{matchMe: boolean, level?: number}} change
 * @param {boolean} isChosen
 * @param {...HTMLElement} content
 */
function choice(change, isChosen, ...content) {
  const onclick = () => {
    remember(change);
    closeDialog();
  };
  return h("button", { type: "button", "aria-pressed": `${isChosen}`, onclick }, ...content);
}

/**
 * @param {string} title
 * @param {string} remark
 */
function words(title, remark) {
  return h("span", { class: "words" }, h("b", {}, title), " ", h("small", {}, remark));
}
