// What a guest and a host say to each other through the relays, until they have a line.
//
// The guest knocks until then, and the host answers each knock with its offer. Every message has all that its
// sender knows so far, so any may be lost or repeated. Each is encrypted between the guest's page and the key in
// the invitation, so nobody else who has the link can read it, or pass for the host.

import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { hashOf } from "./keys";
import type { Description } from "./line";

/** Every version must understand a knock and a refusal. `isBlocked` tells that an earlier try found no path. */
export type Knock = { type: "knock"; dial: number; secret: string; version: string; isBlocked: boolean };

/** `dial` counts a guest's tries, and `line` is the id of the host's line for one. */
export type Handshake =
  | Knock
  | { type: "refusal"; dial: number; why: "version" | "no_such_table" }
  | ({ type: "offer"; dial: number; line: string; isHeard: boolean } & Description)
  | ({ type: "answer"; dial: number; line: string } & Description);

/** A line that both sides have tried for this long has no path. */
export const TRY_MS = 9000;

/** A host listens at its `door`. At its `lamp` it says that it has come back, so that guests knock at once. */
export const doorOf = (host: string) => hashOf(`spit door ${host}`);
export const lampOf = (host: string) => hashOf(`spit lamp ${host}`);
/** It goes before all that a guest says. Anyone at a relay sees a door, and must not be able to keep it busy. */
export const passOf = (host: string, guest: string) => hashOf(`spit pass ${host} ${guest}`).slice(0, 16);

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
