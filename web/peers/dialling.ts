// The guest's side of meeting a host: it knocks at the relays until there is a line.

import { signal } from "@preact/signals-core";
import { partsOf } from "../model/invitation";
import { Timer, watch } from "../platform/lifetime";
import type { Frame } from "../pocket/worker/messages";
import { Conversation, doorOf, type Handshake, lampOf, passOf, TRY_MS } from "./handshake";
import { Line } from "./line";
import { guestTrouble, type LineTrouble } from "./news";
import { type Publish, pageKey, pageName, Relays } from "./relays";
import { VERSION } from "./site";

export { identityOf, keyAt, ownTableOf } from "./keys";

// The record of a game of some hours fits.
const LONGEST_FRAME = 512_000;
/** A host that comes back lights its lamp, so a long wait needs few knocks. */
const [EAGER_KNOCKS, EAGER_KNOCK_MS, SLOW_KNOCK_MS] = [10, 3000, 12_000];
const LAMP_GAP_MS = 500;
const HOST_ANSWERS_IN_MS = 2000;

let lastDial = 0;

interface Listener {
  opened(line: Line): void;
  receive(frame: Frame): void;
  lost(): void;
  /** For good. It is given the code of an error. */
  refused(why: string): void;
}

export class Dialling {
  #dial = ++lastDial;
  #knocks = 0;
  #knockedMs = 0;
  /** This dial's line, and the id that the host has for it. */
  #offer: { id: string; line: Line } | undefined;
  #isBlocked = false;
  #trouble = signal<LineTrouble | null>(null);
  #done = new AbortController();
  #nextKnock = new Timer(this.#done.signal);
  #patience = new Timer(this.#done.signal);
  #try = new Timer(this.#done.signal);
  #host: string;
  #secret: string;
  #conversation: Conversation;
  #relays: Relays;
  #name = pageName();

  /** Throws if the invitation has no host's key in it. */
  constructor(
    code: string,
    readonly listener: Listener,
  ) {
    ({ host: this.#host, secret: this.#secret } = partsOf(code));
    this.#conversation = new Conversation(pageKey, this.#host);
    const { signal } = this.#done;
    this.#relays = new Relays(
      {
        topics: [this.#name, lampOf(this.#host)],
        isEager: () => !document.hidden,
        reached: (publish, isOnlyOne) => {
          // The network may be another by now, with other addresses.
          if (isOnlyOne) this.#dialAfresh();
          this.#knocks = 0;
          this.#knock(publish);
        },
        hear: (_, content) => (content ? this.#hear(this.#conversation.read(content)) : this.#seeLamp()),
      },
      signal,
    );
    watch(() => (guestTrouble.value = this.#relays.trouble.value ?? this.#trouble.value), signal);
    signal.addEventListener("abort", () => (guestTrouble.value = null));
  }

  /** A line that is open is its listener's to close. */
  stop() {
    this.#done.abort();
    if (!this.#offer?.line.isOpen) this.#offer?.line.close();
  }

  #dialAfresh() {
    this.#try.stop();
    this.#offer?.line.close();
    [this.#dial, this.#offer] = [++lastDial, undefined];
  }

  #knock(publish?: Publish) {
    this.#nextKnock.start(++this.#knocks < EAGER_KNOCKS ? EAGER_KNOCK_MS : SLOW_KNOCK_MS, () =>
      this.#knock(),
    );
    // A hidden tab must not take the seat from a newer one.
    if (document.hidden) return;
    this.#knockedMs = performance.now();
    const about = { secret: this.#secret, version: VERSION, isBlocked: this.#isBlocked };
    this.#say({ type: "knock", dial: this.#dial, ...about }, publish);
    if (this.#patience.running) return;
    this.#patience.start(HOST_ANSWERS_IN_MS, () => (this.#trouble.value = "waiting"));
  }

  /** Every relay brings this news. */
  #seeLamp() {
    this.#knocks = 0;
    this.#nextKnock.start(Math.max(0, this.#knockedMs + LAMP_GAP_MS - performance.now()), () =>
      this.#knock(),
    );
  }

  #hear(message?: Handshake) {
    if (message?.dial !== this.#dial || (message.type !== "offer" && message.type !== "refusal")) return;
    this.#patience.stop();
    if (message.type === "offer") this.#takeOffer(message);
    else if (message.why === "version") this.#trouble.value = "version";
    else this.listener.refused("no_such_table");
  }

  #takeOffer(offer: Handshake & { type: "offer" }) {
    this.#trouble.value = this.#isBlocked ? "blocked" : null;
    if (this.#offer && this.#offer.id !== offer.line) {
      // The host has begun again.
      this.#dialAfresh();
      return this.#knock();
    }
    if (!offer.isHeard) this.#answer();
    try {
      this.#offer ??= { id: offer.line, line: this.#beginLine() };
    } catch {
      return this.listener.refused("cannot_meet");
    }
    this.#offer.line.take("offer", offer);
  }

  #beginLine() {
    const line: Line = new Line(LONGEST_FRAME, {
      described: () => this.#answer(),
      opened: () => {
        this.#done.abort();
        this.listener.opened(line);
      },
      receive: (frame) => this.listener.receive(frame),
      lost: () => this.#done.signal.aborted && this.listener.lost(),
    });
    if (!this.#isBlocked) this.#knocks = 0;
    this.#nextKnock.start(EAGER_KNOCK_MS, () => this.#knock());
    this.#try.start(TRY_MS, () => {
      // Only a try that both were there for shows that there is no path.
      const wasWhole = this.#trouble.value !== "waiting" && performance.now() - this.#knockedMs < TRY_MS;
      if (wasWhole) [this.#isBlocked, this.#trouble.value] = [true, "blocked"];
      this.#dialAfresh();
      this.#knock();
    });
    return line;
  }

  #answer() {
    const { id = "", line } = this.#offer ?? {};
    if (line?.description) this.#say({ type: "answer", dial: this.#dial, line: id, ...line.description });
  }

  #say(message: Handshake, publish: Publish = (...event) => this.#relays.publish(...event)) {
    publish(doorOf(this.#host), passOf(this.#host, this.#name) + this.#conversation.write(message));
  }
}
