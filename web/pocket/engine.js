// Puts the pocket's worker in the server's place, and tracks how it is doing.

/** @import { Remedy, Reply, ToPage, ToWorker, Trouble } from "../../pocket/worker/messages.js" */
/** @import { Socket } from "../host/host.js" */
import { host } from "../host/host.js";
import { SITE } from "../platform/address.js";
import { onScreen } from "../ui/router.js";

const [CONNECTING, OPEN, CLOSED] = /** @type {const} */ ([0, 1, 3]);

export const SERVICE_WORKER = `${SITE}service-worker.js`;
// The controller may also be that of another site, in a folder above this one.
const isInstalled = navigator.serviceWorker?.controller?.scriptURL === SERVICE_WORKER;

export const engine = {
  /** How much of the download is in, from 0 to 1. */
  share: isInstalled ? 1 : 0,
  /** Whether the site would open with no network. */
  isInstalled,
  isReady: false,
  isSaving: true,
  /** Whether the browser has refused to promise that it will keep what is stored. */
  mayBeCleared: false,
  /** @type {Trouble | null} */
  trouble: null,
  /** @type {Blob | undefined} */
  damagedFile: undefined,
};

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<number, (answer: any) => void>} */
const waiting = new Map();
/** @type {Map<number, WorkerSocket>} */
const sockets = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;
let hasAskedToPersist = false;

/** @param {() => void} listener */
export function onEngine(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof engine>} change */
export function note(change) {
  const before = JSON.stringify(engine);
  if (engine.trouble || JSON.stringify(Object.assign(engine, change)) === before) return;
  if (engine.trouble) worker?.terminate();
  for (const listener of listeners) listener();
}

/** @type {Promise<void>} */
const ready = new Promise((resolve) => onEngine(() => engine.isReady && resolve()));

/** @param {ToWorker} message */
function tell(message) {
  worker?.postMessage(message);
}

/** @param {(id: number) => ToWorker} question */
async function answerTo(question) {
  await ready;
  return new Promise((resolve) => {
    waiting.set(++lastId, resolve);
    tell(question(lastId));
  });
}

/** Whether a reload would lose nothing now. */
export async function isAllSaved() {
  return (await answerTo((id) => ({ type: "settle", id }))) && engine.isSaving;
}

/**
 * Every way on from a trouble starts the page again, so that nothing of the failed start is left.
 * @param {Remedy} [remedy]
 */
export function restart(remedy) {
  history.replaceState({ ...history.state, remedy }, "");
  location.reload();
}

/** @param {ToPage} message */
function hear(message) {
  switch (message.type) {
    case "progress":
      return note({ share: Math.floor(message.share * 100) / 100 });
    case "ready":
      return note({ isReady: true });
    case "trouble":
      return note({ trouble: message.trouble, damagedFile: message.file });
    case "saving":
      return note({ isSaving: message.isSaving });
    case "answer":
      waiting.get(message.id)?.(message.answer);
      return waiting.delete(message.id);
    case "deliver":
      return sockets.get(message.id)?.onmessage?.(new MessageEvent("message", { data: message.text }));
    case "closed":
      return sockets.get(message.id)?.end(message.code);
  }
}

function start() {
  if (worker || engine.trouble) return;
  // A remedy counts once, or each reload would set the stored games aside again.
  const { remedy, ...rest } = history.state ?? {};
  if (remedy) history.replaceState(rest, "");
  // The second came with Safari 16, Firefox 100 and Chrome 103. The worker checks the WebAssembly's features.
  if (!window.WebAssembly || !AbortSignal.timeout) return note({ trouble: "tooOld" });
  let hasModules = false;
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), {
      // Only a browser whose workers can be modules reads this.
      get type() {
        hasModules = true;
        return /** @type {const} */ ("module");
      },
    });
  } catch {}
  if (!worker || !hasModules) return note({ trouble: "tooOld" });
  worker.onmessage = ({ data }) => hear(data);
  // A script that did not arrive gives a bare event, and one that failed gives an `ErrorEvent`.
  worker.onerror = (event) => note({ trouble: event instanceof ErrorEvent ? "crashed" : "download" });
  tell({ type: "start", site: SITE, remedy });
}

/** Firefox asks the player, so this waits until there is something to keep. */
async function askToPersist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  note({ mayBeCleared: !(await navigator.storage?.persist?.().catch(() => false)) });
}

/** @implements {Socket} */
class WorkerSocket {
  /** @type {Socket["readyState"]} */
  readyState = CONNECTING;
  /** @type {((event: Event) => void) | null} */
  onopen = null;
  /** @type {((event: MessageEvent) => void) | null} */
  onmessage = null;
  /** @type {((event: CloseEvent) => void) | null} */
  onclose = null;
  #id = ++lastId;

  /** @param {string} path */
  constructor(path) {
    ready.then(() => {
      if (this.readyState === CLOSED) return;
      sockets.set(this.#id, this);
      tell({ type: "open", id: this.#id, path });
      this.readyState = OPEN;
      this.onopen?.(new Event("open"));
    });
  }

  /** @param {unknown} text */
  send(text) {
    tell({ type: "send", id: this.#id, text: `${text}` });
  }

  close() {
    if (this.readyState === OPEN) tell({ type: "close", id: this.#id });
    this.readyState = CLOSED;
  }

  /** @param {number} code */
  end(code) {
    sockets.delete(this.#id);
    this.readyState = CLOSED;
    this.onclose?.(new CloseEvent("close", { code }));
  }
}

/** @type {Partial<typeof host>} */
const workerHost = {
  isServer: false,
  hasCookie: false,
  ready,
  async request(path, { method = "GET", headers, body }) {
    if (method === "POST") askToPersist();
    const key = new Headers(headers).get("Spit-Key") ?? "";
    const file = new Blob([/** @type {BlobPart} */ (body ?? "")]);
    /** @type {Reply} */
    const reply = await answerTo((id) => ({ type: "request", id, method, path, key, body: file }));
    return new Response(reply[0] === 204 ? null : reply[2], { status: reply[0], headers: reply[1] });
  },
  openSocket(path) {
    askToPersist();
    return new WorkerSocket(path);
  },
};
Object.assign(host, workerHost);

// WebKit keeps a page that was left for Back, and its worker would keep the lock on the games.
addEventListener("pagehide", () => worker?.terminate());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// On a first visit the download waits for the first screen, which needs the same line.
if (isInstalled) start();
onScreen(() => queueMicrotask(start));
