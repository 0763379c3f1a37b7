// The search for a stranger. It outlasts its screen, and goes on through a game against the computer.

/** @import { Rules } from "../wire/types.js" */
import { Connection } from "../host/connection.js";
import { whoPlays } from "../settings/players.js";
import { remember, settings } from "../settings/settings.js";
import { rememberVisits } from "../settings/visits.js";
import { errorText, t } from "../text/text.js";
import { go, noteInHistory } from "../ui/router.js";
import { playSound } from "../ui/sound.js";

/**
 * The screen that shows the search, for as long as `signal` has not aborted.
 * @typedef {{signal: AbortSignal, trouble: (text: string) => void, ended: (code: string) => void}} Watcher
 */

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

/** A reload ends the socket, but should not end the search. */
export function seekOnAfterReload() {
  if (!history.state?.seeking) return;
  seek(settings.rules.game);
  noteSeeking();
}

export function noteSeeking() {
  if (seeking) noteInHistory({ seeking: true });
}

/**
 * @param {Rules["game"]} game
 * @param {Watcher} [watcher]
 */
export function seek(game, watcher) {
  stopSeeking();
  seeking = new AbortController();
  const isShown = () => watcher?.signal.aborted === false;
  const { player } = whoPlays();
  let refusal = "";
  new Connection(
    "/queue/ws",
    {
      greeting: () => ({ type: "seek", game, player }),
      receive(message) {
        if (message.type === "paired") {
          stopSeeking();
          rememberVisits(message.id, { [player]: { token: message.token } });
          remember({ player });
          playSound("cue");
          // The table takes the queue's place in the history, or Back would join the queue again.
          return go(`/t/${message.id}`, { replace: isShown() });
        }
        refusal = message.type === "error" ? errorText(message.code) : "";
        watcher?.trouble(refusal);
      },
      lost: () => watcher?.trouble(refusal || t("reconnecting.title")),
      ended(code) {
        stopSeeking();
        if (isShown()) watcher?.ended(code);
      },
    },
    seeking.signal,
  );
}

/**
 * From a strangers' table, straight back into the queue for the same game.
 * @param {Rules["game"]} game
 */
export function findAnotherOpponent(game) {
  remember({ rules: { ...settings.rules, game } });
  go("/queue", { replace: true });
}
