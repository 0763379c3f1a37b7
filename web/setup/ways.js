// The ways to a table from other devices: over the Wi-Fi, and through the tunnel from far away.

/** @import { Child } from "../ui/dom.js" */
/** @import { Switches, Ways } from "../wire/types.js" */
import { ApiError, ask } from "../host/api.js";
import { urlOf } from "../platform/address.js";
import { t } from "../text/text.js";
import { button, dots, fill, h, row } from "../ui/dom.js";
import { explain, report } from "../ui/errors.js";
import { choiceRow } from "../ui/fields.js";
import { shareLink } from "../ui/share.js";

const POLL_MS = 500;

/** It outlasts a panel, which is drawn anew whenever the table changes. */
let prefersWifi = false;

export class WaysView {
  element = h("div", { class: "stack ways-view", tabindex: -1 });
  #drawn = "";
  #lacksProgram = false;
  #path;
  #code;
  #isMenu;

  /**
   * @param {string} id The table's.
   * @param {string | null} code
   * @param {{isMenu?: boolean}} [options] The menu also has the switch that shuts the Wi-Fi out.
   */
  constructor(id, code, { isMenu = false } = {}) {
    this.#path = `/t/${id}`;
    this.#code = code?.replace(/^(.{3})\s*/, "$1 ");
    this.#isMenu = isMenu;
    this.#refresh();
  }

  async #refresh() {
    /** @type {Ways} */
    let ways;
    try {
      ways = await ask("/api/ways");
    } catch (error) {
      const retry = button(t("trouble.retry"), () => this.#refresh(), "small");
      this.#drawn = "";
      return this.#show(h("p", { class: "warning" }, explain(error)), row(retry));
    }
    // An unchanged answer is not drawn again, so that a button doesn't vanish under a finger.
    const drawing = JSON.stringify([ways, this.#lacksProgram]);
    if (drawing !== this.#drawn) this.#draw(ways);
    this.#drawn = drawing;
    if (ways.switches?.tunnel === "starting")
      setTimeout(() => this.element.isConnected && this.#refresh(), POLL_MS);
  }

  /**
   * @param {"lan" | "tunnel"} way
   * @param {boolean} isOn
   */
  async #switch(way, isOn) {
    const hasBeenTold = this.#lacksProgram;
    this.#lacksProgram = false;
    prefersWifi = way === "lan";
    await ask(`/api/${way}`, { method: isOn ? "POST" : "DELETE" }).catch((error) => {
      this.#lacksProgram = error instanceof ApiError && error.code === "no_cloudflared";
      if (!this.#lacksProgram || hasBeenTold) report(error);
    });
    await this.#refresh();
  }

  /** @param {Child[]} content */
  #show(...content) {
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, ...content);
    if (hadFocus) this.element.focus();
  }

  /** @param {Ways} ways */
  #draw(ways) {
    const { switches, tunnel_url, lan_url } = ways;
    if (switches && !tunnel_url && !lan_url) {
      // Until a way is open, the QR code and the short code would lead another device nowhere.
      const closed = h("p", { class: "remarks" }, t("invite.lanClosed"));
      return this.#show(closed, ...this.#switches(switches, "primary", ""), this.#link(ways.url));
    }
    const codes = h("div", { class: "ways" });
    const drawCodes = () => fill(codes, ...this.#codes(ways));
    drawCodes();
    /** @type {["far" | "wifi", string][]} */
    const both = [
      ["far", t("ways.far")],
      ["wifi", t("ways.wifi")],
    ];
    const choice = choiceRow(t("ways.where"), both, prefersWifi ? "wifi" : "far", (way) => {
      prefersWifi = way === "wifi";
      drawCodes();
    });
    this.#show(
      tunnel_url && lan_url && choice,
      codes,
      tunnel_url && h("p", { class: "warning" }, t("ways.anyone")),
      ...(switches ? this.#switches(switches, "small", "small") : []),
    );
  }

  /** @param {Ways} ways */
  #codes({ url, tunnel_url, lan_url, lan_named_url }) {
    const wifiUrl = !tunnel_url || prefersWifi ? lan_url : null;
    const site = wifiUrl ?? url;
    // The site is in the picture's address only so that a browser never shows an earlier one.
    const query = new URLSearchParams({ way: wifiUrl ? "lan" : "shared", site });
    const code = this.#code && h("b", { class: "code", translate: "no" }, this.#code);
    const named = wifiUrl && lan_named_url !== wifiUrl && lan_named_url;
    return [
      h("img", { class: "qr", alt: t("invite.qr"), src: urlOf(`${this.#path}/qr.svg?${query}`) }),
      h(
        "div",
        { class: "stack" },
        code && h("p", {}, t("invite.code", { host: asTyped(site) }), code),
        named && h("p", { class: "remarks" }, t("ways.named", { hostName: asTyped(named) })),
        this.#link(site),
      ),
    ];
  }

  /** @param {string} site */
  #link(site) {
    return shareLink(urlOf(this.#path, site).href, t("invite.link"));
  }

  /**
   * @param {Switches} switches
   * @param {string} wifiLook
   * @param {string} farLook
   */
  #switches(switches, wifiLook, farLook) {
    const { lan, tunnel } = switches;
    const isFarOff = tunnel === "off" || tunnel === "failed";
    const farText = isFarOff ? (this.#lacksProgram ? "trouble.retry" : "ways.openFar") : "ways.closeFar";
    const buttons = row(
      lan === false && button(t("invite.openLan"), () => this.#switch("lan", true), wifiLook),
      lan && this.#isMenu && button(t("ways.closeWifi"), () => this.#switch("lan", false), "small"),
      button(t(farText), () => this.#switch("tunnel", isFarOff), farLook),
    );
    return [buttons, this.#lacksProgram ? howToInstall(switches) : tunnelNews(switches)];
  }
}

/** @param {string} site */
function asTyped(site) {
  return site.replace(/^\w+:\/\/|\/$/g, "");
}

/** @param {Switches} switches */
function tunnelNews({ tunnel, tunnel_trouble }) {
  if (tunnel === "starting") return h("div", { role: "status" }, h("p", {}, t("ways.opening")), dots());
  return (
    tunnel === "failed" &&
    h(
      "div",
      { role: "alert" },
      h("p", { class: "warning" }, t("ways.failed")),
      h("p", { class: "remarks", lang: "en" }, tunnel_trouble),
    )
  );
}

/** @param {Switches} switches */
function howToInstall({ install_command, install_url }) {
  const download = { href: install_url, target: "_blank", rel: "noreferrer" };
  return h(
    "div",
    { class: "stack", role: "alert" },
    h("p", {}, t(install_command ? "ways.install.command" : "ways.install.download")),
    install_command
      ? h("code", { translate: "no" }, install_command)
      : h("a", download, asTyped(install_url)),
  );
}
