// The tables that a player's family has kept, on the first screen.

/** @import { KeptTables } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { settings } from "../settings/settings.js";
import { t } from "../text/text.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { link } from "../ui/router.js";

/**
 * Lists those of the player who is chosen now. If the host can't be asked, the list stays empty.
 * @param {HTMLElement} element
 */
export async function drawKeptTables(element) {
  const key = settings.player;
  fill(element);
  /** @type {KeptTables} */
  const { tables } = await ask("/api/me/tables", { key }).catch(() => ({ tables: [] }));
  if (key !== settings.player || tables.length === 0) return;
  const links = tables.map(({ id, name }) =>
    link(`/t/${id}`, "button on-felt with-face", icon("people"), h("bdi", {}, name)),
  );
  fill(element, h("nav", { class: "row", "aria-label": t("keep.yours") }, ...links));
}
