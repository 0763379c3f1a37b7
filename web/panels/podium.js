// The picture of a game's end: the winner with a crown, and the other player beside them.

/** @import { TableModel } from "../model/table-model.js" */
/** @import { Table } from "../wire/types.js" */
import { isGathering } from "../model/company.js";
import { seatFaces } from "../model/names.js";
import { wantsLessMotion } from "../settings/settings.js";
import { t } from "../text/text.js";
import { throwConfetti } from "../ui/confetti.js";
import { h } from "../ui/dom.js";
import { nameTag } from "../ui/name-tag.js";
import { portrait } from "../ui/portrait.js";
import { playSound } from "../ui/sound.js";

const JUMP = [
  { transform: "scale(1.12, .86)", offset: 0.15 },
  { transform: "translateY(-16%) rotate(-9deg)", offset: 0.45 },
  { transform: "scale(1.06, .94) rotate(4deg)", offset: 0.8 },
];

/**
 * @param {TableModel} model
 * @param {{isNew: boolean, hasTally: boolean}} options Only a new podium makes its entrance.
 */
export function podium({ table, view, names, you }, { isNew, hasTally }) {
  const winner = view.winner ?? 0;
  const faces = seatFaces(table);
  const hasLost = you === 1 - winner;
  const face = h("span", { class: "crowned" }, portrait(faces[winner], names[winner]));
  const cheerButton = h("button", { type: "button", "aria-label": t("over.cheer"), onclick: cheer }, face);
  /**
   * @param {number} seat
   * @param {HTMLElement} picture
   */
  const step = (seat, picture) =>
    h(
      "div",
      { class: seat === winner ? "first" : "second" },
      picture,
      h(
        "div",
        { class: "step" },
        nameTag(names[seat], names),
        hasTally && h("small", {}, tally(table, seat)),
      ),
    );
  const element = h(
    "div",
    { class: "podium", "data-lost": hasLost, "data-new": isNew },
    step(winner, cheerButton),
    step(1 - winner, portrait(faces[1 - winner], names[1 - winner])),
  );
  let sweepUp = () => {};
  function cheer() {
    sweepUp();
    sweepUp = throwConfetti(element);
    if (!wantsLessMotion()) face.animate(JUMP, 600);
    playSound("win");
  }
  return element;
}

/**
 * Two friends count their wins over each other. Among more people, it is the evening's wins over anyone.
 * @param {Table} table
 * @param {number} seat
 */
function tally(table, seat) {
  const player = table.players[seat];
  const member = isGathering(table) && table.members.find(({ id }) => id === player?.member);
  if (member) return t("over.winsTonight", { count: member.wins_tonight });
  return t("over.winsSoFar", { count: player?.wins ?? 0 });
}
