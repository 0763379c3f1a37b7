// The host's side of meeting guests: it answers their knocks, and joins each line to a socket of its table.

import { effect } from "@preact/signals-core";
import { ask } from "../host/api";
import { engine, openGuestSocket } from "../host/pocket";
import { currentPath } from "../platform/address";
import { Timer } from "../platform/lifetime";
import type { Frame } from "../pocket/worker/messages";
import { Conversation, doorOf, type Handshake, KNOCK_MS, lampOf } from "./handshake";
import { hostKeys, invitationFor, ownTableOf } from "./keys";
import { Line } from "./line";
import { guestsTables, hostTrouble } from "./news";
import { Relays } from "./relays";
import { VERSION } from "./site";

export { encode as qrOf } from "uqr";
export { invitationFor } from "./keys";

// The table refuses a message from half of this on, and says why.
const LONGEST_FRAME = 8192;
const MOST_LINES = 24;
const GUESTS_REMEMBERED = 100;
/** A line that both sides have tried for this long has no path. The guest's fourth knock comes just after. */
const TRY_MS = 3 * KNOCK_MS - 500;
const TROUBLE_SHOWN_MS = 15_000;
/** For this long after a line is lost, its guest is expected back. */
const EXPECTED_MS = 300_000;

/** A limit on a rate that lets a burst through. */
function allowance(most: number, refillMs: number) {
  let [left, atMs] = [most, performance.now()];
  return () => {
    [left, atMs] = [Math.min(most, left + (performance.now() - atMs) / refillMs), performance.now()];
    return left >= 1 && Boolean(left--);
  };
}

export class Answering {
  readonly relays: Relays;
  /** By their pages' keys, the one heard from last at the end. */
  #guests = new Map<string, Guest>();
  // Each new key and each line costs a phone some tens of milliseconds.
  #mayMeet = allowance(16, 1000);
  readonly mayOpenLine = allowance(24, 1000);
  #expecting: Timer;
  #trouble: Timer;
  #troubled: Guest | undefined;

