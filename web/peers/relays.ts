// The Nostr relays through which two pockets find each other. Each is dialled for as long as it is wanted.
//
// A phone that has slept or changed network is left with sockets that look open, so each is probed.

import { signal } from "@preact/signals-core";
import { finalizeEvent, generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { SERVICE_WORKER } from "../host/pocket";
import { Timer } from "../platform/lifetime";
import { inTime } from "../platform/patience";
import { RELAYS } from "./site";

/** Relays pass the kinds from 20,000 on to whoever is listening, and keep them for some minutes at most. */
const KIND = 27_748;
const DIAL_MS = 6000;
const [ANSWER_MS, URGENT_ANSWER_MS] = [3000, 1500];
const AFTER_A_REFUSAL_MS = 15_000;
const [EAGER_PROBE_MS, LAZY_PROBE_MS] = [4000, 30_000];
const [FIRST_RETRY_MS, EAGER_RETRY_MS, LAZY_RETRY_MS] = [400, 2500, 60_000];
const DOWN_MS = 4000;
const LONGEST_EVENT = 32_768;
const EVENTS_REMEMBERED = 500;

/** It signs what this page publishes. It is not the host's key, so a relay can't make out an invitation. */
export const pageKey = generateSecretKey();
export const pageName = () => getPublicKey(pageKey);

export type Publish = (topic: string, content: string) => void;

interface Listener {
  topics: string[];
  /** Whether someone may be waiting just now. */
  isEager(): boolean;
  /** A relay has begun to listen. `publish` is for that one alone. */
  reached(publish: Publish, isOnlyOne: boolean): void;
  /** Nothing is checked: whoever can decrypt `content` knows whom it is from. */
  hear(sender: string, content: string): void;
}

export class Relays {
  /** Why none has answered for a while. */
  readonly trouble = signal<"relays" | "offline" | null>(null);
  #all: Relay[];
  #heard = new Set<string>();
  #down: Timer;

  constructor(
    readonly listener: Listener,
    readonly lifetime: AbortSignal,
  ) {
    this.#down = new Timer(lifetime);
    this.#all = RELAYS.map((url) => new Relay(url, this));
    addEventListener("online", () => this.redial(), { signal: lifetime });
    addEventListener("offline", () => this.redial(), { signal: lifetime });
    document.addEventListener("visibilitychange", () => document.hidden || this.redial(), {
      signal: lifetime,
    });
    this.redial();
  }

  get working() {
    return this.#all.filter((relay) => relay.isListening && !relay.isRefusing).length;
  }

  redial() {
    for (const relay of this.#all) relay.dial(true);
  }

  probe() {
    for (const relay of this.#all) if (relay.isListening) relay.subscribe(URGENT_ANSWER_MS);
  }

  publish(topic: string, content: string, among = this.#all) {
    const to = among.filter((relay) => relay.isListening && performance.now() >= relay.restsUntilMs);
    if (to.length === 0) return;
    const event = { kind: KIND, tags: [["x", topic]], content, created_at: Math.floor(Date.now() / 1000) };
    const message = ["EVENT", finalizeEvent(event, pageKey)];
    for (const relay of to) relay.send(message);
  }

  /** Each comes once from every relay. One that a relay had kept is from a page that may be long gone. */
  take({ id, pubkey, content }: Record<string, unknown>, wasKept: boolean) {
    if (typeof pubkey !== "string" || typeof content !== "string" || this.#heard.has(id + content)) return;
    if (this.#heard.size >= EVENTS_REMEMBERED) this.#heard.clear();
    this.#heard.add(id + content);
    if (!wasKept) this.listener.hear(pubkey, content);
  }

  noteChange() {
    if (this.working) {
      this.#down.stop();
      this.trouble.value = null;
    } else if (!this.#down.running) this.#down.start(navigator.onLine ? DOWN_MS : 0, () => this.#explain());
  }

  /** If the site's own host answers, there is a connection, and the relays are at fault. */
  async #explain() {
    const asking = fetch(SERVICE_WORKER, { method: "HEAD", cache: "no-store", redirect: "manual" });
    const isOnline = await inTime(asking, ANSWER_MS).then(
      () => navigator.onLine,
      () => false,
    );
    if (!this.working) this.trouble.value = isOnline ? "relays" : "offline";
  }
}

class Relay {
  isListening = false;
  /** A relay may turn a page's events down, as it does if the device's clock is far out. */
  isRefusing = false;
  restsUntilMs = 0;
  #socket: WebSocket | undefined;
  #failures = 0;
  #timer: Timer;

  constructor(
    readonly url: string,
    readonly relays: Relays,
  ) {
    this.#timer = new Timer(relays.lifetime);
    relays.lifetime.addEventListener("abort", () => this.#close());
  }

  dial(isAfresh = false) {
    if (isAfresh) this.#failures = 0;
    this.#close();
    if (this.relays.lifetime.aborted) return;
    this.#timer.start(DIAL_MS, () => this.#fail());
    try {
      this.#socket = new WebSocket(this.url);
    } catch {
      return;
    }
    this.#socket.onopen = () => this.subscribe();
    this.#socket.onclose = () => this.#fail();
    this.#socket.onmessage = ({ data }) => this.#hear(parsed(data));
  }

  send(message: unknown[]) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** A `since` would lose a friend whose clock is behind, and some relays never answer a `limit` of 0. */
  subscribe(patienceMs = ANSWER_MS) {
    this.send(["REQ", "spit", { kinds: [KIND], "#x": this.relays.listener.topics, limit: 1 }]);
    this.#timer.start(patienceMs, () => this.#fail());
  }

  #hear([type, , value]: unknown[]) {
    const { relays } = this;
    if (type === "EVENT") return relays.take(Object(value), !this.isListening);
    if (type === "OK")
      [this.isRefusing, this.restsUntilMs] = [!value, value ? 0 : performance.now() + AFTER_A_REFUSAL_MS];
    if (type === "EOSE") {
      this.#timer.start(relays.listener.isEager() ? EAGER_PROBE_MS : LAZY_PROBE_MS, () => this.subscribe());
      // Only another event shows whether a relay has stopped refusing.
      if (this.isListening && !this.isRefusing) return;
      const isOnlyOne = !relays.working && !this.isRefusing;
      [this.isListening, this.#failures] = [true, this.#failures / 2];
      relays.listener.reached((topic, content) => relays.publish(topic, content, [this]), isOnlyOne);
    }
    relays.noteChange();
  }

  #fail() {
    this.#close();
    const isNeeded = !this.relays.working && this.relays.listener.isEager();
    const delayMs = Math.min(
      FIRST_RETRY_MS * 2 ** this.#failures++,
      isNeeded ? EAGER_RETRY_MS : LAZY_RETRY_MS,
    );
    this.#timer.start(delayMs, () => this.dial());
  }

  #close() {
    this.isListening = false;
    this.relays.noteChange();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }
}

function parsed(data: unknown): unknown[] {
  try {
    return typeof data === "string" && data.length <= LONGEST_EVENT ? [...JSON.parse(data)] : [];
  } catch {
    return [];
  }
}
