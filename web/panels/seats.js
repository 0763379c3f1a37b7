// Coming and going: who is not there, and what can be done about their seat.

/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Panel } from "./panel.js" */
import { host } from "../host/host.js";
import { settings } from "../settings/settings.js";
import { findAnotherOpponent } from "../setup/quick-match.js";
import { t } from "../text/text.js";
import { button, dots, h, row } from "../ui/dom.js";
import { go } from "../ui/router.js";

/**
 * Says who has left on purpose; empty if nobody has.
 * @param {TableModel} model
 */
export function whoHasLeft(model) {
  const { left, yours } = model.table;
  const name = model.nameOf(left.find((member) => member && !yours.includes(member)) ?? null);
  return name ? t("seat.left", { name }) : "";
}

/**
 * Between games, a watcher can take a seat that is free or whose player is not there, and a player can
 * free such a seat.
 * @param {TableModel} model
 * @param {Send} send
 */
export function seatButtons(model, send, look = "") {
  const { table, seats, names } = model;
  if (!model.offers("seats") || !model.isBetweenGames) return [];
  // A series keeps its two seats until a player or the owner finishes it.
  if (table.format === "first_to" && table.contest?.awaited.length && !table.players.includes(null))
    return [];
  const absent = [0, 1].filter((seat) => table.players[seat]?.present === false && !seats.includes(seat));
  if (seats.length > 0) {
    return absent.map((seat) => button(t("seat.free"), () => send({ type: "free", seat }), look));
  }
  // Those who queue are seated by the table, and nobody may push in before them.
  if (table.queue.length > 0 && !table.yours.includes(table.queue[0])) return [];
  if (table.players.includes(null))
    return [button(t("terms.sit"), () => send({ type: "sit" }), `primary take-seat ${look}`)];
  return absent.map((seat) =>
    button(
      t("seat.take", { name: names[seat] }),
      () => send({ type: "sit", seat }),
      `primary take-seat ${look}`,
    ),
  );
}

/**
 * @param {TableModel} model
 * @param {Send} send
 */
export function standButton(model, send, look = "") {
  return (
    model.sharesTable &&
    model.offers("seats") &&
    button(t("terms.stand"), () => send({ type: "stand" }), look)
  );
}

/**
 * A player who opened a second browser before leaving the first only watches there, as nobody. The page
 * goes by the name, and the host by the key.
 * @param {TableModel} model
 * @param {Send} send
 */
function takeBackButton(model, send) {
  const { players, yours } = model.table;
  const ownNames = Object.values(settings.players);
  const isOwnAway = players.some((player) => player?.present === false && ownNames.includes(player.name));
  const isOffered = isOwnAway && yours.length === 0 && model.offers("seats");
  return isOffered && button(t("replaced.takeBack"), () => send({ type: "sit" }), "primary");
}

/**
 * The way on from a strangers' table.
 * @param {TableModel} model
 */
export function anotherOpponentButton({ table, view }, look = "") {
  const isOffered = table.opponent === "stranger" && table.yours.length > 0 && host.hasQuickMatch;
  return isOffered && button(t("queue.again"), () => findAnotherOpponent(view.rules.game), look);
}

/**
 * @param {TableModel} model
 * @returns {Panel}
 */
export function calledOff(model) {
  return [
    whoHasLeft(model) || t("calledOff.title"),
    h("p", {}, t("calledOff.text")),
    row(
      anotherOpponentButton(model, "primary"),
      button(t("home"), () => go("/")),
    ),
  ];
}

/**
 * @param {TableModel} model
 * @param {Send} send
 * @param {HTMLElement} clock Shows the time until a claim or a forfeit.
 * @param {number | null} claimSeconds
 * @returns {Panel}
 */
export function someoneAway(model, send, clock, claimSeconds) {
  const { table, you, names, missing } = model;
  const title = t("missing.player", { name: names[missing] });
  const hasClock = you !== null && (claimSeconds !== null || table.stall);
  if (table.phase === "setup") {
    const buttons = seatButtons(model, send);
    const text = buttons.length === 0 ? "seat.waiting" : you === null ? "seat.mayTake" : "seat.mayFree";
    return [
      title,
      h("p", { class: text === "seat.mayTake" && "take-seat" }, t(text)),
      hasClock ? clock : dots(),
      row(...buttons, anotherOpponentButton(model)),
    ];
  }
  if (table.may_put_aside) {
    const putAside = button(t("missing.putAside"), () => send({ type: "put_aside" }), "primary take-seat");
    return [t("paused.title"), h("p", { class: "take-seat" }, t("missing.bothGone")), putAside];
  }
  if (!hasClock || claimSeconds !== 0)
    return [title, h("p", {}, t("missing.paused")), hasClock ? clock : dots(), takeBackButton(model, send)];
  return [
    title,
    h("p", {}, t("missing.mayClaim")),
    button(t("missing.claim"), () => send({ type: "claim" }), "primary"),
  ];
}
