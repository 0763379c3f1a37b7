// A finished game's page: its replay on the table, and its review beside it.

/** @import { Replay } from "./wire.js" */
/** @import { Screen } from "../router.js" */
import { ask, explain } from "../api.js";
import { playerName } from "../play/names.js";
import { t } from "../text/text.js";
import { h, setText } from "../ui/dom.js";
import { choiceRow, field } from "../ui/fields.js";
import { drawPage, homeLink } from "./page.js";
import { Projector } from "./projector.js";
import { linkForOthers } from "./reach.js";
import { review } from "./review.js";
import { shotsOf } from "./shots.js";

/** @type {Screen} */
export async function gameScreen(root, signal, id) {
  const [replay, server] = await Promise.all([ask(`/api/games/${id}`), ask("/api/server")]);
  if (!signal.aborted) showReplay(root, signal, replay, linkForOthers(server, `/g/${id}`, t("replay.link")));
}

/** @type {Screen} */
export function fileScreen(root, signal) {
  const fault = h("p", { class: "warning", role: "alert" });
  const input = h("input", { type: "file", accept: ".json,application/json" });
  input.addEventListener("change", () => {
    const body = input.files?.[0];
    if (!body) return;
    ask("/api/replay", { body }).then(
      (replay) => !signal.aborted && showReplay(root, signal, replay),
      (error) => {
        setText(fault, explain(error));
        // Or choosing the same file again, once it is mended, would be no change.
        input.value = "";
      },
    );
  });
  drawPage(
    root,
    t("replay.open"),
    h("form", { class: "paper" }, field(t("replay.open.about"), input), fault),
  );
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {Replay} replay
 * @param {HTMLElement} [sharing]
 */
function showReplay(root, signal, replay, sharing) {
  const names = replay.players.map(playerName);
  const projector = new Projector(shotsOf(replay, names), names, signal);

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
      history.replaceState(null, "", `#${tab === "review" ? tab : projector.frame}`);
    },
  );
  /** @param {number} frame */
  const seek = (frame) => {
    showTab("replay");
    projector.seekFrame(frame);
    history.replaceState(null, "", `#${frame}`);
    projector.board.root.focus();
  };
  const report = h(
    "section",
    { class: "paper review", tabindex: 0, "aria-label": t("review.title") },
    ...review(replay, names, seek),
    sharing,
  );
  root.className = "table replay";
  root.replaceChildren(
    h("div", { class: "heading" }, homeLink(), h("h1", { class: "unseen" }, t("replay.title")), tabs),
    h("div", { class: "projection" }, projector.board.root, projector.controls),
    report,
  );

  /** @type {Record<string, () => void>} */
  const keys = {
    Space: () => projector.toggle(),
    ArrowLeft: () => projector.step(-1),
    ArrowRight: () => projector.step(1),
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

  const wanted = location.hash.slice(1);
  showTab(wanted === "review" ? "review" : "replay");
  if (/^\d+$/.test(wanted)) projector.seekFrame(Number(wanted));
  else if (wanted !== "review") projector.toggle();
}
