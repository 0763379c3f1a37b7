// Installs the site for offline use, and takes up a new version between games.

import { engine, isAllSaved, pocketHost, SERVICE_WORKER } from "../host/pocket";
import { currentPath } from "../platform/address";
import { isDialogOpen, route } from "../ui";

// The page is never reloaded under the fingers of someone who is choosing a game.
const AFTER_A_TOUCH_MS = 10_000;
// Chromium puts a new service worker off for half a minute if the old one is serving a screen's pictures.
const AFTER_A_SCREEN_MS = 700;
const LOOK_MS = 500;

/** There is none over plain HTTP. */
const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
let registration: ServiceWorkerRegistration | undefined;
let busyUntilMs = 0;
/** Whether a new version has taken over, and this page is still the old one. */
let isOutdated = false;

/** A first install waits for the engine, whose files are then in the cache already. */
async function register() {
  if (!(engine.isInstalled.value || engine.isReady.value)) return;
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
  if (engine.stopped.value) return engine.stopped.value.trouble !== "elsewhere";
  // Until the engine is ready, another tab may be in mid-game.
  const isIdle = () =>
    engine.isReady.value && currentPath() === "/" && !isDialogOpen.value && performance.now() > busyUntilMs;
  return isIdle() && (await isAllSaved()) && isIdle();
}

function busyFor(ms: number) {
  busyUntilMs = performance.now() + ms;
}

export function takeUpUpdates() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => busyFor(AFTER_A_TOUCH_MS));
  route.subscribe(() => busyFor(AFTER_A_SCREEN_MS));
  setInterval(takeUp, LOOK_MS);
  workers?.addEventListener("controllerchange", () => {
    if (workers.controller?.scriptURL !== SERVICE_WORKER) return;
    isOutdated = engine.isInstalled.value;
    engine.isInstalled.value = true;
    takeUp();
  });
  register();
  pocketHost.ready.then(() => {
    register();
    const script = (document.querySelector("script[src]") as HTMLScriptElement).src;
    if (engine.isInstalled.value) workers?.controller?.postMessage({ type: "running", script });
  });
  addEventListener("online", register);
  // An installed app may stay open for weeks, and a browser looks for a new version only when a page loads.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    // An install that broke off has left nothing to update, and begins again.
    register().then(() => registration?.update().catch(() => {}));
  });
}
