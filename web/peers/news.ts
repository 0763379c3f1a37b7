// How the lines to friends are doing, for the screens. The code that meets friends is fetched only when wanted.

import { signal } from "@preact/signals-core";

export type LineTrouble = "waiting" | "blocked" | "version" | "relays" | "offline";

/** Why this device has no line to the host of the table that it is at. */
export const guestTrouble = signal<LineTrouble | null>(null);
/** Why friends can't reach this device's tables. */
export const hostTrouble = signal<LineTrouble | null>(null);
/** For each guest of this device, the id of their table. */
export const guestsTables = signal<string[]>([]);
