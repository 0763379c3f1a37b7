// This device's own pocket: the tables run in a worker. `engine` says how that is doing.

import { effect, signal } from "@preact/signals-core";
import { FOLDER, fileUrl, SITE } from "../platform/address";
import type { Remedy, Reply, ToPage, ToWorker, Trouble } from "../pocket/worker/messages";
import type { Host } from "./host";
import { CLOSED, OPEN, OwnSocket } from "./socket";

const LOCK = `spit ${FOLDER}`;
// A tab that is closing may take this long to let go, and one of 1.1 has its worker to end first.
const LOCK_WAIT_MS = 3000;

export const SERVICE_WORKER = `${SITE}service-worker.js`;

/** The controller may also be that of another site, in a folder above this one. */
export function isOurs(worker: ServiceWorker | null | undefined) {
  return worker?.scriptURL === SERVICE_WORKER;
}

export const engine = {
  /** How much of the download is in, from 0 to 1. */
  share: signal(isOurs(navigator.serviceWorker?.controller) ? 1 : 0),
  isLoading: signal(false),
  isReady: signal(false),
  isSaving: signal(true),
  /** Whether the browser has refused to promise that it will keep what is stored. */
  mayBeCleared: signal(false),
  stopped: signal<{ trouble: Trouble; file?: Blob } | null>(null),
};

const lockRequest = new AbortController();
const waiting = new Map<number, (answer: unknown) => void>();
const sockets = new Map<number, WorkerSocket>();
let lastId = 0;
let worker: Worker | undefined;
let locking: Promise<void> | undefined;
let hasAskedToPersist = false;

// Aborting withdraws only a request that still waits, so a lock that was granted is held until this resolves.
const unlocked = new Promise((resolve) => lockRequest.signal.addEventListener("abort", resolve));
const ready = new Promise<void>((resolve) => effect(() => (engine.isReady.value ? resolve() : undefined)));

function endWorker() {
  worker?.terminate();
  lockRequest.abort();
}

function stop(trouble: Trouble, file?: Blob) {
  endWorker();
  engine.isLoading.value = false;
  engine.stopped.value ??= { trouble, file };
}

function tell(message: ToWorker) {
  worker?.postMessage(message);
}

async function answerTo(question: (id: number) => ToWorker) {
  await ready;
  return new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    tell(question(lastId));
  });
}

/** Whether a reload would lose nothing now. */
export async function isAllSaved() {
  return (await answerTo((id) => ({ type: "settle", id }))) && engine.isSaving.value;
}

/** Every way on from a trouble starts the page again, so that nothing of the failed start is left. */
export function restart(remedy?: Remedy) {
  history.replaceState({ ...history.state, remedy }, "");
  location.reload();
}

function hear(message: ToPage) {
  if (engine.stopped.value) return;
  switch (message.type) {
    case "progress":
      engine.share.value = Math.floor(message.share * 100) / 100;
      return;
    case "ready":
      engine.isLoading.value = false;
      engine.isReady.value = true;
      return;
    case "trouble":
      return stop(message.trouble, message.file);
    case "saving":
      engine.isSaving.value = message.isSaving;
      return;
    case "answer":
      waiting.get(message.id)?.(message.answer);
      return waiting.delete(message.id);
    case "deliver":
      return sockets.get(message.id)?.deliver(message.text);
    case "closed":
      return sockets.get(message.id)?.end(message.code);
  }
}

