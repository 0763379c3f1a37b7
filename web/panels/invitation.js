/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Panel } from "./panel.js" */
import { WaysView } from "../setup/ways.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { seatButtons, standButton, whoHasLeft } from "./seats.js";
import { terms } from "./terms.js";

/**
 * The panel of a table that has a free seat before its game.
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @returns {Panel}
 */
export function invitation(model, socket) {
  const { table, names, you } = model;
  const seated = table.players.flatMap((player, seat) => (player ? names[seat] : []));
  const who =
    you === null
      ? seated.map((name) => t("invite.seated", { name }))
      : [t("invite.you", { name: names[you] })];
  // At a kept table, whoever left may have done so a week ago.
  const gone = !table.kept && whoHasLeft(model);
  return [
    table.kept?.name || gone || t(you === null ? "invite.watching" : "invite.title"),
    gone && h("p", {}, t("seat.isFree")),
    new WaysView(socket.id, table.code).element,
    h("hr"),
    ...who.map((text) => h("p", {}, text)),
    ...terms(
      model,
      socket,
      standButton(model, socket.send, "small"),
      ...seatButtons(model, socket.send, "small"),
    ),
  ];
}
