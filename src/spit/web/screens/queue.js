// Quick match: the wait for a stranger, which goes on through a game against the computer.

import { openTable } from "../api.js";
import { cardPicture } from "../board/faces.js";
import { Connection } from "../play/connection.js";
import { play } from "../play/sound.js";
import { whoPlays } from "../players.js";
import { go, noteInHistory, replaceScreen, show } from "../router.js";
import { rememberSeat, settings } from "../settings.js";
import { errorText, t } from "../text/text.js";
import { button, dots, h, setText } from "../ui/dom.js";
import { missingScreen } from "./missing.js";

export const HAS_QUICK_MATCH = "quickMatch" in document.documentElement.dataset;

/** @type {AbortController | null} */
let seeking = null;

export function isSeeking() {
  return seeking !== null;
}

export function stopSeeking() {
  seeking?.abort();
  seeking = null;
  noteInHistory({ seeking: false });
}

/** A reload ends the socket, but should not end the wait. */
export function seekOnAfterReload() {
  if (!history.state?.seeking) return;
  seek(settings.rules.game, h("p"), AbortSignal.abort());
  noteSeeking();
}

function noteSeeking() {
  if (seeking) noteInHistory({ seeking: true });
}

/** @type {import("../router.js").Screen} */
export function queueScreen(root, signal) {
  const { game } = settings.rules;
  const trouble = h("p", { class: "warning", role: "status" });
  root.className = "home";
  root.append(
    h("div", { class: "fan" }, ...["9C", "TH", "JS"].map(cardPicture)),
    h(
      "div",
      { class: "paper centred" },
      h("h1", {}, t("queue.title")),
      h("p", {}, `${t(`game.${game}`)} · ${t("options.standard")}`),
      dots(),
      trouble,
      button(t("queue.computer"), () => openTable({ rules: { game } }).then(noteSeeking), "primary"),
      h("p", { class: "remarks" }, t("queue.computer.about")),
      button(t("queue.leave"), () => go("/")),
    ),
  );
  seek(game, trouble, signal);
}

/**
 * @param {string} game
 * @param {HTMLElement} trouble
 * @param {AbortSignal} signal Of the queue's screen, which the wait outlasts.
 */
function seek(game, trouble, signal) {
  stopSeeking();
  seeking = new AbortController();
  new Connection(
    "/queue/ws",
    {
      greeting: () => ({ type: "seek", game, player: whoPlays().player }),
      receive(message) {
        if (message.type === "paired") sitDown(message.id, message.token, !signal.aborted);
        else setText(trouble, message.type === "error" ? errorText(message.code) : "");
      },
      lost: () => setText(trouble, trouble.textContent || t("reconnecting.title")),
      ended(code) {
        stopSeeking();
        if (!signal.aborted) replaceScreen(missingScreen, code);
      },
    },
    seeking.signal,
  );
}

/**
 * @param {string} id
 * @param {string} token
 * @param {boolean} isInQueue Then Back must not lead into the queue again.
 */
function sitDown(id, token, isInQueue) {
  stopSeeking();
  rememberSeat(id, token);
  play("cue");
  history[isInQueue ? "replaceState" : "pushState"](null, "", `/t/${id}`);
  show();
}
