// A finished game's page: its replay on the table, and its review beside it.

/** @import { Screen } from "../ui/router.js" */
/** @import { Replay } from "../wire/types.js" */
import { ask, FILE_PATIENCE_MS } from "../host/api.js";
import { playerName } from "../model/names.js";
import { askAboutServer, linkForOthers } from "../setup/reach.js";
import { tellApart } from "../text/distinct.js";
import { t } from "../text/text.js";
import { h } from "../ui/dom.js";
import { choiceRow } from "../ui/fields.js";
import { fragment, setFragment } from "../ui/router.js";
import { drawPage, homeLink } from "./page.js";
import { ReplayPlayer } from "./replay-player.js";
import { review } from "./review.js";
import { scenesOf } from "./scenes.js";

/** @type {Screen} */
export async function gameScreen(root, signal, id) {
  drawPage(root, t("replay.title"), h("p", { class: "waiting", role: "status" }, t("replay.preparing")));
  const [replay, server] = await Promise.all([askForReplay(`/api/games/${id}`), askAboutServer()]);
  if (!signal.aborted) showReplay(root, signal, replay, linkForOthers(server, `/g/${id}`, t("replay.link")));
}

/**
 * A replay may have to queue on a busy server, and one that is turned away can ask again.
 * @param {string} path
 * @param {Blob} [body]
 * @returns {Promise<Replay>}
 */
export function askForReplay(path, body) {
  return ask(path, { body, queues: true, patienceMs: FILE_PATIENCE_MS });
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Replay} replay
 * @param {HTMLElement} [footer] What follows the review.
 */
export function showReplay(root, signal, replay, footer) {
  const names = tellApart(replay.players.map(playerName));
  const player = new ReplayPlayer(scenesOf(replay, names), names, signal);

  /** @param {string} tab Which of the two is seen where there is room for only one. */
  const showTab = (tab) => {
    root.dataset.tab = tab;
    /** @type {HTMLInputElement} */ (tabs.querySelector(`[value=${tab}]`)).checked = true;
  };
  const tabs = choiceRow(
    t("replay.title"),
    [
      ["replay", t("replay.title")],
      ["review", t("review.title")],
    ],
    "",
    (tab) => {
      showTab(tab);
      setFragment(tab === "review" ? tab : `${player.frame}`);
    },
  );
  /** @param {number} frame */
  const seek = (frame) => {
    showTab("replay");
    player.seekFrame(frame);
    setFragment(`${frame}`);
    player.focus();
  };
  const reviewSheet = h(
    "section",
    { class: "paper review", tabindex: 0, "aria-label": t("review.title") },
    ...review(replay, names, seek),
    footer,
  );
  root.className = "table replay";
  root.replaceChildren(
    h("div", { class: "heading" }, homeLink(), h("h1", { class: "unseen" }, t("replay.title")), tabs),
    player.element,
    reviewSheet,
  );

  /** @type {Record<string, () => void>} */
  const keys = {
    Space: () => player.toggle(),
    ArrowLeft: () => player.step(-1),
    ArrowRight: () => player.step(1),
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const taken = /** @type {Element} */ (event.target).closest?.(
      event.code === "Space" ? "button, input, select" : "input, select",
    );
    if (taken || event.altKey || event.metaKey || !keys[event.code]) return;
    event.preventDefault();
    keys[event.code]();
  };
  addEventListener("keydown", onKey, { signal });

  const wanted = fragment();
  showTab(wanted === "review" ? "review" : "replay");
  if (/^\d+$/.test(wanted)) player.seekFrame(Number(wanted));
  else if (wanted !== "review") player.toggle();
}
