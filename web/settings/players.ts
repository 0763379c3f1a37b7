// The people who play in this browser. There are no accounts: a player is a private key and a name.

import { namesToOffer } from "../model/offered-names";
import { tellApart } from "../text/distinct";
import { withoutDirections } from "../text/text";
import { LONGEST_NAME } from "../wire/constants";
import { remember, settings } from "./settings";

/** A name as the server takes it: one that it refuses would keep its player from every table. */
export function tidyName(name: string) {
  const oneLine = withoutDirections(name).replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, " ");
  return [...oneLine.trim()].slice(0, LONGEST_NAME).join("");
}

/** Drop what is damaged in the stored players. */
export function mendPlayers() {
  const valid = Object.entries(settings.players)
    .filter(([key]) => /^[\w-]{22,64}$/.test(key))
    .map(([key, name]) => [key, tidyName(`${name ?? ""}`) || offeredName()]);
  const players = Object.fromEntries(valid);
  if (JSON.stringify(players) !== JSON.stringify(settings.players)) remember({ players });
}

/** One that no player of this browser has yet. */
export function offeredName() {
  const names = namesToOffer();
  const unused = names.filter((name) => !Object.values(settings.players).includes(name));
  return unused.at(Math.random() * unused.length) ?? names[0];
}

/** A player's name as this browser shows it, which is never like that of another of its players. */
export function shownName(key: string) {
  return tellApart(Object.values(settings.players))[Object.keys(settings.players).indexOf(key)] ?? "";
}

export function isOwnPlayer(key: unknown): key is string {
  return typeof key === "string" && Object.hasOwn(settings.players, key);
}

/** Choosing the second player of two swaps them, so that the same two still play. */
export function choosePlayer(key: string) {
  remember({ player: key, ...(key === settings.secondPlayer && { secondPlayer: settings.player }) });
}

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function savePlayer(key: string, name: string) {
  remember({ players: { ...settings.players, [key]: name } });
}

export function forgetPlayer(key: string) {
  const lists = [
    "players",
    "faces",
    "unsent",
    "knownToHost",
    "savedGames",
    "identities",
    "standIns",
    "backs",
    "help",
    "opponents",
  ] as const;
  // Some lists have a word before the key.
  const without = (list: object) =>
    Object.fromEntries(Object.entries(list).filter(([name]) => name.split(" ").at(-1) !== key));
  remember(Object.fromEntries(lists.map((name) => [name, without(settings[name])])));
}

/** Who is offered when there is nobody to choose. */
let newcomer: { player: string; name: string } | undefined;

/**
 * Who plays now, or with `secondPlayer`, who shares the device with them. If there is nobody, it is a
 * newcomer who is not stored yet, so that looking at a choice leaves no player behind.
 */
export function whoWouldPlay(role: "player" | "secondPlayer") {
  const taken = role === "player" ? "" : settings.player;
  const known = Object.keys(settings.players).filter((key) => key !== taken);
  const key = known.includes(settings[role]) ? settings[role] : known[0];
  if (key) return { player: key, name: settings.players[key] };
  newcomer ??= { player: newKey(), name: offeredName() };
  return newcomer;
}

/** Like `whoWouldPlay`, but it stores them. */
export function whoPlays(role: "player" | "secondPlayer" = "player") {
  const { player, name } = whoWouldPlay(role);
  if (player === newcomer?.player) {
    newcomer = undefined;
    savePlayer(player, name);
  }
  if (player !== settings[role]) remember({ [role]: player });
  return { player, name };
}
