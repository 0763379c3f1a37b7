// What a player can do with their own data: rename, pass on, export and delete it.

import { request } from "../host/api.js";
import { host } from "../host/host.js";
import { forgetPlayer, whoPlays } from "../settings/players.js";
import { renameButton, shownName } from "../setup/naming.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { report } from "../ui/errors.js";
import { link } from "../ui/router.js";
import { showBringing } from "./bringing.js";
import { section } from "./page.js";
import { showPass } from "./passing.js";

/**
 * @param {string} key
 * @param {() => void} changed Called when the player has got more games.
 * @param {boolean} [isLimited] Whether a table's owner let this device in as another player.
 */
export function dataSection(key, changed, isLimited) {
  return section(
    t("data.title"),
    h("p", { class: "remarks" }, isLimited ? t("data.limited", { name: shownName(key) }) : t("data.about")),
    renameButton(key),
    host.isServer && !isLimited && button(t("data.pass"), () => showPass(key).catch(report)),
    button(t("data.export"), () => download("/api/me/export", { key }).catch(report)),
    button(t("bring.title"), () => showBringing(key, changed)),
    link("/replay", "button", t("replay.open")),
    button(t("data.delete"), () => confirmDeletion(key)),
  );
}

/** @param {string} key */
function confirmDeletion(key) {
  async function remove() {
    await request("/api/me", { key, method: "DELETE" });
    forgetPlayer(key);
    whoPlays();
    closeDialog();
  }
  const buttons = row(
    button(t("data.delete.yes"), () => remove().catch(report)),
    button(t("data.keep"), closeDialog, "primary"),
  );
  openDialog(t("data.delete"), h("p", {}, t("data.delete.sure", { name: shownName(key) })), buttons);
}
