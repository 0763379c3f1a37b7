// Installs the site for offline use, and takes up a new version between games.

import { host } from "../host/host.js";
import { currentPath } from "../platform/address.js";
import { isDialogOpen } from "../ui/dialog.js";
import { onScreen } from "../ui/router.js";
import { engine, isAllSaved, note, SERVICE_WORKER } from "./engine.js";

// The page is never reloaded under the fingers of someone who is choosing a game.
const AFTER_A_TOUCH_MS = 10_000;
// Chromium puts a new service worker off for half a minute if the old one is serving a screen's pictures.
const AFTER_A_SCREEN_MS = 700;
const LOOK_MS = 500;

/** @type {ServiceWorkerContainer | undefined} There is none over plain HTTP. */
const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let busyUntilMs = 0;
/** Whether a new version has taken over, and this page is still the old one. */
let isOutdated = false;

/** A first install waits for the engine, whose files are then in the cache already. */
async function register() {
  if (!(engine.isInstalled || engine.isReady)) return;
  registration = (await workers?.register(SERVICE_WORKER).catch(() => undefined)) ?? registration;
}

async function takeUp() {
  const next = registration?.waiting;
  if (!(next || isOutdated) || !(await isBetweenGames())) return;
  if (next) next.postMessage({ type: "takeOver" });
  else location.reload();
}

async function isBetweenGames() {
  // A version that can't start has no game to interrupt, and the next may be the cure.
  if (engine.trouble) return engine.trouble !== "elsewhere";
  // Until the engine is ready, another tab may be in mid-game.
  const isIdle = () =>
    engine.isReady && currentPath() === "/" && !isDialogOpen() && performance.now() > busyUntilMs;
  return isIdle() && (await isAllSaved()) && isIdle();
}

/** @param {number} ms */
function busyFor(ms) {
  busyUntilMs = performance.now() + ms;
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => busyFor(AFTER_A_TOUCH_MS));
onScreen(() => busyFor(AFTER_A_SCREEN_MS));
setInterval(takeUp, LOOK_MS);
workers?.addEventListener("controllerchange", () => {
  if (workers.controller?.scriptURL !== SERVICE_WORKER) return;
  isOutdated = engine.isInstalled;
  note({ isInstalled: true });
  takeUp();
});
register();
host.ready.then(() => {
  register();
  const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[src]")).src;
  if (engine.isInstalled) workers?.controller?.postMessage({ type: "running", script });
});
addEventListener("online", register);
// An installed app may stay open for weeks, and a browser looks for a new version only when a page loads.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  // An install that broke off has left nothing to update, and begins again.
  register().then(() => registration?.update().catch(() => {}));
});
