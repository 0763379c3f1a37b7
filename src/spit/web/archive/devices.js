// The devices that were let in for a player, and shutting one out.

/** @import { Device } from "../wire/types.js" */
import { request } from "../host/api.js";
import { shownName } from "../setup/naming.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { report } from "../ui/errors.js";
import { day, section } from "./page.js";

/**
 * @param {string} key
 * @param {Device[]} devices
 * @param {() => void} changed
 */
export function devicesSection(key, devices, changed) {
  const entries = devices.map(({ id, since, whole, table, own }) => {
    const reach = whole ? t("devices.whole") : table ? t("devices.at", { table }) : t("devices.atOne");
    const details = [since && day(since), own && t("devices.own")].filter(Boolean).join(" · ");
    const shutOut = !own && button(t("devices.shutOut"), () => confirmShuttingOut(key, id, changed), "small");
    return h("li", {}, h("span", {}, reach, h("small", {}, details)), shutOut);
  });
  return entries.length > 0 && section(t("devices.title"), h("ul", { class: "devices" }, ...entries));
}

/**
 * @param {string} key
 * @param {string} id
 * @param {() => void} changed
 */
function confirmShuttingOut(key, id, changed) {
  async function shutOut() {
    closeDialog();
    await request(`/api/me/devices/${id}`, { key, method: "DELETE" }).catch(report);
    changed();
  }
  const buttons = row(button(t("devices.shutOut"), shutOut), button(t("data.keep"), closeDialog, "primary"));
  openDialog(t("devices.shutOut"), h("p", {}, t("devices.shutOut.sure", { name: shownName(key) })), buttons);
}
