// The guest's side of meeting a host: it knocks at the relays until there is a line.

import { partsOf } from "../model/invitation";
import { Timer } from "../platform/lifetime";
import type { Frame } from "../pocket/worker/messages";
import { Conversation, doorOf, type Handshake, KNOCK_MS, lampOf } from "./handshake";
import { Line } from "./line";
import { guestTrouble, type LineTrouble } from "./news";
import { pageKey, pageName, Relays } from "./relays";
import { VERSION } from "./site";

export { identityOf, keyAt, ownTableOf } from "./keys";

const LONGEST_FRAME = 4_000_000;
const EAGER_KNOCKS = 20;
/** A host that comes back lights its lamp, so a long wait needs few knocks. */
const SLOW_KNOCK_MS = 12_000;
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
  #offer = 0;
  #line: Line | undefined;
  #said: LineTrouble | null = null;
  #done = new AbortController();
  #nextKnock = new Timer(this.#done.signal);
  #patience = new Timer(this.#done.signal);
  #host: string;
  #secret: string;
  #conversation: Conversation;
  #relays: Relays;

  /** Throws if the invitation has no host's key in it. */
  constructor(
    code: string,
    readonly listener: Listener,
  ) {
    ({ host: this.#host, secret: this.#secret } = partsOf(code));
    this.#conversation = new Conversation(pageKey, this.#host);
    this.#relays = new Relays(
      {
        topics: [pageName(), lampOf(this.#host)],
        isEager: () => !document.hidden,
        reached: (publish, isOnlyOne) => {
          // The network may be another by now, with other addresses.
          if (isOnlyOne) this.#dial = ++lastDial;
          this.#knock(publish);
        },
        hear: (_, content) => this.#hear(content),
      },
      this.#done.signal,
    );
    const stopShowing = this.#relays.trouble.subscribe(() => this.#show(this.#said));
    this.#done.signal.addEventListener("abort", () => {
      stopShowing();
      guestTrouble.value = null;
    });
  }

  /** A line that is open is its listener's to close. */
  stop() {
    this.#done.abort();
    if (!this.#line?.isOpen) this.#line?.close();
  }

  #knock(publish = this.#relays.publish.bind(this.#relays)) {
    this.#nextKnock.start(++this.#knocks < EAGER_KNOCKS ? KNOCK_MS : SLOW_KNOCK_MS, () => this.#knock());
    // A hidden tab must not take the seat from a newer one.
    if (document.hidden) return;
    this.#knockedMs = performance.now();
    const knock = { type: "knock", dial: this.#dial, secret: this.#secret, version: VERSION } as const;
    publish(doorOf(this.#host), this.#conversation.write(knock));
    if (!this.#patience.running) this.#patience.start(HOST_ANSWERS_IN_MS, () => this.#show("waiting"));
  }

  #hear(content: string) {
    const message = content ? this.#conversation.read(content) : undefined;
    if (!content) {
      // Each relay brings the lamp's news.
      const waitMs = this.#knockedMs + LAMP_GAP_MS - performance.now();
      this.#nextKnock.start(Math.max(0, waitMs), () => this.#knock());
    }
    if (message?.dial !== this.#dial) return;
    if (message.type === "offer") this.#takeOffer(message);
    else if (message.type !== "refusal") return;
    else if (message.why === "version") this.#show("version");
    else this.listener.refused(`${message.why}`);
    this.#patience.stop();
  }

  #takeOffer(message: Handshake & { type: "offer" }) {
    const { offer } = message;
    if (offer < this.#offer) return;
    this.#show(message.isBlocked ? "blocked" : null);
    if (offer > this.#offer) {
      this.#line?.close();
      this.#offer = offer;
      this.#line = this.#newLine();
    } else if (!message.isHeard) this.#answer();
    this.#line?.take("offer", message);
  }

  #newLine() {
    const line: Line = new Line(LONGEST_FRAME, {
      described: () => this.#answer(),
      opened: () => {
        this.#done.abort();
        this.listener.opened(line);
      },
      receive: (frame) => this.listener.receive(frame),
      lost: () => {
        this.#line = undefined;
        if (this.#done.signal.aborted) this.listener.lost();
      },
    });
    return line;
  }

  #answer() {
    const description = this.#line?.description;
    if (!description) return;
    const answer = { type: "answer", dial: this.#dial, offer: this.#offer, ...description } as const;
    this.#relays.publish(doorOf(this.#host), this.#conversation.write(answer));
  }

  #show(said: LineTrouble | null) {
    this.#said = said;
    guestTrouble.value = this.#relays.trouble.peek() ?? said;
  }
}
