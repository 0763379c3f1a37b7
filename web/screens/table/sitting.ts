// A stay at a table: it holds the connection, and hands each message to the model.

import { Connection, GONE } from "../../host/connection";
import { host } from "../../host/host";
import { isInvitation } from "../../model/invitation";
import { TableModel } from "../../model/table-model";
import { currentPath, urlOf } from "../../platform/address";
import { watch } from "../../platform/lifetime";
import { playSound } from "../../platform/sound";
import { askForLabels } from "../../settings/keys";
import { whoPlays } from "../../settings/players";
import { rememberVisits } from "../../settings/visits";
import { errorText, t } from "../../text/text";
import { closeDialog, forgetWayBack, show, toast } from "../../ui";
import type { ClientMessage, ServerMessage, State, Table, Welcome } from "../../wire/types";
import type { AtTable } from "./at-table";
import { Attendance } from "./attendance";
import { becomeMember } from "./family/claims";

/** After these, the seat is still there to be taken again. */
const WAYS_BACK = ["replaced", "table_closed"];
/** Going to these screens between games is leaving. From any other, such as a review, a player comes back. */
const WAYS_OUT = ["/", "/queue"];

/** @param layOut Is called for the first game, and whenever the seats or the places on the table change. */
export function sitAt(
  id: string,
  layOut: (at: AtTable, lifetime: AbortSignal) => void,
  lifetime: AbortSignal,
) {
  const attendance = new Attendance(id);
  /** It lasts for as long as this screen has the same seats. */
  let at: AtTable | null = null;
  let laidOut = new AbortController();
  let seats: number[] = [];
  let firstState: State | null = null;

  // This listener is added before the connection's, so that the socket is still open when it runs.
  lifetime.addEventListener("abort", () => {
    if (at?.model.sharesTable && at.model.isBetweenGames && WAYS_OUT.includes(currentPath())) leave();
    laidOut.abort();
  });
  const connection = new Connection(
    `/t/${id}/ws`,
    {
      check: `/api/tables/${id}`,
      greeting: () => attendance.greeting(),
      receive,
      lost: () => at?.model.disconnect("reconnecting"),
      ended(code) {
        if (at && WAYS_BACK.includes(code)) return at.model.disconnect("ended", code);
        if (GONE.includes(code) && host.hasItsStorage) rememberVisits(id, {});
        show(code);
      },
    },
    lifetime,
  );
  const tellPresence = () => send({ type: "away", away: document.hidden });
  document.addEventListener("visibilitychange", tellPresence, { signal: lifetime });
  askForLabels();

  function send(message: ClientMessage) {
    attendance.noteSent(message);
    connection.send(message);
  }

  function leave() {
    send({ type: "leave" });
    attendance.noteLeaving();
  }

  function receive(message: ServerMessage) {
    switch (message.type) {
      case "welcome":
        return welcome(message);
      case "state":
        return takeState(message);
      case "table":
        return takeTable(message);
      case "pulse":
        return at?.model.setPulse(message);
      case "approved":
        return at && becomeMember(at, message);
      case "moved":
        attendance.noteMove(message.id);
        // The history's entry keeps its player and token.
        history.replaceState(history.state, "", urlOf(`/t/${message.id}`));
        show();
        return toast(t("keep.moved"));
      case "refused":
        return message.reason === "beaten" && playSound("beaten");
      case "error":
        // These errors need no toast: they get a panel, or answer a press that came too late.
        return [...WAYS_BACK, "not_now"].includes(message.code) || toast(errorText(message.code));
      default:
        at?.model.pass(message);
    }
  }

  function welcome(message: Welcome) {
    attendance.noteWelcome(message);
    if (`${message.seats}` !== `${seats}`) {
      laidOut.abort();
      // What was open spoke for the seats that this screen had. Only a name that is being typed is not lost.
      if (document.querySelector("dialog .naming")) forgetWayBack();
      else if (at) closeDialog();
      at = firstState = null;
    }
    seats = message.seats;
    if (document.hidden) tellPresence();
  }

  function takeState(state: State) {
    if (!at) {
      firstState = state;
      return;
    }
    const [before, now] = [at.model.view.rules, state.view.rules];
    const hasOtherPlaces = (["game", "piles", "ranks"] as const).some((name) => before[name] !== now[name]);
    if (hasOtherPlaces) laidOut.abort();
    at.model.confirm(state);
    if (hasOtherPlaces) layOutAnew(at);
  }

  function takeTable(table: Table) {
    if (at) at.model.setTable(table);
    else if (firstState) {
      const model = new TableModel(seats, { ...firstState, events: [] }, table);
      const keyOf: AtTable["keyOf"] = (member) => attendance.keyOf(member);
      at = { id, model, send, leave, keyOf, reopen: () => connection.open(), mightBe: attendance.mightBe };
      // On one device, the second seat begins with a nameless guest.
      if (seats.length === 2 && !table.players[1]?.name && !isInvitation(id))
        send({ type: "rename", seat: 1, ...whoPlays("secondPlayer") });
      layOutAnew(at);
    }
  }

  function layOutAnew(seated: AtTable) {
    const { model } = seated;
    laidOut = new AbortController();
    // A subscriber runs before any effect, so the names are compared once the members have their keys.
    model.subscribe(({ type }) => type === "table" && attendance.noteTable(model), laidOut.signal);
    attendance.noteTable(model);
    watch(() => attendance.renames(model).forEach(send), laidOut.signal);
    layOut(seated, laidOut.signal);
  }
}
