/** @import { Screen } from "../ui/router.js" */
import { cardPicture } from "../board/faces.js";
import { urlOf } from "../platform/address.js";
import { errorText, t } from "../text/text.js";
import { button, h } from "../ui/dom.js";

/** After these, the same address may well work the next time. */
const UNREACHABLE = ["offline", "no_answer", "no_socket", "stale_page"];

/** @type {Screen} The `code` of the error that leaves nothing else to show. */
export function missingScreen(root, _signal, code) {
  const mayPass = UNREACHABLE.includes(code);
  root.className = "home";
  root.replaceChildren(
    h("div", { class: "fan" }, ...["4S", "QH", "4C"].map(cardPicture)),
    h(
      "div",
      { class: "paper centred" },
      h("h1", {}, t(mayPass ? "trouble.title" : "missing.title")),
      h("p", {}, errorText(code || "not_found")),
      mayPass && button(t("trouble.retry"), () => location.reload(), "primary"),
      // Home is loaded afresh, in case what is missing is one of this page's own files.
      button(t("missing.home"), () => location.assign(urlOf("/")), mayPass ? "" : "primary"),
    ),
  );
}
