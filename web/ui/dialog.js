/** @import { Child } from "./dom.js" */
import { t } from "../text/text.js";
import { button, h, row } from "./dom.js";
import { iconButton } from "./icons.js";

/**
 * Show a dialog in place of any that is open. When the last one closes, the document gets `dialogsclosed`.
 * Returns a signal that aborts when this one closes.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-label": title },
    h("div", { class: "sheet-head" }, h("h2", {}, title), iconButton("close", t("close"), closeDialog)),
    h("div", { class: "sheet-body", tabindex: 0, role: "group", "aria-label": title }, ...content),
  );
  const open = new AbortController();
  // A selection that is dragged out of a field ends in a click on the backdrop too.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => beganOutside && event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
    if (!isDialogOpen()) document.dispatchEvent(new Event("dialogsclosed"));
  });
  document.body.append(dialog);
  dialog.showModal();
  return open.signal;
}

export function closeDialog() {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close();
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Ask before doing what can't be undone.
 * @param {string} label
 * @param {string} consequence
 * @param {() => void} act
 */
export function askFirst(label, consequence, act) {
  const confirm = () => {
    closeDialog();
    act();
  };
  const buttons = row(button(label, confirm), button(t("people.cancel"), closeDialog, "primary"));
  openDialog(label, h("p", {}, consequence), buttons);
}

/**
 * @param {string} label
 * @param {string} consequence
 * @param {() => void} act
 */
export function confirmingButton(label, consequence, act, look = "") {
  return button(label, () => askFirst(label, consequence, act), look);
}
