// The menu's way to a table's link, QR code and short code, and to the switches that let others in.

/** @import { TableModel } from "../model/table-model.js" */
import { WaysView } from "../setup/ways.js";
import { t } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/**
 * @param {TableModel} model
 * @param {string} id
 */
export function showInvitation({ table }, id) {
  const remark = !table.players.includes(null) && h("p", { class: "remarks" }, t("invite.toWatch"));
  const ways = new WaysView(id, table.code, { isMenu: true });
  openDialog(t("invite.menu"), h("div", { class: "stack centred" }, ways.element, remark));
}
