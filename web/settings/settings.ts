// What this browser remembers. A stored value of the wrong kind falls back alone, and values that
// this version doesn't know are kept, so settings survive upgrades in both directions.

import { batch, computed, signal } from "@preact/signals-core";
import { STANDARD_RULES } from "../wire/constants";
import type { Player, Rules } from "../wire/types";

/** What is remembered of one player at one table. */
export interface Visit {
  /** Empty until they have had a seat. */
  token: string;
  /** Their public id there. */
  member?: string;
  /** Whether to join without taking a seat. */
  watches?: boolean;
  unfinished?: UnfinishedGame | null;
}

export type UnfinishedGame = { game?: Rules["game"]; rival?: Pick<Player, "name" | "level">; at?: number };

/** A table on a friend's device. `keptAs` is its name while it is kept, and `players` are its members here. */
export type Invitation = { hostName: string; keptAs: string; players: string[] };

const DEFAULTS = {
  version: 2,
  rules: STANDARD_RULES as Rules,
  opponent: "computer",
  matchMe: true,
  level: 3,
  /** The opponent whom each player has chosen at each game, under "GAME KEY" or "junior GAME KEY". 0 is Match me. Without one, the two above hold. */
  opponents: {} as Record<string, number>,
  auto: false,
  /** The player's own house rules, as they were when a named way took their place. */
  earlier: { rules: STANDARD_RULES as Rules, auto: false },
  /** Whether a table for two people begins with a series. */
  series: false,
  /** The name for each private key that this browser holds. */
  players: {} as Record<string, string>,
  /** The face for each key whose player has been asked for one. */
  faces: {} as Record<string, string>,
  /** The level whose card back each key's player has chosen, or 0 for the standard one. */
  backs: {} as Record<string, number>,
  /** Whether each player wants help, under "KEY" or "junior KEY". With no choice, they have it in Junior alone. */
  help: {} as Record<string, boolean>,
  /** How many games each key's player had when their file was last saved or declined. */
  savedGames: {} as Record<string, number>,
  /** The oldest identity of each key's player who has opened a file. Friends' pockets know them by it. */
  identities: {} as Record<string, string>,
  /** The keys whose new name or face the host has not taken yet. */
  unsent: {} as Record<string, boolean>,
  /** The keys whose players the host has said that it knows. */
  knownToHost: {} as Record<string, boolean>,
  /** Whether the server's copy of the players has been taken in since these settings began. */
  hasReadCookie: false,
  /** The key of who plays now, and of who sits across from them on one device. */
  player: "",
  secondPlayer: "",
  language: "",
  theme: "auto",
  sound: true,
  reactions: true,
  autoCall: true,
  hints: true,
  latency: false,
  leftHanded: false,
  faceToFace: matchMedia("(pointer: coarse)").matches,
  fourColours: false,
  largeRanks: false,
  markRed: false,
  lessMotion: false,
  /** Changed keys, such as {"solo.pile0": "KeyQ"}. */
  keys: {} as Record<string, string>,
  /** What this keyboard prints on a physical key. */
  keyLabels: {} as Record<string, string>,
  /** Each player's recent tables, oldest first, under "TABLE KEY". */
  visits: {} as Record<string, Visit>,
  /** The pocket's private key as a host, from its first invitation on. All its invitations follow from it. */
  hostKey: "",
  /** When it last had an invitation or a friends' table on its screen, to within an hour. */
  invitedAt: 0,
  /** The table whose invitation is on its screen, or was when it was killed. */
  inviting: "",
  /** Those that it has opened, by their codes. */
  invitations: {} as Record<string, Invitation>,
  /** For a player whom a friend's table has let in as a member: the key that its host gave them. */
  standIns: {} as Record<string, { host: string; key: string }>,
};

export type Settings = typeof DEFAULTS;

function merge<T>(fallback: T, stored: unknown): T {
  if (typeof stored !== typeof fallback || stored === null || Array.isArray(stored)) return fallback;
  if (typeof fallback !== "object") return stored as T;
  const values = stored as Record<string, unknown>;
  const known = Object.entries(fallback ?? {}).map(([name, value]) => [name, merge(value, values[name])]);
  return { ...values, ...Object.fromEntries(known) };
}

/**
 * Version 1 kept one token for each table and one unfinished game, and didn't say whose they were.
 * They go to the player who was chosen last. The table corrects that when it is next opened.
 */
function migrate({
  seats,
  unfinished,
  ...stored
}: Partial<Settings> & { seats?: object; unfinished?: string }) {
  const visits = Object.entries(seats ?? {}).map(([table, token]) => [
    `${table} ${stored.player}`,
    { token, watches: token === "", unfinished: table === unfinished ? {} : null },
  ]);
  const version = Math.max(Number(stored.version) || 0, DEFAULTS.version);
  return { ...stored, version, visits: { ...Object.fromEntries(visits), ...stored.visits } };
}

const stored = signal(DEFAULTS);
let keep = () => {};

/** Each is read from a signal of its own, so whatever shows one follows it. */
export const settings = {} as Readonly<Settings>;
for (const name of Object.keys(DEFAULTS) as (keyof Settings)[]) {
  const setting = computed(() => stored.value[name]);
  Object.defineProperty(settings, name, { get: () => setting.value, enumerable: true });
}

export function remember(changed: Partial<Settings>) {
  // They are kept before anything that follows them can change them again.
  batch(() => {
    stored.value = { ...stored.peek(), ...changed };
    keep();
  });
}

/** Each edition stores the settings in its own way. `store` is called after each change. */
export function keepSettingsBy(store: () => void) {
  keep = store;
}

/** What is to be stored, with the values that this version doesn't know. */
export function allSettings() {
  return stored.peek();
}

/** Go by settings that any version has stored. Only what follows a setting that differs is disturbed. */
export function takeIn(found: unknown) {
  if (!found) return;
  const known: Record<string, unknown> = stored.peek();
  const news = Object.entries(merge(DEFAULTS, migrate(found))).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(known[name]),
  );
  stored.value = { ...stored.peek(), ...Object.fromEntries(news) };
}

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function wantsLessMotion() {
  return settings.lessMotion || reducedMotion.matches;
}
