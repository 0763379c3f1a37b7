// The devices that were let in for a player, and shutting one out.

/** @import { Device } from "../wire/types.js" */
import { request } from "../host/api.js";
import { shownName } from "../setup/naming.js";
import { t } from "../text/text.js";
import { confirmingButton } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { report } from "../ui/errors.js";
import { day, section } from "./page.js";

/**
 * @param {string} key
 * @param {Device[]} devices
 * @param {() => void} changed
 */
export function devicesSection(key, devices, changed) {
  const sure = t("devices.shutOut.sure", { name: shownName(key) });
  const entries = devices.map(({ id, since, whole, table, own }) => {
    const reach = whole ? t("devices.whole") : table ? t("devices.at", { table }) : t("devices.atOne");
    const details = [since && day(since), own && t("devices.own")].filter(Boolean).join(" · ");
    const act = () => request(`/api/me/devices/${id}`, { key, method: "DELETE" }).catch(report).then(changed);
    const shutOut = !own && confirmingButton(t("devices.shutOut"), sure, act, "small");
    return h("li", {}, h("span", {}, reach, h("small", {}, details)), shutOut);
  });
  return entries.length > 0 && section(t("devices.title"), h("ul", { class: "devices" }, ...entries));
}
