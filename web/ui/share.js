import { t } from "../text/text.js";
import { button, h, row } from "./dom.js";
import { toast } from "./toast.js";

const WORDS = {
  link: ["invite.copy", "invite.copied", "invite.copyByHand"],
  text: ["share.copy", "share.copied", "share.copyByHand"],
};

/**
 * A link to pass on, with the ways to do so.
 * @param {string} url
 * @param {string} label
 */
export function shareLink(url, label) {
  const link = h("input", { type: "text", readonly: true, value: url, "aria-label": label });
  return withButtons(link, { url }, "link");
}

/**
 * The same for a line of text.
 * @param {string} text
 * @param {string} label
 */
export function shareText(text, label) {
  return withButtons(h("textarea", { rows: 3, readonly: true, "aria-label": label }, text), { text }, "text");
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {ShareData} shared
 * @param {keyof typeof WORDS} kind
 */
function withButtons(field, shared, kind) {
  const [label, done, byHand] = WORDS[kind].map((key) => t(key));
  const share = () => navigator.share(shared).catch(() => {});
  const buttons = row(
    button(label, async () => toast((await copy(field)) ? done : byHand), "small"),
    "share" in navigator && button(t("invite.share"), share, "small"),
  );
  return h("div", { class: "stack" }, field, buttons);
}

/**
 * Returns whether it worked. If not, the text is left selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
async function copy(field) {
  field.select();
  // Over plain HTTP there is no clipboard object, but the old command still works.
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(
    () => true,
    () => false,
  );
}
