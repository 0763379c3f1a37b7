// A socket, kept alive. Nothing is ever queued for later: a move made offline is not made.

/** @import { ClientMessage, Seek, ServerMessage } from "../wire/types.js" */
/** @import { Socket } from "./host.js" */
import { PATIENCE_MS } from "../platform/patience.js";
import { Timer } from "../platform/timer.js";
import { CLOSE_FOR_GOOD } from "../wire/constants.js";
import { ApiError, ask, request } from "./api.js";
import { host } from "./host.js";

// The server pulses every 2 s, so this much silence means that the connection is dead.
const SILENCE_MS = 6000;
const LONGEST_RETRY_MS = 2000;
const OPEN = 1;

/**
 * @typedef {object} Listener
 * @property {string} [check] What to ask before dialling again. Its answer can also say why the socket
 *   failed, which a page can't see.
 * @property {() => ClientMessage | Seek} greeting The first message.
 * @property {(message: ServerMessage) => void} receive
 * @property {() => void} lost It will try again.
 * @property {(code: string) => void} ended It will not.
 */

/** @typedef {(message: ClientMessage) => void} Send */

/**
 * What the parts of a table's page may do with its connection.
 * @typedef {object} TableSocket
 * @property {string} id
 * @property {Send} send
 * @property {() => void} reopen
 * @property {() => void} leave Give up the seat on purpose, which resigns a game under way.
 * @property {(member: string | null | undefined) => string | undefined} keyOf The key of a member who
 *   is one of this browser's players.
 * @property {Set<string>} mightBe The members who were away when this player first came, until they have
 *   said who they are.
 */

export class Connection {
  /** @type {Socket | null} */
  #socket = null;
  #path;
  #listener;
  #signal;
  #timer;
  #failures = 0;
  #lastError = "server_error";
  #ended = false;
  /** The time for a first message. A table that has been seen is dialled for as long as it takes. */
  #arrival;
  #whyNotArrived = "no_answer";

  /**
   * @param {string} path
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(path, listener, signal) {
    this.#path = path;
    this.#listener = listener;
    this.#signal = signal;
    this.#timer = new Timer(signal);
    const hurry = () => this.#wantsSocket && this.#check();
    addEventListener("online", hurry, { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    addEventListener("offline", () => host.isServer && this.#socket && this.#retry(), { signal });
    signal.addEventListener("abort", () => this.#close());
    this.#arrival = new Timer(signal);
    if (host.isServer) this.#arrival.start(PATIENCE_MS, () => this.#giveUp());
    this.open();
  }

  open() {
    this.#close();
    this.#ended = false;
    const socket = host.openSocket(this.#path);
    this.#socket = socket;
    this.#watch();
    socket.onopen = () => this.send(this.#listener.greeting());
    socket.onmessage = ({ data }) => {
      this.#arrival.stop();
      this.#watch();
      const message = JSON.parse(data);
      if (message.type === "state") this.#failures = 0;
      if (message.type === "error") this.#lastError = message.code;
      this.#listener.receive(message);
    };
    socket.onclose = ({ code }) => (code === CLOSE_FOR_GOOD ? this.#end(this.#lastError) : this.#retry());
  }

  /** @param {ClientMessage | Seek} message */
  send(message) {
    if (this.#socket?.readyState === OPEN) this.#socket.send(JSON.stringify(message));
  }

  #watch() {
    this.#timer.start(SILENCE_MS, () => this.#retry());
  }

  #retry() {
    this.#close();
    this.#listener.lost();
    this.#checkLater();
  }

  /** A hidden tab waits until it is looked at, so that it never takes the seat from a newer one. */
  get #wantsSocket() {
    return !(this.#socket || this.#ended || this.#signal.aborted || document.hidden);
  }

  #checkLater() {
    const delayMs = Math.min(150 * 2 ** this.#failures++, LONGEST_RETRY_MS) * (0.75 + Math.random() / 2);
    this.#timer.start(delayMs, () => this.#wantsSocket && this.#check());
  }

  /**
   * Dial only once a plain request has got through: after each socket that fails, Firefox holds the next
   * back for longer, up to a minute. A request that hangs doesn't hold up the next.
   */
  #check() {
    this.#checkLater();
    ask(this.#listener.check ?? "/api/server").then(
      () => {
        this.#whyNotArrived = "no_socket";
        if (this.#wantsSocket) this.open();
      },
      (error) => {
        const gone = error instanceof ApiError && ["no_such_table", "forbidden"].includes(error.code);
        if (gone && !this.#ended && !this.#signal.aborted) this.#end(error.code);
      },
    );
  }

  #giveUp() {
    // A socket that never arrived leaves no trace at the server, whose log can tell its host what to change.
    if (this.#whyNotArrived === "no_socket") request("/api/no-socket", { body: {} }).catch(() => {});
    this.#end(this.#whyNotArrived);
  }

  /** @param {string} code */
  #end(code) {
    this.#close();
    this.#arrival.stop();
    this.#ended = true;
    this.#listener.ended(code);
  }

  #close() {
    this.#timer.stop();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
