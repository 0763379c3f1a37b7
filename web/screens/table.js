// The page of a table: it holds the connection, and hands each message to the model.

/** @import { TableSocket } from "../host/connection.js" */
/** @import { Screen } from "../ui/router.js" */
/** @import { ServerMessage, State, Table, Welcome } from "../wire/types.js" */
import { Connection } from "../host/connection.js";
import { TableModel } from "../model/table-model.js";
import { currentPath, urlOf } from "../platform/address.js";
import { askForLabels } from "../settings/keys.js";
import { whoPlays } from "../settings/players.js";
import { onSettings } from "../settings/settings.js";
import { rememberVisits } from "../settings/visits.js";
import { Attendance } from "../table/attendance.js";
import { TableController } from "../table/table-controller.js";
import { watchTunnel } from "../table/tunnel-watch.js";
import { errorText, t } from "../text/text.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { replaceScreen, show } from "../ui/router.js";
import { playSound } from "../ui/sound.js";
import { toast } from "../ui/toast.js";
import { missingScreen } from "./missing.js";

/** After these, the seat is still there to be taken again. */
const WAYS_BACK = ["replaced", "table_closed"];
/** After these, there is no game to come back to. */
const GONE = ["no_such_table", "removed"];
/** Going to these screens between games is leaving. From any other, such as a review, a player comes back. */
const WAYS_OUT = ["/", "/queue"];

/** @type {Screen} */
export function tableScreen(root, signal, id) {
  root.className = "table";
  root.append(h("h1", { class: "waiting" }, t("table.connecting")));
  const attendance = new Attendance(id);
  /** @type {TableModel | null} It lasts for as long as this screen has the same seats. */
  let model = null;
  /** Ends the table as it is drawn now. */
  let drawing = new AbortController();
  /** @type {number[]} */
  let seats = [];
  /** @type {State | null} */
  let firstState = null;

  // This listener is added before the connection's, so that the socket is still open when it runs.
  signal.addEventListener("abort", () => {
    if (model?.sharesTable && model.isBetweenGames && WAYS_OUT.includes(currentPath())) socket.leave();
    drawing.abort();
  });
  const connection = new Connection(
    `/t/${id}/ws`,
    {
      check: `/api/tables/${id}`,
      greeting: () => attendance.greeting(),
      receive,
      lost: () => model?.disconnect("reconnecting"),
      ended(code) {
        if (model && WAYS_BACK.includes(code)) return model.disconnect("ended", code);
        if (GONE.includes(code)) rememberVisits(id, {});
        replaceScreen(missingScreen, code);
      },
    },
    signal,
  );
  /** @type {TableSocket} */
  const socket = {
    id,
    send(message) {
      attendance.noteSent(message);
      connection.send(message);
    },
    reopen: () => connection.open(),
    leave() {
      socket.send({ type: "leave" });
      attendance.noteLeaving();
    },
    keyOf: (member) => attendance.keyOf(member),
    mightBe: attendance.mightBe,
  };
  const tellPresence = () => socket.send({ type: "away", away: document.hidden });
  const tellNames = () => {
    for (const rename of model ? attendance.renames(model) : []) socket.send(rename);
  };
  document.addEventListener("visibilitychange", tellPresence, { signal });
  onSettings((changed) => (changed.players || changed.faces) && queueMicrotask(tellNames), signal);
  askForLabels();

  /** @param {ServerMessage} message */
  function receive(message) {
    switch (message.type) {
      case "welcome":
        return welcome(message);
      case "state":
        return takeState(message);
      case "table":
        return takeTable(message);
      case "pulse":
        return model?.setPulse(message);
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
        model?.pass(message);
    }
  }

  /** @param {Welcome} message */
  function welcome(message) {
    attendance.noteWelcome(message);
    if (`${message.seats}` !== `${seats}`) {
      drawing.abort();
      // What was open spoke for the seats that this screen had. Only a name that is being typed is not lost.
      if (model && !document.querySelector("dialog .naming")) closeDialog();
      model = firstState = null;
    }
    seats = message.seats;
    if (document.hidden) tellPresence();
  }

  /** @param {State} state */
  function takeState(state) {
    if (!model) {
      firstState = state;
      return;
    }
    const [before, now] = [model.view.rules, state.view.rules];
    const hasOtherPlaces = before.game !== now.game || before.piles !== now.piles;
    if (hasOtherPlaces) drawing.abort();
    model.confirm(state);
    if (hasOtherPlaces) draw(model);
  }

  /** @param {Table} table */
  function takeTable(table) {
    if (model) model.setTable(table);
    else if (firstState) {
      model = new TableModel(seats, { ...firstState, events: [] }, table);
      draw(model);
      // On one device, the second seat begins with a nameless guest.
      if (seats.length === 2 && !table.players[1]?.name)
        socket.send({ type: "rename", seat: 1, ...whoPlays("secondPlayer") });
    } else return;
    attendance.noteTable(model);
    tellNames();
  }

  /** @param {TableModel} shown */
  function draw(shown) {
    drawing = new AbortController();
    new TableController(root, shown, socket, drawing.signal);
    watchTunnel(shown, drawing.signal);
  }
}
