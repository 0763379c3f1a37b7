// Who someone is: a newcomer's name and face, "Who are you?", and the owner's word for the answer.

/** @import { TableSocket } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Approved, OpenAsk } from "../wire/types.js" */
import { ask } from "../host/api.js";
import { absentees, isGathering, isPlaying } from "../model/company.js";
import { faceOf, hasChosenFace, saveFace } from "../settings/faces.js";
import { forgetPlayer, savePlayer } from "../settings/players.js";
import { remember, settings } from "../settings/settings.js";
import { rememberVisits, visitsTo } from "../settings/visits.js";
import { showIntroduction } from "../setup/naming.js";
import { likeness } from "../text/distinct.js";
import { t } from "../text/text.js";
import { button, h, row } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { isPasserBy, nameOf, person, portraitOf, richButton } from "./parts.js";

/**
 * The one question that this screen has just now, if any. It lies beside the table, and holds nothing up.
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
export function question(model, socket) {
  const { asks } = model.table;
  const open = asks.find(({ own }) => !own) ?? asks[0];
  if (open) return open.own ? awaitingApproval(model, socket, open) : approval(model, socket, open);
  return whoAreYou(model, socket) ?? introduction(model, socket);
}

/** @param {...Child} content */
function notice(...content) {
  return h("div", { class: "question" }, ...content);
}

/**
 * @param {TableModel} model
 * @param {string} member
 * @param {...Child} words
 */
function about(model, member, ...words) {
  return h("p", { role: "status" }, portraitOf(model, member), h("span", {}, ...words));
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {OpenAsk} open
 */
export function approval(model, { send }, { id, member }) {
  const name = nameOf(model, member);
  /** @param {boolean} approved */
  const answer = (approved) => () => send({ type: "approve", ask: id, approved });
  // The id keeps a question that looks like the one before it from being answered by that one's buttons.
  const buttons = h(
    "div",
    { class: "row", "data-ask": id },
    button(t("who.approve", { name }), answer(true), "small primary"),
    button(t("who.decline"), answer(false), "small"),
  );
  const reach = t(model.table.authority === "host" ? "who.says.whole" : "who.says.table", { name });
  return notice(about(model, member, t("who.says", { name }), h("small", {}, reach)), buttons);
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {OpenAsk} open
 */
function awaitingApproval(model, { send }, { member, answerable }) {
  const text = t(answerable ? "who.waiting" : "who.nobodyHere", { name: nameOf(model, member) });
  return notice(
    about(model, member, text),
    row(button(t("people.cancel"), () => send({ type: "ask", member: null }), "small unsettled")),
  );
}

/**
 * The member that this device came as, if it has only the one and they have not played here. The owner is no
 * newcomer: as another member, their device would no longer own the table.
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
function newcomer({ table }, { keyOf }) {
  const member = table.members.find(({ id }) => id === table.yours[0]);
  const key = keyOf(member?.id);
  const isNew = member?.games === 0 && member.id !== table.owner;
  return isNew && key && table.yours.length === 1 ? { id: member.id, key } : null;
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
function whoAreYou(model, socket) {
  const own = newcomer(model, socket);
  if (!own || isPlaying(model.table, own.id)) return null;
  const isNamed = hasChosenFace(own.key);
  const candidates = absentees(model.table).filter(
    (member) => !isPasserBy(model.table, member) && (!isNamed || socket.mightBe.has(member.id)),
  );
  if (candidates.length === 0) return null;
  const faces = candidates.map(({ id }) =>
    richButton(() => claim(model, socket, id), "small", person(model, id)),
  );
  function stay() {
    socket.mightBe.clear();
    settle(own?.key ?? "");
    if (!isNamed) showIntroduction(own?.key ?? "");
  }
  const label = isNamed ? t("who.stay", { name: nameOf(model, own.id) }) : t("who.new");
  return notice(
    h("h2", {}, t("who.title")),
    h("div", { class: "row candidates" }, ...faces, button(label, stay, "small new unsettled")),
  );
}

/**
 * @param {TableModel} model
 * @param {TableSocket} socket
 */
function introduction(model, { keyOf }) {
  const member = model.table.yours.find((id) => keyOf(id) && !hasChosenFace(keyOf(id) ?? ""));
  const key = keyOf(member);
  if (!member || !key || !isGathering(model.table)) return null;
  const choose = () => {
    settle(key);
    showIntroduction(key);
  };
  return notice(
    about(model, member, t("who.offered", { name: nameOf(model, member) })),
    row(
      button(t("who.choose"), choose, "small primary"),
      button(t("who.fine"), () => settle(key), "small"),
    ),
  );
}

/**
 * A player is asked only once, so the face that they have now counts as chosen.
 * @param {string} key
 */
function settle(key) {
  saveFace(key, faceOf(key));
}

/**
 * Play as a member who is away: in place of the newcomer that this device came as, or `beside` those whom
 * it has. A player whose key this browser holds needs nobody's approval.
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {string} member
 */
export function claim(model, socket, member, beside = false) {
  const [player] = Object.entries(visitsTo(socket.id)).find(([, visit]) => visit.member === member) ?? [];
  if (!player || !Object.hasOwn(settings.players, player))
    return socket.send({ type: "ask", member, beside });
  socket.send({ type: "bring", player, name: settings.players[player], face: faceOf(player) });
  const own = newcomer(model, socket);
  if (beside || !own) return;
  socket.send({ type: "remove", member: own.id });
  remember({ player });
}

/**
 * Take on the key with which this device now plays as a member.
 * @param {TableModel} model
 * @param {TableSocket} socket
 * @param {Approved} approved
 */
export function becomeMember(model, socket, { member, player, name, face, beside }) {
  const before = beside ? null : newcomer(model, socket)?.key;
  const wasMadeUp =
    before && (!hasChosenFace(before) || likeness(settings.players[before]) === likeness(name));
  socket.mightBe.clear();
  savePlayer(player, name);
  saveFace(player, face || faceOf(player));
  rememberVisits(socket.id, { ...visitsTo(socket.id), [player]: { token: "", member } });
  if (!beside) remember({ player });
  toast(t("who.welcome", { name }));
  // The player that this browser made up on arrival would only clutter its first screen.
  if (wasMadeUp) {
    ask("/api/me/games", { key: before }).then(
      ({ games }) => games.length === 0 && forgetPlayer(before),
      () => {},
    );
  }
}
