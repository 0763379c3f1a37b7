/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */

import { changeGameButton } from "../dialogs/change-game.js";
import { showInvitation } from "../dialogs/invitation.js";
import { showPlayers } from "../dialogs/players.js";
import { showSettings } from "../dialogs/settings.js";
import { host } from "../host/host.js";
import { standButton } from "../panels/seats.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { lazily, report } from "../ui/errors.js";
import { go } from "../ui/router.js";

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
export function showMenu(model, socket) {
  const { seats, table, you, names } = model;
  const isSeated = seats.length > 0 && model.connection === "online";
  const isPlaying = isSeated && table.phase === "playing" && !table.tutorial;
  const resignations = (isPlaying ? seats : []).map((seat) => {
    const text = you === null ? t("resign.named", { name: names[seat] }) : t("resign");
    return button(text, () => confirmResignation(model, socket, seat));
  });
  const leave = () => (isPlaying && model.sharesTable ? confirmLeaving(model, socket) : go("/"));
  const showPeople = () =>
    lazily(import("../family/people.js")).then((people) => people.showPeople(model, socket), report);
  const entries = [
    button(t("menu.back"), closeDialog, "primary"),
    host.isServer &&
      model.offers("seats") &&
      !table.tutorial &&
      button(t("invite.menu"), () => showInvitation(model, socket.id)),
    model.offers("turns") && model.connection === "online" && button(t("people.title"), showPeople),
    isSeated && button(t("terms.players"), () => showPlayers(model, socket)),
    isSeated && model.isBetweenGames && changeGameButton(model, socket.send),
    isSeated && model.isBetweenGames && standButton(model, socket.send),
    button(t("settings.title"), showSettings),
    ...resignations,
    button(t("menu.leave"), leave),
  ];
  openDialog(t("menu"), h("div", { class: "stack" }, ...entries));
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {number} seat
 */
function confirmResignation({ names }, { send }, seat) {
  const resign = () => {
    send({ type: "resign", seat });
    closeDialog();
  };
  openDialog(
    t("resign.title"),
    h("p", {}, t("resign.sure", { name: names[1 - seat] })),
    row(button(t("resign"), resign), button(t("menu.back"), closeDialog, "primary")),
  );
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
function confirmLeaving(model, socket) {
  const leave = () => {
    socket.leave();
    go("/");
  };
  const mayReturn = model.offers("pause");
  const other = { name: model.names[1 - model.seats[0]] };
  const content = [
    h("p", {}, t(mayReturn ? "leave.orLater" : "resign.sure", other)),
    button(t("leave.resign"), leave),
    mayReturn && button(t("leave.later"), () => go("/")),
    button(t("menu.back"), closeDialog, "primary"),
  ];
  openDialog(t("leave.title"), h("div", { class: "stack" }, ...content));
}
