// What this browser remembers. A stored value of the wrong kind falls back alone, and values that
// this version doesn't know are kept, so settings survive upgrades in both directions.

/** @import { Player, Rules } from "../wire/types.js" */
import { STANDARD_RULES } from "../wire/constants.js";

const STORAGE_KEY = "spit.settings";

/**
 * What is remembered of one player at one table.
 * @typedef {object} Visit
 * @property {string} token Empty until they have had a seat.
 * @property {string} [member] Their public id there.
 * @property {boolean} [watches] Whether to join without taking a seat.
 * @property {UnfinishedGame | null} [unfinished]
 */

/** @typedef {{game?: Rules["game"], rival?: Pick<Player, "name" | "level">, at?: number}} UnfinishedGame */

const DEFAULTS = {
  version: 2,
  /** @type {Rules} */
  rules: STANDARD_RULES,
  opponent: "computer",
  matchMe: true,
  level: 3,
  auto: false,
  /** @type {Record<string, string>} The name for each private key that this browser holds. */
  players: {},
  /** @type {Record<string, string>} The face for each key whose player has been asked for one. */
  faces: {},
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
  /** @type {Record<string, string>} Changed keys, such as {"solo.pile0": "KeyQ"}. */
  keys: {},
  /** @type {Record<string, string>} What this keyboard prints on a physical key. */
  keyLabels: {},
  /** @type {Record<string, Visit>} Each player's recent tables, oldest first, under "TABLE KEY". */
  visits: {},
};

/** @typedef {typeof DEFAULTS} Settings */

/**
 * @template T
 * @param {T} fallback
 * @param {any} stored
 * @returns {T}
 */
function merge(fallback, stored) {
  if (typeof stored !== typeof fallback || stored === null || Array.isArray(stored)) return fallback;
  if (typeof fallback !== "object") return stored;
  const known = Object.entries(fallback ?? {}).map(([name, value]) => [name, merge(value, stored[name])]);
  return { ...stored, ...Object.fromEntries(known) };
}

/**
 * Version 1 kept one token for each table and one unfinished game, and didn't say whose they were.
 * They go to the player who was chosen last. The table corrects that when it is next opened.
 * @param {any} stored
 */
function migrate({ seats, unfinished, ...stored }) {
  const visits = Object.entries(seats ?? {}).map(([table, token]) => [
    `${table} ${stored.player}`,
    { token, watches: token === "", unfinished: table === unfinished ? {} : null },
  ]);
  const version = Math.max(Number(stored.version) || 0, DEFAULTS.version);
  return { ...stored, version, visits: { ...Object.fromEntries(visits), ...stored.visits } };
}

/** @param {Settings} fallback For where storage is denied or damaged. */
function read(fallback) {
  try {
    const stored = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    return stored ? merge(DEFAULTS, migrate(stored)) : fallback;
  } catch {
    return fallback;
  }
}

/** @type {Readonly<Settings>} */
export const settings = { ...read(DEFAULTS) };

const changes = new EventTarget();

/** @param {Partial<Settings>} changed */
export function remember(changed) {
  Object.assign(settings, changed);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
  } catch {
    // The settings then last as long as the page.
  }
  changes.dispatchEvent(new CustomEvent("change", { detail: changed }));
}

/**
 * @param {(changed: Partial<Settings>) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSettings(listener, signal) {
  changes.addEventListener("change", (event) => listener(/** @type {CustomEvent} */ (event).detail), {
    signal,
  });
}

/**
 * Take in what another tab has stored, or this one would write stale settings and seat tokens back.
 * The document gets `changedelsewhere` if anything differs.
 */
function catchUp() {
  const before = JSON.stringify(settings);
  Object.assign(settings, read(settings));
  if (JSON.stringify(settings) !== before) document.dispatchEvent(new Event("changedelsewhere"));
}

addEventListener("storage", catchUp);

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function wantsLessMotion() {
  return settings.lessMotion || reducedMotion.matches;
}
