// A socket, kept alive. Nothing is ever queued for later: a move made offline is not made.

import { Timer } from "../platform/lifetime";
import { PATIENCE_MS } from "../platform/patience";
import { CLOSE_FOR_GOOD } from "../wire/constants";
import type { ClientMessage, Seek, ServerMessage } from "../wire/types";
import { ApiError, ask, request } from "./api";
import type { Socket } from "./host";
import { host } from "./host";
import { OPEN } from "./socket";

// The server pulses every 2 s, so this much silence means that the connection is dead.
const SILENCE_MS = 6000;
const LONGEST_RETRY_MS = 2000;
/** After these errors, there is no game to come back to. */
export const GONE = ["no_such_table", "removed"];

export interface Listener {
  /**
   * What to ask before dialling again. Its answer can also say why the socket failed, which a page can't
   * see.
   */
  check?: string;
  /** The first message. */
  greeting: () => ClientMessage | Seek;
  receive: (message: ServerMessage) => void;
  /** It will try again. */
  lost: () => void;
  /** It will not. */
  ended: (code: string) => void;
}

export class Connection {
  #socket: Socket | null = null;
  #path: string;
  #listener: Listener;
  #lifetime: AbortSignal;
  #timer: Timer;
  #failures = 0;
  #lastError = "server_error";
  #ended = false;
  /** The time for a first message. A table that has been seen is dialled for as long as it takes. */
  #arrival: Timer;
  #whyNotArrived = "no_answer";

  constructor(path: string, listener: Listener, lifetime: AbortSignal) {
    this.#path = path;
    this.#listener = listener;
    this.#lifetime = lifetime;
    this.#timer = new Timer(lifetime);
    const hurry = () => this.#wantsSocket && this.#check();
    addEventListener("online", hurry, { signal: lifetime });
    document.addEventListener("visibilitychange", hurry, { signal: lifetime });
    addEventListener("offline", () => host.isRemote && this.#socket && this.#retry(), { signal: lifetime });
    lifetime.addEventListener("abort", () => this.#close());
    this.#arrival = new Timer(lifetime);
    if (host.isRemote) this.#arrival.start(PATIENCE_MS, () => this.#giveUp());
    this.open();
  }

  open() {
    this.#close();
    this.#ended = false;
    const socket = host.openSocket(this.#path);
    this.#socket = socket;
    // A pocket's socket takes as long as its engine or a friend's device does, and has its own way to say why.
    if (host.isRemote) this.#watch();
    socket.onopen = () => {
      this.#watch();
      this.send(this.#listener.greeting());
    };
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

  send(message: ClientMessage | Seek) {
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
    return !(this.#socket || this.#ended || this.#lifetime.aborted || document.hidden);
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
    if (!host.isRemote) return this.open();
    this.#checkLater();
    ask(this.#listener.check ?? "/api/ways").then(
      () => {
        this.#whyNotArrived = "no_socket";
        if (this.#wantsSocket) this.open();
      },
      (error) => {
        const gone = error instanceof ApiError && ["no_such_table", "forbidden"].includes(error.code);
        if (gone && !this.#ended && !this.#lifetime.aborted) this.#end(error.code);
      },
    );
  }

  #giveUp() {
    // A socket that never arrived leaves no trace at the server, whose log can tell its host what to change.
    if (this.#whyNotArrived === "no_socket") request("/api/no-socket", { body: {} }).catch(() => {});
    this.#end(this.#whyNotArrived);
  }

  #end(code: string) {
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
