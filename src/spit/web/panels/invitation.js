// The ways to a table with a free seat: its link, its QR code and its short code.

/** @import { ServerInfo } from "../wire.js" */
/** @import { Store } from "../play/store.js" */
/** @import { Line, Panel } from "./panels.js" */
import { ask, report } from "../api.js";
import { t } from "../text/text.js";
import { button, fill, h } from "../ui/dom.js";
import { shareLink } from "../ui/share.js";
import { terms } from "./terms.js";

/**
 * @param {Store} store
 * @param {Line} line
 * @returns {Panel}
 */
export function invitation(store, { id, send }) {
  const ways = h("div", { class: "ways" });

  /** @param {ServerInfo} server */
  function draw(server) {
    const url = new URL(`/t/${id}`, server.url);
    const sharing = shareLink(url.href, t("invite.link"));
    if (server.reach === "computer" && server.can_open_lan) {
      // Until then, the link and the codes would lead another device nowhere.
      const open = button(
        t("invite.openLan"),
        () => ask("/api/lan", { body: {} }).then(draw, report),
        "primary",
      );
      return fill(ways, h("div", { class: "stack" }, h("p", {}, t("invite.lanClosed")), open, sharing));
    }
    const code = store.table.code?.replace(/^(.{3})\s*/, "$1 ");
    fill(
      ways,
      h("img", { class: "qr", alt: t("invite.qr"), src: `/t/${id}/qr.svg?${server.reach}` }),
      h(
        "div",
        { class: "stack" },
        code && h("p", {}, t("invite.code", { host: url.host }), h("b", { class: "code" }, code)),
        sharing,
      ),
    );
  }

  ask("/api/server").then(draw, report);
  const seated = store.table.players.flatMap((player, seat) => (player ? store.names[seat] : []));
  const who =
    store.you === null
      ? seated.map((name) => t("invite.seated", { name }))
      : [t("invite.you", { name: store.names[store.you] })];
  return [
    t(store.you === null ? "invite.watching" : "invite.title"),
    ways,
    h("hr"),
    ...who.map((text) => h("p", {}, text)),
    ...terms(store, send),
  ];
}
