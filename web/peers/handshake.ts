// What a guest and a host say to each other through the relays, until they have a line.
//
// The guest knocks until then, and the host answers each knock with its offer. Every message has all that its
// sender knows so far, so any may be lost or repeated. Each is encrypted between the guest's page and the key in
// the invitation, so nobody else who has the link can read it, or pass for the host.

import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { hashOf } from "./keys";
import type { Description } from "./line";

/** `dial` counts a guest's tries, and `offer` rises with each line that the host begins. */
export type Handshake = { dial: number } & (
  | { type: "knock"; secret: string; version: string }
  | ({ type: "offer"; offer: number; isBlocked: boolean; isHeard: boolean } & Description)
  | ({ type: "answer"; offer: number } & Description)
  // Every version must understand a knock and this.
  | { type: "refusal"; why: "version" | "no_such_table" | "too_many_spectators" }
);

export const KNOCK_MS = 3000;

/** A host listens at its `door`. At its `lamp` it says that it has come back, so that guests knock at once. */
export const doorOf = (host: string) => hashOf(`spit door ${host}`);
export const lampOf = (host: string) => hashOf(`spit lamp ${host}`);

export class Conversation {
  #key: Uint8Array;

  /** Throws if `theirKey` is no public key. */
  constructor(ownKey: Uint8Array, theirKey: string) {
    this.#key = getConversationKey(ownKey, theirKey);
  }

  write(message: Handshake) {
    return encrypt(JSON.stringify(message), this.#key);
  }

  read(content: string): Handshake | undefined {
    try {
      const message = JSON.parse(decrypt(content, this.#key));
      return Number.isInteger(message.dial) ? message : undefined;
    } catch {
      return undefined;
    }
  }
}
