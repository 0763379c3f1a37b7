// The one way to whatever hosts the tables. Here that is the server, over HTTP and WebSockets. The
// pocket edition gives these members the same meaning with a worker: see pocket/engine.js.

import { urlOf } from "../platform/address.js";

/**
 * The part of a WebSocket that the page uses.
 * @typedef {Pick<WebSocket, "readyState" | "send" | "close" | "onopen" | "onmessage" | "onclose">} Socket
 */

export const host = {
  /** Whether other devices can reach it. What needs one is not shown otherwise. */
  isServer: true,
  /** No request's time starts to count before this. */
  ready: Promise.resolve(),
  /** The first screen waits for this, since the host may know of players that the browser has lost. */
  recalled: Promise.resolve(),
  hasQuickMatch: "quickMatch" in document.documentElement.dataset,
  /** Whether it can keep a copy of the browser's players in a cookie. */
  hasCookie: true,

  /**
   * @param {string} path
   * @param {RequestInit} init
   * @returns {Promise<Response>}
   */
  request(path, init) {
    return fetch(urlOf(path), init);
  },

  /**
   * @param {string} path
   * @returns {Socket}
   */
  openSocket(path) {
    return new WebSocket(urlOf(path).href.replace("http", "ws"));
  },
};
