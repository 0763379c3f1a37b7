// What the screens about finished games share.

/** @import { Child } from "../ui/dom.js" */
import { language, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { link } from "../ui/router.js";

export function homeLink() {
  const home = link("/", "icon-button", icon("home"));
  home.setAttribute("aria-label", t("home"));
  return home;
}

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {...Child} content
 */
export function drawPage(root, title, ...content) {
  root.className = "archive";
  root.replaceChildren(
    h("div", { class: "column" }, h("div", { class: "heading" }, homeLink(), h("h1", {}, title)), ...content),
  );
}

/**
 * @param {string} title
 * @param {...Child} content
 */
export function section(title, ...content) {
  return h("div", { class: "paper" }, h("h2", {}, title), ...content);
}

/**
 * A table whose first column names its rows.
 * @param {Child[] | null} head
 * @param {Child[][]} rows
 */
export function figures(head, rows) {
  const heads = head?.map((title) => (title ? h("th", { scope: "col" }, title) : h("td")));
  const body = rows.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
  );
  return h(
    "table",
    { class: "figures" },
    heads && h("thead", {}, h("tr", {}, ...heads)),
    h("tbody", {}, ...body),
  );
}

/** @param {number} ms */
export function clock(ms) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {number} value */
export function number(value, digits = 1) {
  return value.toLocaleString(language(), { maximumFractionDigits: digits });
}

/** @param {number} ms */
export function seconds(ms) {
  return t("count.seconds", { seconds: number(ms / 1000, ms < 10_000 ? 2 : 1) });
}

/**
 * @param {string | number} time
 * @param {Intl.DateTimeFormatOptions} options
 */
export function day(time, options = {}) {
  const text = new Date(time).toLocaleString(language(), { month: "short", day: "numeric", ...options });
  return text.replaceAll(" ", "\u00a0");
}
