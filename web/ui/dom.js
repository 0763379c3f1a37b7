import { piecesOf } from "../text/text.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Make an element. Strings become text and never markup, so a name shows as it was typed.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] `onclick` and the like add listeners.
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  // These two hold names and key labels, which are not for the browser's translator.
  if (tag === "bdi" || tag === "kbd") element.setAttribute("translate", "no");
  return populate(element, attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const shown = /** @type {(Node | string)[]} */ (children.filter(Boolean));
  element.replaceChildren(...(element instanceof HTMLElement ? shown.map(withNamesMarked) : shown));
}

/**
 * A sentence whose names the translator leaves alone. It stays one element, or a flex box would space it out.
 * @param {Node | string} child
 */
function withNamesMarked(child) {
  const pieces = typeof child === "string" && piecesOf(child);
  if (!pieces) return child;
  const sentence = document.createElement("spit-sentence");
  for (const { words, isName } of pieces) {
    const name = isName && Object.assign(document.createElement("bdi"), { textContent: words });
    if (name) name.setAttribute("translate", "no");
    sentence.append(name || words);
  }
  return sentence;
}

/**
 * Writes only a change: rewriting costs a layout, and makes a screen reader say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * @param {string} text
 * @param {(event: Event) => unknown} onclick
 */
export function button(text, onclick, look = "") {
  return h("button", { type: "button", class: `button ${look}`, onclick }, text);
}

export function dots() {
  return h("div", { class: "dots", "aria-hidden": "true" }, h("i"), h("i"), h("i"));
}

/** @param {...Child} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}
