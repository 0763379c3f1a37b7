// The host's side of meeting guests: it answers their knocks, and joins each line to a socket of its table.

import { signal } from "@preact/signals-core";
import { ask } from "../host/api";
import { engine, openGuestSocket } from "../host/pocket";
import { currentPath } from "../platform/address";
import { after, Timer, watch } from "../platform/lifetime";
import type { Frame } from "../pocket/worker/messages";
import { allowance } from "./allowance";
import { Conversation, doorOf, type Handshake, type Knock, lampOf, passOf, TRY_MS } from "./handshake";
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
const TROUBLE_SHOWN_MS = 15_000;
/** For this long after a line is lost, its guest is expected back. */
const EXPECTED_MS = 300_000;

/** One page that has knocked. */
interface Guest {
  /** Its key, which is also the topic at which it listens. */
  name: string;
  conversation: Conversation;
  mayBeHeard: () => boolean;
  dial: number;
  /** Whether this dial has had a line, or is about to. Knocks that are still on their way begin no other. */
  isServed: boolean;
  line?: Line;
  /** Set while its line is open. */
  seat?: { table: string; socket: MessagePort };
}

export class Answering {
  #relays: Relays;
  /** Those with a sound invitation, by their names. The one heard from last is at the end. */
  #guests = new Map<string, Guest>();
  // A new key, a signature and a line each cost a phone some tens of milliseconds.
  #mayMeet = allowance(16, 1000);
  #maySay = allowance(40, 125);
  #mayOpenLine = allowance(24, 1000);
  #trouble = signal<{ guest: Guest; why: "blocked" | "version" } | null>(null);
  #troubleLapse: Timer;
  #expecting: Timer;

