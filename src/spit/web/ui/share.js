import { t } from "../text/text.js";
import { button, h, row } from "./dom.js";
import { toast } from "./toast.js";

/**
 * A link to pass on, with the ways to do so.
 * @param {string} url
 * @param {string} label
 */
export function shareLink(url, label) {
  const link = h("input", { type: "text", readonly: true, value: url, "aria-label": label });
  const share = () => navigator.share({ url }).catch(() => {});
  const buttons = row(
    button(t("invite.copy"), () => copy(link), "small"),
    "share" in navigator && button(t("invite.share"), share, "small"),
  );
  return h("div", { class: "stack" }, link, buttons);
}

/** @param {HTMLInputElement} link */
async function copy(link) {
  link.select();
  // Over plain HTTP there is no clipboard object, but the old command still works.
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(link.value).then(
        () => true,
        () => false,
      )
    : document.execCommand("copy");
  toast(t(copied ? "invite.copied" : "invite.copyByHand"));
}