export function startEngine() {
  if (worker || engine.stopped.value) return;
  // A remedy counts once, or each reload would set the stored games aside again.
  const { remedy, ...rest } = history.state ?? {};
  if (remedy) history.replaceState(rest, "");
  // `AbortSignal.timeout` marks Safari 16, Firefox 100 and Chrome 103. The worker checks WebAssembly's features.
  if (!window.WebAssembly || !AbortSignal.timeout) return stop("tooOld");
  let hasModules = false;
  try {
    worker = new Worker(fileUrl("worker.js"), {
      // Only a browser whose workers can be modules reads this.
      get type() {
        hasModules = true;
        return "module" as const;
      },
    });
  } catch {}
  if (!worker || !hasModules) return stop("tooOld");
  worker.onmessage = ({ data }) => hear(data);
  // A script that did not arrive gives a bare event, and one that failed gives an `ErrorEvent`.
  worker.onerror = (event) => stop(event instanceof ErrorEvent ? "crashed" : "download");
  engine.isLoading.value = true;
  const started = worker;
  locking ??= new Promise((locked) => lockGames(remedy, locked));
  locking.then(() => started.postMessage({ type: "start", site: SITE, remedy } satisfies ToWorker));
}

/** Break a start off. The files that have arrived whole are there for the next. */
export function suspendEngine() {
  if (!engine.isLoading.value) return;
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = undefined;
  engine.isLoading.value = false;
}

/** A socket for a guest of one of this pocket's tables. Its frames pass the page's own socket by. */
export function openGuestSocket(table: string) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage({ type: "guest", table, port: port2 } satisfies ToWorker, [port2]);
  return port1;
}

/**
 * The page holds the lock, since a busy worker outlives a reload by seconds and would pass for another tab.
 * Over plain HTTP there are no locks, and the newest tab wins.
 */
function lockGames(remedy: Remedy | undefined, start: () => void) {
  if (remedy === "playUnsaved" || !navigator.locks) return start();
  const patience = setTimeout(stopIfKeptWaiting, LOCK_WAIT_MS);
  navigator.locks
    .request(LOCK, remedy === "takeOver" ? { steal: true } : { signal: lockRequest.signal }, () => {
      clearTimeout(patience);
      start();
      return unlocked;
    })
    .catch((error) => {
      clearTimeout(patience);
      if (error.name === "SecurityError") start();
      // Unless this page withdrew the request, another tab has taken over.
      else if (!lockRequest.signal.aborted) stop("elsewhere");
    });
}

/** Time alone proves nothing: a page that was suspended runs its timers before it hears that it has the lock. */
async function stopIfKeptWaiting() {
  const { pending } = await navigator.locks.query();
  if (pending?.some(({ name }) => name === LOCK)) stop("elsewhere");
}

/** Firefox asks the player, so this waits until there is something to keep. */
async function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  engine.mayBeCleared.value = !(await navigator.storage?.persist?.().catch(() => false));
}

class WorkerSocket extends OwnSocket {
  #id = ++lastId;

  constructor(table: string) {
    super();
    ready.then(() => {
      if (this.readyState === CLOSED) return;
      sockets.set(this.#id, this);
      tell({ type: "open", id: this.#id, table });
      this.begin();
    });
  }

  send(text: unknown) {
    tell({ type: "send", id: this.#id, text: `${text}` });
  }

  close() {
    if (this.readyState === OPEN) tell({ type: "close", id: this.#id });
    this.readyState = CLOSED;
  }

  end(code: number) {
    sockets.delete(this.#id);
    this.readyState = CLOSED;
    this.onclose?.(new CloseEvent("close", { code }));
  }
}

export const pocketHost: Host = {
  canInvite: false,
  isShared: false,
  canMakeTables: true,
  canTakeIn: true,
  canPairStrangers: false,
  canKeepCookie: false,
  isRemote: false,
  get hasItsStorage() {
    return engine.isSaving.peek();
  },
  ready,
  async request(path, { method = "GET", headers, body }) {
    if (method === "POST") askToPersist();
    const key = new Headers(headers).get("Spit-Key") ?? "";
    const file = new Blob([(body ?? "") as BlobPart]);
    const reply = (await answerTo((id) => ({ type: "request", id, method, path, key, body: file }))) as Reply;
    return new Response(reply[0] === 204 ? null : reply[2], { status: reply[0], headers: reply[1] });
  },
  openSocket(path) {
    askToPersist();
    return new WorkerSocket(path.split("/")[2]);
  },
};

// WebKit keeps a page that was left for Back, and that would keep the lock on the games.
addEventListener("pagehide", endWorker);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