  constructor(readonly lifetime: AbortSignal) {
    const host = hostKeys().publicKey;
    [this.#expecting, this.#trouble] = [new Timer(lifetime), new Timer(lifetime)];
    this.relays = new Relays(
      {
        topics: [doorOf(host)],
        isEager: () => this.#expecting.running || currentPath().startsWith("/t/"),
        reached: (publish, isOnlyOne) => {
          // This device may have slept, or have other addresses by now.
          if (isOnlyOne) for (const guest of this.#guests.values()) if (!guest.table) guest.hangUp();
          publish(lampOf(host), "");
        },
        hear: (sender, content) => this.#hear(sender, content),
      },
      lifetime,
    );
    const stopShowing = effect(() => {
      hostTrouble.value =
        this.relays.trouble.value ?? ((this.#trouble.running && this.#troubled?.trouble) || null);
    });
    lifetime.addEventListener("abort", () => {
      stopShowing();
      for (const guest of this.#guests.values()) guest.hangUp();
      hostTrouble.value = null;
    });
  }

  get lines() {
    return [...this.#guests.values()].filter((guest) => guest.hasLine).length;
  }

  noteChange(guest: Guest) {
    if (guest.trouble) {
      this.#troubled = guest;
      this.#trouble.start(TROUBLE_SHOWN_MS);
    } else if (guest === this.#troubled) this.#trouble.stop();
    guestsTables.value = [...this.#guests.values()].flatMap(({ table }) => table || []);
  }

  /** If the line fell silent, it may be this device that has changed network. */
  noteLoss(isSilent: boolean) {
    this.#expecting.start(EXPECTED_MS);
    if (isSilent) this.relays.redial();
  }

  #hear(sender: string, content: string) {
    const guest = this.#guests.get(sender) ?? this.#meet(sender);
    const message = guest?.conversation.read(content);
    if (!guest || !message) return;
    this.#guests.delete(sender);
    this.#guests.set(sender, guest);
    if (this.#guests.size > GUESTS_REMEMBERED) {
      this.#guests.delete([...this.#guests].find(([, { hasLine }]) => !hasLine)?.[0] ?? "");
    }
    guest.hear(message);
  }

  #meet(sender: string) {
    try {
      return this.#mayMeet() ? new Guest(sender, this) : undefined;
    } catch {
      return undefined;
    }
  }
}

/** One page that has knocked. It has at most one line. */
class Guest {
  readonly conversation: Conversation;
  /** Set while its line is open. */
  table = "";
  trouble: "blocked" | "version" | null = null;
  #mayHear = allowance(20, 250);
  #dial = 0;
  /** The last dial for which a line has opened. Knocks that were still on their way mean nothing. */
  #served = 0;
  #offer = 0;
  #line: Line | undefined;
  #socket: MessagePort | undefined;
  #lapse: Timer;

  constructor(
    readonly name: string,
    readonly host: Answering,
  ) {
    this.conversation = new Conversation(hostKeys().secretKey, name);
    this.#lapse = new Timer(host.lifetime);
  }

  get hasLine() {
    return Boolean(this.#line);
  }

  hear(message: Handshake) {
    if (message.dial < this.#dial || message.dial <= this.#served || !this.#mayHear()) return;
    if (message.dial > this.#dial) this.hangUp();
    this.#dial = message.dial;
    if (message.type === "knock") this.#answerKnock(message);
    if (message.type === "answer" && message.offer === this.#offer) this.#line?.take("answer", message);
  }

  hangUp() {
    this.#lapse.stop();
    this.#line?.close();
    this.#socket?.postMessage(["c", ""] satisfies Frame);
    this.#line = this.#socket = undefined;
    this.table = "";
    this.host.noteChange(this);
  }

  async #answerKnock({ secret, version, dial }: Handshake & { type: "knock" }) {
    const table = ownTableOf(hostKeys().publicKey + secret);
    if (!table) return this.#refuse("no_such_table");
    if (version !== VERSION) {
      this.#note("version");
      return this.#refuse("version");
    }
    if (this.#line && Date.now() - this.#offer < TRY_MS) return this.#sendOffer();
    if (this.#line?.isAnswered) this.#note("blocked");
    const failure = await ask(`/api/tables/${table}`).then(
      () => null,
      ({ code }) => code,
    );
    if (dial !== this.#dial || this.table || this.host.lifetime.aborted) return;
    // A pocket that runs without its stored tables can't tell that one is gone.
    if (failure === "no_such_table" && engine.isSaving.value) return this.#refuse(failure);
    if (failure || (this.#line && Date.now() - this.#offer < TRY_MS)) return;
    this.hangUp();
    if (this.host.lines >= MOST_LINES) return this.#refuse("too_many_spectators");
    if (this.host.mayOpenLine()) this.#begin(table);
  }

  #begin(table: string) {
    this.#offer = Math.max(Date.now(), this.#offer + 1);
    this.#lapse.start(TRY_MS + TROUBLE_SHOWN_MS, () => this.hangUp());
    const line: Line = new Line(LONGEST_FRAME, {
      described: () => this.#sendOffer(),
      opened: () => this.#seat(line, table),
      receive: (frame) => this.#socket?.postMessage(frame),
      lost: (isSilent) => {
        this.hangUp();
        this.host.noteLoss(isSilent);
      },
    });
    this.#line = line;
    line.offer();
  }

  #seat(line: Line, table: string) {
    this.#lapse.stop();
    [this.table, this.#served] = [table, this.#dial];
    this.#note(null);
    this.#socket = openGuestSocket(table);
    this.#socket.onmessage = ({ data: [kind, text] }: MessageEvent<Frame>) => {
      const isMoved = kind === "m" && text.startsWith('{"type":"moved"');
      const moved = isMoved && { type: "moved", id: invitationFor(JSON.parse(text).id) };
      line.send([kind, moved ? JSON.stringify(moved) : text]);
      if (kind === "c") line.finish();
    };
  }

  #sendOffer() {
    const { description, isAnswered = false } = this.#line ?? {};
    if (!description) return;
    const about = { offer: this.#offer, isBlocked: this.trouble === "blocked", isHeard: isAnswered };
    this.#say({ type: "offer", dial: this.#dial, ...about, ...description });
  }

  #refuse(why: (Handshake & { type: "refusal" })["why"]) {
    this.#say({ type: "refusal", dial: this.#dial, why });
  }

  #say(message: Handshake) {
    this.host.relays.publish(this.name, this.conversation.write(message));
  }

  #note(trouble: Guest["trouble"]) {
    this.trouble = trouble;
    this.host.noteChange(this);
  }
}
