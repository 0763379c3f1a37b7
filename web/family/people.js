// The dialog with everyone at the table, from which all else that concerns them is reached.

import { showInvitation } from "../dialogs/invitation.js";
/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Member, Table } from "../wire/types.js" */
import { host } from "../host/host.js";
import {
  absentees,
  actsAsOwner,
  hasSayInTurns,
  isGathering,
  isPlaying,
  lineUp,
  partOf,
} from "../model/company.js";
import { faceOf } from "../settings/faces.js";
import { remember, settings } from "../settings/settings.js";
import { showIntroduction, showNewPlayer, shownName } from "../setup/naming.js";
import { t } from "../text/text.js";
import { closeDialog, confirmingButton, openDialog } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { toggle } from "../ui/fields.js";
import { icon } from "../ui/icons.js";
import { portrait } from "../ui/portrait.js";
import { approval, claim } from "./identity.js";
import { keeping } from "./keeping.js";
import { nameOf, openLiveDialog, person, richButton } from "./parts.js";
import { reactionButtons } from "./reactions.js";
import { standingsButton } from "./standings.js";
import { awaited, formatChoice, scores, skipButton, turnRequest } from "./turns.js";

/**
 * Where a member stands, in a word.
 * @param {Table} table
 * @param {Member} member
 */
export function partText(table, member) {
  return t(`part.${partOf(table, member)}`);
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
export function showPeople(model, socket) {
  const { send } = socket;
  const { refresh } = openLiveDialog(model, model.table.kept?.name ?? t("people.title"), () => {
    const { table } = model;
    const isMember = table.yours.length > 0;
    const react = (/** @type {boolean} */ reactions) => {
      remember({ reactions });
      refresh();
    };
    return [
      ...table.asks.map((ask) => !ask.own && approval(model, socket, ask)),
      h("ul", { class: "people" }, ...lineUp(table).map((member) => entry(model, socket, member))),
      row(
        button(t("people.add"), () => showBring(model, socket), "small"),
        host.isServer && button(t("invite.menu"), () => showInvitation(model, socket.id), "small"),
        standingsButton(model, send),
      ),
      h("h3", {}, t("turns.title")),
      ...formatChoice(model, send),
      scores(model),
      awaited(model, send),
      h("h3", {}, t("keep.heading")),
      ...keeping(model, send),
      ...(isGathering(table)
        ? [
            h("hr"),
            toggle(t("reactions.title"), settings.reactions, react),
            settings.reactions && isMember && reactionButtons(model, send, closeDialog),
          ]
        : []),
    ];
  });
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {Member} member
 */
function entry(model, socket, member) {
  const { table } = model;
  const isOwn = table.yours.includes(member.id);
  const remark = [
    partText(table, member),
    member.id === table.owner && t("people.owner"),
    isOwn && t("people.here"),
  ]
    .filter(Boolean)
    .join(" · ");
  const who = person(model, member.id, remark);
  const open = () =>
    openLiveDialog(model, nameOf(model, member.id), () => {
      const now = model.table.members.find(({ id }) => id === member.id);
      return now ? [person(model, now.id, partText(model.table, now)), ...actions(model, socket, now)] : null;
    });
  const hasActions = actions(model, socket, member).some(Boolean);
  const content = hasActions
    ? h("button", { type: "button", onclick: open }, who, icon("forward"))
    : h("div", {}, who);
  return h("li", { "data-part": partOf(table, member), "data-member": member.id }, content);
}

/**
 * What this device can do for a member, or about them.
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {Member} member
 */
function actions(model, socket, { id, guest }) {
  const { table } = model;
  const { send } = socket;
  const name = nameOf(model, id);
  /**
   * @param {string} label
   * @param {() => void} act
   */
  const action = (label, act, look = "") =>
    button(
      label,
      () => {
        act();
        closeDialog();
      },
      look,
    );
  const isInGame = isPlaying(table, id);
  const handOver =
    actsAsOwner(table) &&
    !guest &&
    id !== table.owner &&
    confirmingButton(t("keep.handOver", { name }), t("keep.handOver.sure", { name }), () =>
      send({ type: "owner", member: id }),
    );
  const mayRemove = actsAsOwner(table) && !(isInGame && model.seats.length > 0);
  const remove = () => send({ type: "remove", member: id });
  if (table.yours.includes(id)) {
    const [request, key] = [turnRequest(model, send, id), socket.keyOf(id)];
    return [
      request && action(request.label, request.act, request.wanted ? "primary" : ""),
      key && button(t("who.choose"), () => showIntroduction(key)),
      !isInGame &&
        table.yours.length > 1 &&
        action(t("people.goes"), () => send({ type: "leave", member: id })),
      handOver,
      !isInGame &&
        table.kept &&
        (mayRemove || id !== table.owner) &&
        confirmingButton(t("keep.leave"), t("keep.leave.sure", { name }), remove),
    ];
  }
  const isAbsent = absentees(table).some((member) => member.id === id);
  const mayChange = table.yours.length < 2 && table.yours[0] !== table.owner;
  return [
    isAbsent && mayChange && action(t("who.me"), () => claim(model, socket, id)),
    isAbsent && action(t("who.beside", { name }), () => claim(model, socket, id, true)),
    !isInGame && table.queue.includes(id) && hasSayInTurns(model) && skipButton(model, send, id),
    handOver,
    mayRemove && confirmingButton(t("keep.remove"), t("keep.remove.sure", { name }), remove),
  ];
}

/**
 * Another player shares this device: one of the browser's own, a member who is away, or someone new.
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
function showBring(model, socket) {
  /** @param {string} player */
  function bring(player) {
    socket.send({ type: "bring", player, name: settings.players[player], face: faceOf(player) });
    showPeople(model, socket);
  }
  const here = model.table.yours.map(socket.keyOf);
  const keys = Object.keys(settings.players).filter((key) => !here.includes(key));
  const own = keys.map((key) =>
    richButton(() => bring(key), "", portrait(faceOf(key)), h("bdi", {}, shownName(key))),
  );
  const absent = absentees(model.table)
    .filter(({ name }) => !keys.some((key) => settings.players[key] === name))
    .map(({ id }) => {
      const ask = () => {
        claim(model, socket, id, true);
        closeDialog();
      };
      return richButton(ask, "", person(model, id));
    });
  const add = button(t("players.add"), () => showNewPlayer(bring), "new");
  openDialog(
    t("people.add"),
    h(
      "div",
      { class: "stack family" },
      h("p", { class: "remarks" }, t("people.add.about")),
      h("div", { class: "player-chips" }, ...own, ...absent, add),
    ),
  );
}
