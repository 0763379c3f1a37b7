// Installs the site for offline use, keeps it whole, and knows whether it would start with no network.
//
// Any other site on the origin may clear the cache or unregister the service worker, and no event tells of
// that. So updates.ts has it checked again and again, away from the tables.

import { computed, effect, signal } from "@preact/signals";
import { engine, isOurs, SERVICE_WORKER } from "../host/pocket";
import { fileUrl, SITE } from "../platform/address";
import { inTime } from "../platform/patience";
import { visiting } from "./friends";
import type { FromServiceWorker, Lacking, ToServiceWorker } from "./worker/offline-messages";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [5000, 600_000];

/** There is none over plain HTTP, and in some private windows. */
export const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
export const OWN_SCRIPT = fileUrl("main.js");

const isWhole = signal(false);
/** Whether the site would start with no network. */
export const isOfflineReady = computed(() => isWhole.value && engine.stopped.value?.trouble !== "tooOld");
/** What the last try to make it whole has met. */
export const lacking = signal<Lacking | null>(null);
/** The first script of the version that the service worker serves, once it has said so. */
export const servedScript = signal("");

// Until then the engine is downloading the same files. A guest whose engine has stopped needs the line for play.
const hasEngineSettled = computed(
  () => engine.isReady.value || (engine.stopped.value !== null && !visiting.value),
);
/** A host that keeps failing is asked ever less often, since a file may be megabytes. */
let pauseMs = FIRST_PAUSE_MS;
let nextTryMs = 0;
let hasSteppedAside = false;

export const tell = (worker: ServiceWorker | null | undefined, message: ToServiceWorker) =>
  worker?.postMessage(message);

export async function ownRegistration() {
  const found = await workers?.getRegistration(SITE).catch(() => undefined);
  return found?.scope === SITE ? found : undefined;
}

/** Find out whether all is there, and get what is not if a try is due. */
export async function check() {
  const isDue = hasEngineSettled.peek() && !isWhole.peek() && performance.now() >= nextTryMs;
  if (isDue) {
    nextTryMs = performance.now() + pauseMs;
    pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
  }
  const active = (await ownRegistration())?.active;
  if (isOurs(active)) return tell(active, { type: "check", refill: isDue });
  isWhole.value = false;
  if (isDue) await register();
}

export async function askForUpdate() {
  const registration = await ownRegistration();
  await registration?.update().catch(() => {});
  return registration;
}

/**
 * If this version can't start, the host won't give what it lacks and no new version comes, the next start is
 * left to the host's own page. That may be a newer one, or may ask for a password.
 */
async function stepAside() {
  const registration = await askForUpdate();
  if (!registration?.active || registration.installing || registration.waiting || isWhole.peek()) return;
  hasSteppedAside = true;
  await registration.unregister();
}

async function register() {
  if (hasSteppedAside || engine.stopped.peek()?.trouble === "tooOld") return;
  try {
    if (workers) await workers.register(SERVICE_WORKER);
    else lacking.value = { why: isSecureContext ? "storage" : "insecure", file: "" };
  } catch (error) {
    lacking.value = { why: await whyRefused(error as Error), file: SERVICE_WORKER.slice(SITE.length) };
  }
}

/** A browser gives the same errors for its own refusal, for a lost connection and for a host's fault. */
async function whyRefused(error: Error): Promise<Lacking["why"]> {
  // biome-ignore lint/style/noRestrictedGlobals: this is a file of the page, and not a request to the host.
  const asking = fetch(SERVICE_WORKER, { cache: "no-cache", redirect: "manual" });
  const response = await inTime(asking).catch(() => undefined);
  if (!response || response.status >= 500) return "download";
  if (!response.ok || !response.headers.get("Content-Type")?.includes("script")) return "altered";
  if (!(error instanceof TypeError)) return "storage";
  // A script that arrives whole and yet fails is not ours.
  return response.text().then(
    () => "altered",
    () => "download",
  );
}

function hear(message: FromServiceWorker) {
  if (message.type === "failed") {
    lacking.value = message;
    if (message.why === "altered" && engine.stopped.peek() && !isWhole.peek()) stepAside();
    return;
  }
  servedScript.value = message.script;
  isWhole.value = message.isWhole;
  if (!message.isWhole) return;
  lacking.value = null;
  tryAtNextCheck();
}

function tryAtNextCheck() {
  [nextTryMs, pauseMs] = [0, FIRST_PAUSE_MS];
}

export function keepWhole() {
  new BroadcastChannel(`spit ${SITE}`).onmessage = ({ data }) => hear(data);
  effect(() => {
    if (isOfflineReady.value) document.documentElement.dataset.offline = "ready";
    else delete document.documentElement.dataset.offline;
  });
  hasEngineSettled.subscribe(check);
  workers?.addEventListener("controllerchange", check);
  for (const type of ["online", "visibilitychange"]) {
    addEventListener(type, tryAtNextCheck, { capture: true });
  }
}
