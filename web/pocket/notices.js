// What the pocket tells a player about itself: that it is loading, what it can't do, and what has gone wrong.

/** @import { Screen } from "../ui/router.js" */
/** @import { Remedy, Trouble } from "../../pocket/worker/messages.js" */
import { cardPicture } from "../board/faces.js";
import { currentPath } from "../platform/address.js";
import { t } from "../text/text.js";
import { closeDialog } from "../ui/dialog.js";
import { button, fill, h, setText } from "../ui/dom.js";
import { saveFile } from "../ui/download.js";
import { onScreen, replaceScreen } from "../ui/router.js";
import { engine, onEngine, restart } from "./engine.js";

/** @type {Record<Trouble, (Remedy | "retry")[]>} The likeliest way on comes first. */
const WAYS_ON = {
  tooOld: [],
  download: ["retry"],
  elsewhere: ["takeOver"],
  damaged: ["startAfresh", "playUnsaved", "retry"],
  newer: ["retry", "playUnsaved"],
  crashed: ["retry"],
};

const { server } = document.documentElement.dataset;
const words = h("span");
const bar = h("progress", { max: 1 });
const loading = h("aside", { class: "pocket-loading" }, h("label", {}, words, bar));
const unsaved = h("aside", { class: "pocket-unsaved" });
const footer = h("div", { class: "pocket-notes" });
let hasScreen = false;

function serverLink() {
  return server && h("a", { href: server }, t("pocket.toServer"));
}

/** @type {Screen} */
function troubleScreen(root) {
  const trouble = /** @type {Trouble} */ (engine.trouble);
  const { damagedFile } = engine;
  const ways = WAYS_ON[trouble].map((way, index) =>
    button(t(`pocket.way.${way}`), () => restart(way === "retry" ? undefined : way), index ? "" : "primary"),
  );
  root.className = "home pocket-trouble";
  root.append(
    h("div", { class: "fan" }, ...["4S", "QH", "4C"].map(cardPicture)),
    h(
      "div",
      { class: "paper centred" },
      h("h1", {}, t(`pocket.${trouble}.title`)),
      h("p", { role: "alert" }, t(`pocket.${trouble}.about`)),
      ...ways,
      damagedFile && button(t("pocket.saveDamaged"), () => saveFile(damagedFile, "spit-damaged.db")),
      trouble === "tooOld" && serverLink(),
    ),
  );
}

function refresh() {
  if (!hasScreen) return;
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  if (engine.trouble) {
    closeDialog();
    if (!main.matches(".pocket-trouble")) replaceScreen(troubleScreen);
    return;
  }
  const isDownloading = engine.share < 1;
  const percent = Math.round(engine.share * 100);
  setText(words, isDownloading ? t("pocket.downloading", { percent }) : t("pocket.starting"));
  loading.setAttribute("aria-label", t("pocket.starting"));
  // Nobody knows how far a start has got, and a bar with no value says so.
  if (isDownloading) bar.value = engine.share;
  else bar.removeAttribute("value");
  if (engine.isReady) loading.remove();
  else if (!loading.isConnected) main.after(loading);

  if (engine.isSaving) unsaved.remove();
  else if (!unsaved.isConnected) {
    fill(unsaved, h("p", { role: "alert" }, t("pocket.unsaved")));
    main.before(unsaved);
  }

  if (currentPath() !== "/") return;
  const installed = engine.isInstalled && h("b", {}, t("pocket.installed"), " ");
  const licences = h("a", { href: new URL("licences.txt", import.meta.url) }, t("pocket.licences"));
  const notes = [
    h("p", {}, installed, t("pocket.needsServer"), " ", serverLink(), server && " · ", licences),
    engine.isSaving && engine.mayBeCleared && h("p", {}, t("pocket.mayBeCleared")),
  ];
  // The same words are not drawn again, or a link would lose the focus at each step of the download.
  if (footer.textContent !== h("div", {}, ...notes).textContent) fill(footer, ...notes);
  if (!footer.isConnected) main.lastElementChild?.before(footer);
}

onEngine(refresh);
onScreen(() => {
  hasScreen = true;
  refresh();
});
