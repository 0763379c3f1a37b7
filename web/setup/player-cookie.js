// Safari deletes what a script has stored after a week with no visit, but not a cookie that the server
// set. So the server is asked to put a copy of this browser's players in one, and to read it back.

/** @import { RememberedPlayers } from "../wire/types.js" */
import { ask, request } from "../host/api.js";
import { host } from "../host/host.js";
import { FACES, hasChosenFace } from "../settings/faces.js";
import { onSettings, remember, settings } from "../settings/settings.js";
import { MOST_REMEMBERED } from "../wire/constants.js";

const ROUTE = "/api/browser/players";

let copied = "";
let copying = Promise.resolve();

/** Resolves once a browser that has lost its players has them back, or can't have them. */
export async function keepPlayersInCookie() {
  if (!host.hasCookie) return;
  const restoring = settings.hasReadCookie ? null : restore();
  if (Object.keys(settings.players).length === 0) await restoring;
  onSettings((changed) => (changed.players || changed.player || changed.faces) && copySoon());
  // Each visit renews the cookie's 400 days.
  Promise.resolve(restoring).then(copySoon);
}

async function restore() {
  /** @type {RememberedPlayers | null} */
  const found = await ask(ROUTE).catch(() => null);
  if (!found) return;
  const lost = found.players.filter(({ key }) => !Object.hasOwn(settings.players, key));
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

/** One request at a time, or an older list could be the one that stays. */
function copySoon() {
  copying = copying.then(copy);
}

async function copy() {
  // A cookie that has not been read may hold the only copy of someone.
  if (!settings.hasReadCookie) return;
  const keys = new Set([settings.player, ...Object.keys(settings.players)]);
  const players = [...keys]
    .filter((key) => Object.hasOwn(settings.players, key))
    .slice(0, MOST_REMEMBERED)
    .map((key) => ({
      key,
      name: settings.players[key],
      face: hasChosenFace(key) ? settings.faces[key] : "",
    }));
  const list = JSON.stringify(players);
  if (list === copied || players.length === 0) return;
  await request(ROUTE, { method: "PUT", body: { players } }).then(
    () => {
      copied = list;
    },
    // The next change or the next visit tries again.
    () => {},
  );
}
