/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
import { changeGameButton } from "../dialogs/change-game.js";
import { handicapTexts, showHandicaps } from "../dialogs/handicaps.js";
import { showPlayers } from "../dialogs/players.js";
import { hasSay } from "../model/company.js";
import { latencyWarning } from "../model/status.js";
import { describeRules } from "../setup/house-rules.js";
import { t } from "../text/text.js";
import { button, h, row } from "../ui/dom.js";

/**
 * What both players see before the first flip: the rules, the handicaps, and what they may still change.
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {...Child} moreButtons
 */
export function terms(model, socket, ...moreButtons) {
  const { table, seats, names, view } = model;
  const head_start = table.players.map((player) => player?.head_start ?? 0);
  const gap_ms = table.players.map((player) => player?.gap_ms ?? 0);
  const isShared = seats.length === 2;
  const remarks = [
    // On one device there is no room for the handicaps here, and both name plates have them.
    ...(isShared ? [] : handicapTexts({ head_start, gap_ms }, names)),
    isShared && view.rules.game === "speed" && t("terms.openHands"),
    table.daily && t("daily.firstTry"),
    latencyWarning(model),
  ].filter(Boolean);
  const isSeated = seats.length > 0;
  const mayHandicap = hasSay(model) && model.offers("handicap") && !table.players.includes(null);
  return [
    h(
      "p",
      {},
      h("b", {}, t(`game.${view.rules.game}`)),
      " · ",
      describeRules({ rules: view.rules, auto: table.auto }),
    ),
    remarks.length > 0 && h("p", { class: "remarks" }, remarks.join(" ")),
    row(
      isSeated && button(t("terms.players"), () => showPlayers(model, socket), "small"),
      changeGameButton(model, socket.send, "small"),
      mayHandicap && button(t("handicap.title"), () => showHandicaps(model, socket.send), "small"),
      ...moreButtons,
    ),
  ];
}