  constructor(readonly lifetime: AbortSignal) {
    const host = hostKeys().publicKey;
    [this.#expecting, this.#troubleLapse] = [new Timer(lifetime), new Timer(lifetime)];
    this.#relays = new Relays(
      {
        topics: [doorOf(host)],
        isEager: () => this.#expecting.running || currentPath().startsWith("/t/"),
        reached: (publish, isOnlyOne) => {
          // This device may have slept, or have other addresses by now.
          for (const guest of isOnlyOne ? this.#unseated : []) this.#hangUp(guest);
          publish(lampOf(host), "");
        },
        hear: (sender, content) => {
          const pass = passOf(host, sender);
          if (content.startsWith(pass)) this.#hear(sender, content.slice(pass.length));
        },
      },
      lifetime,
    );
    watch(
      () => (hostTrouble.value = this.#relays.trouble.value ?? this.#trouble.value?.why ?? null),
      lifetime,
    );
    lifetime.addEventListener("abort", () => {
      for (const guest of this.#guests.values()) this.#hangUp(guest);
      hostTrouble.value = null;
    });
  }

  get #unseated() {
    return [...this.#guests.values()].filter(({ line, seat }) => line && !seat);
  }

  #hear(name: string, content: string) {
    const guest = this.#guests.get(name) ?? this.#meet(name);
    const message = guest?.mayBeHeard() && guest.conversation.read(content);
    if (!guest || !message || message.dial < guest.dial) return;
    if (message.type === "knock") this.#answerKnock(guest, message);
    else if (message.type === "answer" && message.line === guest.line?.id) guest.line.take("answer", message);
  }

  #meet(name: string): Guest | undefined {
    try {
      const conversation = this.#mayMeet() && new Conversation(hostKeys().secretKey, name);
      if (conversation)
        return { name, conversation, mayBeHeard: allowance(20, 250), dial: 0, isServed: false };
    } catch {}
  }

  async #answerKnock(guest: Guest, { dial, secret, version, isBlocked }: Knock) {
    if (dial > guest.dial) {
      this.#hangUp(guest);
      [guest.dial, guest.isServed] = [dial, false];
    }
    const table = ownTableOf(hostKeys().publicKey + secret);
    if (!table) return this.#say(guest, { type: "refusal", dial, why: "no_such_table" });
    this.#remember(guest);
    if (version !== VERSION) {
      this.#showTrouble(guest, "version");
      return this.#say(guest, { type: "refusal", dial, why: "version" });
    }
    if (isBlocked && !guest.seat) this.#showTrouble(guest, "blocked");
    if (guest.isServed) return this.#sendOffer(guest);
    if (!this.#mayOpenLine()) return;
    guest.isServed = true;
    const failure = await ask(`/api/tables/${table}`).then(
      () => null,
      ({ code }) => code,
    );
    if (dial !== guest.dial || this.lifetime.aborted) return;
    guest.isServed = !failure && this.#makeRoom();
    if (guest.isServed) this.#beginLine(guest, table);
    // A pocket that runs without its stored tables can't tell that one is gone.
    if (failure === "no_such_table" && engine.isSaving.value) {
      this.#say(guest, { type: "refusal", dial, why: failure });
    }
  }

  #remember(guest: Guest) {
    this.#guests.delete(guest.name);
    this.#guests.set(guest.name, guest);
    const idle = [...this.#guests.values()].find(({ line }) => !line);
    if (idle && this.#guests.size > GUESTS_REMEMBERED) this.#guests.delete(idle.name);
  }

  /** Lines that never open must not keep a player out. */
  #makeRoom() {
    const unseated = this.#unseated;
    if (guestsTables.value.length + unseated.length < MOST_LINES) return true;
    if (unseated.length > 0) this.#hangUp(unseated[0]);
    return unseated.length > 0;
  }

  #beginLine(guest: Guest, table: string) {
    const line: Line = new Line(LONGEST_FRAME, {
      described: () => this.#sendOffer(guest),
      opened: () => this.#seat(guest, line, table),
      receive: (frame) => guest.seat?.socket.postMessage(frame),
      lost: (isSilent) => {
        this.#hangUp(guest);
        this.#expecting.start(EXPECTED_MS);
        // It may be this device that has changed network.
        if (isSilent) this.#relays.probe();
      },
    });
    guest.line = line;
    after(2 * TRY_MS, () => guest.line === line && !guest.seat && this.#hangUp(guest));
    line.offer();
  }

  #seat(guest: Guest, line: Line, table: string) {
    guest.seat = { table, socket: openGuestSocket(table) };
    guest.seat.socket.onmessage = ({ data: [kind, text] }: MessageEvent<Frame>) => {
      line.send([kind, kind === "m" ? forAGuest(text) : text]);
      if (kind === "c") line.finish();
    };
    if (this.#trouble.value?.guest === guest || this.#trouble.value?.why === "version")
      this.#trouble.value = null;
    this.#countGuests();
  }

  #hangUp(guest: Guest) {
    guest.line?.close();
    guest.seat?.socket.postMessage(["c", ""] satisfies Frame);
    guest.isServed &&= Boolean(guest.seat);
    guest.line = guest.seat = undefined;
    this.#countGuests();
  }

  #countGuests() {
    guestsTables.value = [...this.#guests.values()].flatMap(({ seat }) => seat?.table ?? []);
  }

  #sendOffer(guest: Guest) {
    const { dial, line, seat } = guest;
    if (!line?.description || seat) return;
    this.#say(guest, { type: "offer", dial, line: line.id, isHeard: line.hasTheirs, ...line.description });
  }

  #say({ name, conversation }: Guest, message: Handshake) {
    if (this.#maySay()) this.#relays.publish(name, conversation.write(message));
  }

  #showTrouble(guest: Guest, why: "blocked" | "version") {
    this.#trouble.value = { guest, why };
    this.#troubleLapse.start(TROUBLE_SHOWN_MS, () => (this.#trouble.value = null));
  }
}

/** A guest knows a table that has a new link by its new invitation. */
function forAGuest(text: string) {
  const message = text.includes('"moved"') && JSON.parse(text);
  return message?.type === "moved" ? JSON.stringify({ type: "moved", id: invitationFor(message.id) }) : text;
}
