// The pocket as the page sees it: its own tables, and those on friends' devices to which it has an invitation.

import type { Host } from "../host/host";
import { pocketHost } from "../host/pocket";
import { isInvitation } from "../model/invitation";
import { GuestSocket } from "./guest-socket";
import { FRIENDS_GAME, replayOf } from "./hosts-games";
import { forgetGamesOf, takeInGames } from "./received";
import { canMeet } from "./site";

export const pocketWithFriends: Host = {
  ...pocketHost,
  canInvite: canMeet,
  get hasItsStorage() {
    return pocketHost.hasItsStorage;
  },
  get ready() {
    return pocketHost.ready.then(takeInGames);
  },
  async request(path, init) {
    const game = FRIENDS_GAME.exec(path)?.[1];
    if (game) return replayOf(game);
    const key = new Headers(init.headers).get("Spit-Key");
    if (key && path === "/api/me" && init.method === "DELETE") forgetGamesOf(key);
    return pocketHost.request(path, init);
  },
  openSocket(path) {
    const table = path.split("/")[2];
    return isInvitation(table) ? new GuestSocket(table) : pocketHost.openSocket(path);
  },
};
