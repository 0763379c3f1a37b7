// The pocket's worker: it starts `spit.pocket` on the stored games, and passes the page's messages to it.

import type { PyodideInterface } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import type { Frame, Remedy, ToPage, ToWorker } from "./messages";
import { PageStore } from "./page-store";
import { startPython } from "./python";
import { SavedFile } from "./saved-file";
import { dropSnapshot } from "./snapshot";
import { Stop } from "./trouble";

const FILE = "/tmp/spit.db";
const CLOSED_BY_PAGE = 1000;

/** The `Pocket` of pocket/host.py. */
let pocket: PyProxy;
let python: PyodideInterface;
let startedSite = "";
const sockets = new Map<number, PyProxy>();
/** What was stored, for a player to take away if it turns out to be damaged. */
let storedFile: Blob | undefined;

const tell = (message: ToPage) => postMessage(message);

async function stop(error: unknown): Promise<void> {
  const trouble = error instanceof Stop ? error.trouble : "crashed";
  console.warn(error instanceof Stop ? (error.cause ?? trouble) : error);
  // If the snapshot is at fault, the next try must not meet it again.
  if (trouble === "crashed" || trouble === "damaged") await dropSnapshot(startedSite);
  tell({ type: "trouble", trouble, file: trouble === "damaged" ? storedFile : undefined });
}

/** The stored file, and the store to keep it in: none if the browser denies storage. */
async function openStore(
  site: string,
  remedy?: Remedy,
): Promise<{ store: PageStore | null; bytes: Uint8Array }> {
  const unsaved = { store: null, bytes: new Uint8Array() };
  if (remedy === "playUnsaved") return unsaved;
  const store = new PageStore(`spit ${new URL(site).pathname}`);
  try {
    await store.connect();
  } catch (error) {
    if (error instanceof Stop) throw error;
    return unsaved;
  }
  // A store that is full can't be claimed, but what it holds can still be played on.
  const isClaimed = await (remedy === "startAfresh" ? store.setAside() : store.claim()).then(
    () => true,
    () => false,
  );
  const { bytes, isWhole } = await store.read().catch((error) => Promise.reject(new Stop("damaged", error)));
  if (bytes.length > 0) storedFile = new Blob([bytes]);
  if (!isWhole) throw new Stop("damaged");
  return { store: isClaimed ? store : null, bytes };
}

async function start(site: string, remedy?: Remedy): Promise<void> {
  startedSite = site;
  const [started, { store, bytes }] = await Promise.all([
    startPython(site, (share) => tell({ type: "progress", share })),
    openStore(site, remedy),
  ]);
  python = started;
  const saving = (isSaving: boolean) => {
    // Room may be what the games lack.
    if (store && !isSaving) dropSnapshot(site);
    tell({ type: "saving", isSaving });
  };
  const file = new SavedFile(python.FS, FILE, bytes, store, { saving, stopped: stop });
  if (!store) saving(false);
  try {
    pocket = python.pyimport("spit.pocket.host").Pocket(FILE, () => file.keep());
  } catch (error) {
    const kind = (error as { type?: string }).type ?? "";
    if (kind === "TooNew") throw new Stop("newer", error);
    throw ["Damaged", "StorageError"].includes(kind) ? new Stop("damaged", error) : error;
  }
  // The collector has been off since the imports began, and need never look at what the start has made.
  python.runPython("import gc; gc.freeze(); gc.enable()");
  storedFile = undefined;
  // For the browser's console, and for tests.
  Object.assign(self, { python, pocket });
  tell({ type: "ready" });
}

function serveGuest(table: string, port: MessagePort) {
  const send = (...frame: Frame) => port.postMessage(frame);
  const socket = pocket.open_guest_socket(table, send, (code: number) => {
    send("c", `${code}`);
    port.close();
    port.onmessage = null;
    // Python is still in the call that led here.
    setTimeout(() => socket.destroy());
  });
  port.onmessage = ({ data: [kind, text] }: MessageEvent<Frame>) =>
    kind === "c" ? socket.close(CLOSED_BY_PAGE) : socket.receive(kind, text);
}

async function obey(message: ToWorker): Promise<unknown> {
  if (message.type === "start") return start(message.site, message.remedy);
  if (message.type === "guest") return serveGuest(message.table, message.port);
  const { id } = message;
  switch (message.type) {
    case "request": {
      const body = python.toPy(new Uint8Array(await message.body.arrayBuffer()));
      const reply = await pocket.reply_to(message.method, message.path, message.key, body);
      tell({ type: "answer", id, answer: reply.toJs() });
      reply.destroy();
      return body.destroy();
    }
    case "settle":
      return tell({ type: "answer", id, answer: await pocket.settle() });
    case "open": {
      const deliver = (_: string, text: string) => tell({ type: "deliver", id, text });
      const hangUp = (code: number) => {
        sockets.delete(id);
        tell({ type: "closed", id, code });
      };
      return sockets.set(id, pocket.open_socket(message.table, deliver, hangUp));
    }
    case "send":
      return sockets.get(id)?.receive("m", message.text);
    case "close":
      return sockets.get(id)?.close(CLOSED_BY_PAGE);
  }
}

addEventListener("message", ({ data }) => obey(data).catch(stop));
