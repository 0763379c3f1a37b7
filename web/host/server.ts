// The server that the page came from, over HTTP and WebSockets.

import { urlOf } from "../platform/address";
import type { Host } from "./host";

const { dataset } = document.documentElement;

export const serverHost: Host = {
  canInvite: true,
  isShared: true,
  canMakeTables: !("invited" in dataset),
  canTakeIn: !("invited" in dataset),
  canPairStrangers: "quickMatch" in dataset,
  canKeepCookie: true,
  isRemote: true,
  hasItsStorage: true,
  ready: Promise.resolve(),
  request: (path, init) => fetch(urlOf(path), init),
  openSocket: (path) => new WebSocket(urlOf(path).href.replace("http", "ws")),
};
