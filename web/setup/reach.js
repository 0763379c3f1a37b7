// Links that are meant for other devices, on a server that may not let those in yet.

import { ask } from "../host/api.js";
/** @import { ServerInfo } from "../wire/types.js" */
import { host } from "../host/host.js";
import { urlOf } from "../platform/address.js";
import { t } from "../text/text.js";
import { button, fill, h } from "../ui/dom.js";
import { report } from "../ui/errors.js";
import { shareLink } from "../ui/share.js";

/** @returns {Promise<ServerInfo | null>} Null in the pocket, where no link is of use to anyone else. */
export async function askAboutServer() {
  return host.isServer ? ask("/api/server") : null;
}

/**
 * The way to let other devices in, or null if there is no need or no way.
 * @param {ServerInfo} server
 * @param {(server: ServerInfo) => unknown} opened
 */
export function lanOffer(server, opened, look = "small") {
  if (server.reach !== "computer" || !server.can_open_lan) return null;
  const open = () => ask("/api/lan", { body: {} }).then(opened).catch(report);
  return h(
    "div",
    { class: "stack centred" },
    h("p", { class: "remarks" }, t("invite.lanClosed")),
    button(t("invite.openLan"), open, look),
  );
}

/**
 * @param {ServerInfo | null} server
 * @param {string} path
 * @param {string} label
 */
export function linkForOthers(server, path, label) {
  if (!server) return undefined;
  const ways = h("div", { class: "stack" });
  /** @param {ServerInfo} server */
  const draw = (server) => fill(ways, shareLink(urlOf(path, server.url).href, label), lanOffer(server, draw));
  draw(server);
  return ways;
}
