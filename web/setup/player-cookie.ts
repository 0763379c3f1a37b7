// Safari deletes what a script has stored after a week with no visit, but not a cookie that the server
// set. So the server is asked to put a copy of this browser's players in one, and to read it back.

import { effect } from "@preact/signals";
import { ask, request } from "../host/api";
import { host } from "../host/host";
import { FACES } from "../model/offered-names";
import { hasChosenFace } from "../settings/faces";
import { isOwnPlayer } from "../settings/players";
import { remember, settings } from "../settings/settings";
import { MOST_REMEMBERED } from "../wire/constants";
import type { RememberedPlayers } from "../wire/types";

/** A write goes by this redirect, which also clears the cookie that 1.1 set. */
const ROUTE = "/api/browser/players";
const OWN_ROUTE = `/api/browser/${document.documentElement.dataset.cookie}/players`;

/** Resolves once a browser that has lost its players has them back, or can't have them. */
export async function keepPlayersInCookie() {
  if (!host.canKeepCookie) return;
  const restoring = settings.hasReadCookie ? null : restore();
  if (Object.keys(settings.players).length === 0) await restoring;
  let copying = Promise.resolve();
  let copied = "";
  // Each visit renews the cookie's 400 days. A cookie that has not been read may hold the only copy of someone.
  effect(() => {
    const players = playersToKeep();
    const list = JSON.stringify(players);
    if (!settings.hasReadCookie || players.length === 0) return;
    // One request at a time, or an older list could be the one that stays.
    copying = copying
      .then(async () => {
        if (list !== copied) await request(ROUTE, { method: "PUT", body: { players } });
        copied = list;
      })
      // The next change or the next visit tries again.
      .catch(() => {});
  });
}

async function restore() {
  const found = await ask<RememberedPlayers>(OWN_ROUTE).catch(() => null);
  if (!found) return;
  const lost = found.players.filter(({ key }) => !isOwnPlayer(key));
  const faces = lost.filter(({ face }) => FACES.includes(face)).map(({ key, face }) => [key, face]);
  remember({
    hasReadCookie: true,
    ...(lost.length > 0 && {
      players: { ...Object.fromEntries(lost.map(({ key, name }) => [key, name])), ...settings.players },
      faces: { ...Object.fromEntries(faces), ...settings.faces },
      player: settings.player || lost[0].key,
    }),
  });
}

function playersToKeep() {
  const { player, players, faces } = settings;
  return [...new Set([player, ...Object.keys(players)])]
    .filter(isOwnPlayer)
    .slice(0, MOST_REMEMBERED)
    .map((key) => ({ key, name: players[key], face: hasChosenFace(key) ? faces[key] : "" }));
}
