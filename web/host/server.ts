// The server that the page came from, over HTTP and WebSockets.

import { urlOf } from "../platform/address";
import type { Host } from "./host";

export const serverHost: Host = {
  canInvite: true,
  isShared: true,
  canPairStrangers: "quickMatch" in document.documentElement.dataset,
  canKeepCookie: true,
  isRemote: true,
  hasItsStorage: true,
  ready: Promise.resolve(),
  request: (path, init) => fetch(urlOf(path), init),
  openSocket: (path) => new WebSocket(urlOf(path).href.replace("http", "ws")),
};
