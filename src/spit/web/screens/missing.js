import { cardPicture } from "../board/faces.js";
import { errorText, t } from "../text/text.js";
import { button, h } from "../ui/dom.js";

/** @type {import("../router.js").Screen} The `code` of the error that leaves nothing else to show. */
export function missingScreen(root, _signal, code) {
  root.className = "home";
  root.append(
    h("div", { class: "fan" }, ...["4S", "QH", "4C"].map(cardPicture)),
    h(
      "div",
      { class: "paper centred" },
      h("h1", {}, t("missing.title")),
      h("p", {}, errorText(code || "not_found")),
      // A page load, in case it is this page's own files that have gone.
      button(t("missing.home"), () => location.assign("/"), "primary"),
    ),
  );
}
