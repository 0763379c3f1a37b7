// The people who play in this browser. There are no accounts: a player is a private key and a name.

import { t, withoutDirections } from "../text/text.js";
import { LONGEST_NAME } from "../wire/constants.js";
import { remember, settings } from "./settings.js";

/**
 * A name as the server takes it: one that it refuses would keep its player from every table.
 * @param {string} name
 */
export function tidyName(name) {
  const oneLine = withoutDirections(name).replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ");
  return [...oneLine.trim()].slice(0, LONGEST_NAME).join("");
}

/** Drop what is damaged in the stored players. */
function mendPlayers() {
  const valid = Object.entries(settings.players)
    .filter(([key]) => /^[\w-]{22,64}$/.test(key))
    .map(([key, name]) => [key, tidyName(`${name ?? ""}`) || offeredName()]);
  const players = Object.fromEntries(valid);
  if (JSON.stringify(players) !== JSON.stringify(settings.players)) remember({ players });
}

/** A name that is offered, so that nobody has to fill in a form. No player of this browser has it yet. */
export function offeredName() {
  const names = namesToOffer();
  const unused = names.filter((name) => !Object.values(settings.players).includes(name));
  return unused.at(Math.random() * unused.length) ?? names[0];
}

/** @param {string} name */
export function isOfferedName(name) {
  return namesToOffer().includes(name);
}

function namesToOffer() {
  const animals = t("name.animals").split(" ");
  return t("name.adjectives")
    .split(" ")
    .flatMap((adjective) => animals.map((animal) => `${adjective} ${animal}`));
}

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} key
 * @param {string} name
 */
export function savePlayer(key, name) {
  remember({ players: { ...settings.players, [key]: name } });
}

/** @param {string} key */
export function forgetPlayer(key) {
  const { [key]: _, ...players } = settings.players;
  const { [key]: __, ...faces } = settings.faces;
  remember({ players, faces });
}

/** @type {{player: string, name: string} | undefined} Who is offered when there is nobody to choose. */
let newcomer;

/**
 * Who plays now, or with `secondPlayer`, who shares the device with them. If there is nobody, it is a
 * newcomer who is not stored yet, so that looking at a choice leaves no player behind.
 * @param {"player" | "secondPlayer"} role
 */
export function whoWouldPlay(role) {
  mendPlayers();
  const taken = role === "player" ? "" : settings.player;
  const known = Object.keys(settings.players).filter((key) => key !== taken);
  const key = known.includes(settings[role]) ? settings[role] : known[0];
  if (key) return { player: key, name: settings.players[key] };
  newcomer ??= { player: newKey(), name: offeredName() };
  return newcomer;
}

/**
 * Like `whoWouldPlay`, but it stores them.
 * @param {"player" | "secondPlayer"} role
 */
export function whoPlays(role = "player") {
  const { player, name } = whoWouldPlay(role);
  if (player === newcomer?.player) {
    newcomer = undefined;
    savePlayer(player, name);
  }
  if (player !== settings[role]) remember({ [role]: player });
  return { player, name };
}
