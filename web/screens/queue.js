/** @import { Screen } from "../ui/router.js" */
import { cardPicture } from "../board/faces.js";
import { settings } from "../settings/settings.js";
import { noteSeeking, seek } from "../setup/quick-match.js";
import { openTable } from "../setup/tables.js";
import { t } from "../text/text.js";
import { button, dots, h, setText } from "../ui/dom.js";
import { go, replaceScreen } from "../ui/router.js";
import { missingScreen } from "./missing.js";

/** @type {Screen} */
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
  seek(game, {
    signal,
    trouble: (text) => setText(trouble, text),
    ended: (code) => replaceScreen(missingScreen, code),
  });
}
