// The page of a table: holds the line to it, and hands each message to the sitting.

/** @import { ServerMessage, State } from "../wire.js" */
import { Connection } from "../play/connection.js";
import { askForLabels } from "../play/keys.js";
import { Sitting } from "../play/sitting.js";
import { play } from "../play/sound.js";
import { Store } from "../play/store.js";
import { whoPlays } from "../players.js";
import { noteInHistory, replaceScreen } from "../router.js";
import { remember, rememberSeat, settings } from "../settings.js";
import { errorText, t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { missingScreen } from "./missing.js";

/** After these, the seat is still there to be taken again. */
const WAYS_BACK = ["replaced", "table_closed"];

/** @type {import("../router.js").Screen} */
export function tableScreen(root, signal, id) {
  root.className = "table";
  root.append(h("h1", { class: "waiting" }, t("table.connecting")));
  /** @type {Sitting | null} */
  let sitting = null;
  let stay = new AbortController();
  /** @type {number[]} */
  let seats = [];
  /** @type {State | null} */
  let firstState = null;
  /** @type {string | undefined} Empty for someone who chose to watch. */
  let token = settings.seats[id] ?? history.state?.token;

  const connection = new Connection(
    `/t/${id}/ws`,
    {
      check: `/api/tables/${id}`,
      greeting: () => ({ type: "join", ...whoPlays(), token: token || null, watch: token === "" }),
      receive,
      lost: () => sitting?.disconnect("reconnecting"),
      ended(code) {
        if (sitting && WAYS_BACK.includes(code)) sitting.disconnect("ended", code);
        else {
          noteUnfinished(false);
          replaceScreen(missingScreen, code);
        }
      },
    },
    signal,
  );
  const line = { id, send: connection.send.bind(connection), reopen: () => connection.open() };
  const tellPresence = () => seats.length > 0 && line.send({ type: "away", away: document.hidden });
  document.addEventListener("visibilitychange", tellPresence, { signal });
  signal.addEventListener("abort", () => stay.abort());
  askForLabels();

  /** @param {ServerMessage} message */
  function receive(message) {
    switch (message.type) {
      case "welcome":
        return welcome(message.seats, message.token);
      case "state":
        if (sitting) sitting.receive(message);
        else firstState = message;
        return;
      case "table":
        noteUnfinished(seats.length > 0 && message.started && !message.result && !message.tutorial);
        if (sitting) {
          sitting.store.setTable(message);
          sitting.refresh();
        } else if (firstState) {
          sitting = new Sitting(
            root,
            new Store(seats, { ...firstState, events: [] }, message),
            line,
            stay.signal,
          );
          if (seats.length === 2 && !message.players[1]?.name)
            line.send({ type: "rename", seat: 1, ...whoPlays("secondPlayer") });
        }
        return;
      case "pulse":
        if (sitting) sitting.store.pulse = message;
        return sitting?.refresh();
      case "refused":
        return message.reason === "beaten" && play("beaten");
      case "error":
        // These need no word: they get a panel, or were a press that came late.
        if (![...WAYS_BACK, "not_now"].includes(message.code)) toast(errorText(message.code));
    }
  }

  /** @param {boolean} inPlay */
  function noteUnfinished(inPlay) {
    if (inPlay !== (settings.unfinished === id)) remember({ unfinished: inPlay ? id : "" });
  }

  /**
   * @param {number[]} given
   * @param {string | null} givenToken
   */
  function welcome(given, givenToken) {
    if (given.length > 0 || seats.length > 0) {
      token = given.length > 0 ? (givenToken ?? "") : "";
      rememberSeat(id, token);
      // For a browser that denies storage.
      noteInHistory({ token });
    }
    if (`${given}` !== `${seats}`) {
      stay.abort();
      stay = new AbortController();
      sitting = firstState = null;
    }
    seats = given;
    if (document.hidden) tellPresence();
  }
}
