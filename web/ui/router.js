// Screens change without a page load, so that sound stays unlocked and nothing is fetched twice.

/** @import { Child } from "./dom.js" */
import { currentPath, urlOf } from "../platform/address.js";
import { h } from "./dom.js";

/**
 * Draws itself into `root`, and stops whatever it started when `signal` aborts.
 * @typedef {(root: HTMLElement, signal: AbortSignal, id: string) => void | Promise<void>} Screen
 */

/** @type {[RegExp, Screen][]} */
const screens = [];
/** @type {(() => void)[]} */
const listeners = [];
let current = new AbortController();

/**
 * @param {RegExp} path Its first group is the screen's `id`.
 * @param {Screen} screen
 */
export function addScreen(path, screen) {
  screens.push([path, screen]);
}

/** Draw the screen for the current address. */
export function show() {
  for (const [path, screen] of screens) {
    const found = path.exec(currentPath());
    if (found) return replaceScreen(screen, found[1]);
  }
}

/** @param {Screen} screen */
export function replaceScreen(screen, id = "") {
  current.abort();
  current = new AbortController();
  const root = document.createElement("main");
  document.body.replaceChildren(root);
  scrollTo(0, 0);
  screen(root, current.signal, id);
  for (const listener of listeners) listener();
}

/** @param {() => void} listener Is called whenever a screen has taken another's place. */
export function onScreen(listener) {
  listeners.push(listener);
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options] With `replace`, Back does not lead to the screen that is left.
 */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", urlOf(path));
  show();
}

/** What follows the "#" in this screen's address. */
export function fragment() {
  return location.hash.slice(1);
}

/**
 * This screen's URL with another fragment. A bare "#…" would be resolved against the page's base.
 * @param {string} text
 */
export function withFragment(text) {
  return Object.assign(new URL(location.href), { hash: text }).href;
}

/** @param {string} text */
export function setFragment(text) {
  history.replaceState(null, "", withFragment(text));
}

/**
 * Keep something with this page of the history, where it outlasts a reload.
 * @param {{seeking?: boolean, player?: string, token?: string}} note
 */
export function noteInHistory(note) {
  history.replaceState({ ...history.state, ...note }, "");
}

/**
 * A link within the game, followed without a page load.
 * @param {string} path
 * @param {string} look
 * @param {...Child} content
 */
export function link(path, look, ...content) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path);
  }
  return h("a", { href: urlOf(path), class: look, onclick }, ...content);
}

addEventListener("popstate", show);
