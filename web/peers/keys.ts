// The keys with which two pockets know each other. All follow from a player's key, or from the device's.

import { ecb } from "@noble/ciphers/aes.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { generateSecretKey, getPublicKey } from "nostr-tools/pure";
import { partsOf } from "../model/invitation";
import { remember, settings } from "../settings/settings";

// A table's id with this after it is one block of AES.
const FILLER = "00000000";
let host: { stored: string; secretKey: Uint8Array; publicKey: string } | undefined;

export const hashOf = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

/** This device's key as a host. It is made at the first invitation. */
export function hostKeys() {
  if (!/^[0-9a-f]{64}$/.test(settings.hostKey)) remember({ hostKey: bytesToHex(generateSecretKey()) });
  if (host?.stored !== settings.hostKey) {
    const secretKey = hexToBytes(settings.hostKey);
    host = { stored: settings.hostKey, secretKey, publicKey: getPublicKey(secretKey) };
  }
  return host;
}

const tableCipher = () => ecb(hexToBytes(hashOf(`tables ${hostKeys().stored}`)), { disablePadding: true });

/** The secret is the table's id, enciphered. So the host keeps no list, and an id alone lets nobody in. */
export function invitationFor(tableId: string) {
  return hostKeys().publicKey + bytesToHex(tableCipher().encrypt(hexToBytes(tableId + FILLER)));
}

/** The id of this device's table for which an invitation was made, if it was. */
export function ownTableOf(code: string) {
  const { host, secret } = partsOf(code);
  if (!settings.hostKey || host !== hostKeys().publicKey || !/^[0-9a-f]{32}$/.test(secret)) return undefined;
  const block = bytesToHex(tableCipher().decrypt(hexToBytes(secret)));
  return block.endsWith(FILLER) ? block.slice(0, -FILLER.length) : undefined;
}

/** What a guest shows in place of a player's own key. It is of no use at any other host. */
export function keyAt(host: string, player: string) {
  const standIn = settings.standIns[player];
  if (standIn?.host === host) return standIn.key;
  return bytesToHex(hmac(sha256, utf8ToBytes(player), utf8ToBytes(`guest of ${host}`))).slice(0, 32);
}

/** A player's oldest. That of this device is worked out as in Python, which a guest may not have loaded. */
export function identityOf(player: string) {
  if (/^[0-9a-f]{24}$/.test(settings.identities[player])) return settings.identities[player];
  return hashOf(`identity ${hashOf(player).slice(0, 32)}`).slice(0, 24);
}
