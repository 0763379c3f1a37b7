// The search for a stranger. It outlasts its screen, and goes on through a game against the computer.

import { signal } from "@preact/signals";
import { Connection } from "../host/connection";
import { playSound } from "../platform/sound";
import { remember, settings } from "../settings/settings";
import { rememberVisits } from "../settings/visits";
import { errorText, t } from "../text/text";
import { go, historyNote, noteInHistory, route, show, shownPlayer } from "../ui";
import type { Rules } from "../wire/types";

export const search = signal<AbortController | null>(null);
/** What holds the search up, in words. */
export const searchTrouble = signal("");

export function stopSeeking() {
  search.value?.abort();
  search.value = null;
  searchTrouble.value = "";
  noteInHistory({ seeking: false });
}

/** A reload ends the socket, but should not end the search. */
export function seekOnAfterReload() {
  if (!historyNote().seeking) return;
  seek(settings.rules.game);
  noteSeeking();
}

export function noteSeeking() {
  if (search.value) noteInHistory({ seeking: true });
}

export function seek(game: Rules["game"]) {
  stopSeeking();
  search.value = new AbortController();
  const isShown = () => route.value.path === "/queue";
  const player = shownPlayer();
  noteInHistory({ player });
  let refusal = "";
  new Connection(
    "/queue/ws",
    {
      greeting: () => ({ type: "seek", game, player }),
      receive(message) {
        if (message.type === "paired") {
          stopSeeking();
          rememberVisits(message.id, { [player]: { token: message.token } });
          playSound("cue");
          // The table takes the queue's place in the history, or Back would join the queue again.
          return go(`/t/${message.id}`, { replace: isShown(), player });
        }
        refusal = message.type === "error" ? errorText(message.code) : "";
        searchTrouble.value = refusal;
      },
      lost: () => (searchTrouble.value = refusal || t("reconnecting.title")),
      ended(code) {
        stopSeeking();
        if (isShown()) show(code);
      },
    },
    search.value.signal,
  );
}

/** From a strangers' table, straight back into the queue for the same game. */
export function findAnotherOpponent(game: Rules["game"]) {
  remember({ rules: { ...settings.rules, game } });
  go("/queue", { replace: true });
}
