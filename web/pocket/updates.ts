// Takes up a new version between games, and otherwise has the installed one checked.

import { engine, isAllSaved, isOurs, pocketHost } from "../host/pocket";
import { guestTrouble, hostTrouble } from "../peers/news";
import { VERSION } from "../peers/site";
import { currentPath } from "../platform/address";
import { historyNote, isDialogOpen, noteInHistory, route } from "../ui";
import { hasGuests, play, visiting } from "./friends";
import { askForUpdate, check, OWN_SCRIPT, ownRegistration, servedScript, tell, workers } from "./offline";
import { areSettingsUnsaved } from "./stored-settings";

// The page is never reloaded under the fingers of someone who is choosing a game.
const AFTER_A_TOUCH_MS = 10_000;
// Chromium puts a new service worker off for half a minute if the old one is serving a screen's pictures.
const AFTER_A_SCREEN_MS = 700;
const LOOK_MS = 1000;
// A host's cache may hold the new version back for minutes.
const ASK_AGAIN_MS = 30_000;

let [busyUntilMs, nextAskMs] = [0, 0];
/** Whether one of our service workers has taken over from another. */
let isReplaced = false;

/** A friend with another version can't play until the older of the two is replaced. */
function isKeptApart() {
  if (visiting.value) return guestTrouble.value === "version";
  return hostTrouble.value === "version" && !hasGuests.value && play.value !== "running";
}

async function look() {
  if (isKeptApart()) {
    if (!isOurs(workers?.controller)) return reloadOnce();
    if (performance.now() >= nextAskMs) {
      nextAskMs = performance.now() + ASK_AGAIN_MS;
      askForUpdate();
    }
  } else if (visiting.value || (currentPath().startsWith("/t/") && !engine.stopped.value)) return;
  const next = (await ownRegistration())?.waiting;
  const isOutdated = isReplaced && servedScript.value !== OWN_SCRIPT;
  // It is one or the other, since a check keeps the old service worker busy and so puts off the new one.
  if ((next || isOutdated) && (await isBetweenGames())) {
    if (next) tell(next, { type: "takeOver" });
    else location.reload();
  } else if (!document.hidden) check();
}

/** With no service worker, the page may have come from the browser's cache. */
async function reloadOnce() {
  if (historyNote().reloaded === VERSION || !(await isBetweenGames())) return;
  noteInHistory({ reloaded: VERSION });
  location.reload();
}

async function isBetweenGames() {
  if (visiting.value) return isKeptApart();
  // A version that can't start has no game to interrupt, and the next may be the cure.
  if (engine.stopped.value) return engine.stopped.value.trouble !== "elsewhere";
  // Until the engine is ready, another tab may be in mid-game.
  const isIdle = () =>
    engine.isReady.value &&
    (isKeptApart() ||
      (currentPath() === "/" && !hasGuests.value && !isDialogOpen.value && performance.now() > busyUntilMs));
  return isIdle() && (await isAllSaved()) && !areSettingsUnsaved.value && isIdle();
}

/** A new version's download would take the line from a game between friends. */
function askIfIdle() {
  if (!visiting.value && !hasGuests.value) askForUpdate();
}

function busyFor(ms: number) {
  busyUntilMs = performance.now() + ms;
}

export function takeUpUpdates() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => busyFor(AFTER_A_TOUCH_MS));
  route.subscribe(() => busyFor(AFTER_A_SCREEN_MS));
  setInterval(look, LOOK_MS);
  let wasOurs = isOurs(workers?.controller);
  workers?.addEventListener("controllerchange", () => {
    isReplaced = wasOurs && isOurs(workers?.controller);
    wasOurs = isOurs(workers?.controller);
  });
  servedScript.subscribe(() => isReplaced && look());
  pocketHost.ready.then(() => {
    if (isOurs(workers?.controller)) tell(workers?.controller, { type: "running", script: OWN_SCRIPT });
  });
  // An installed app may stay open for weeks, and a browser looks for a new version only when a page loads.
  addEventListener("online", askIfIdle);
  document.addEventListener("visibilitychange", () => document.hidden || askIfIdle());
}
