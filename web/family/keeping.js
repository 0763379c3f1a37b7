// Keeping a table, and what its owner can do with it.

/** @import { Send } from "../host/connection.js" */
/** @import { TableModel } from "../model/table-model.js" */
import { host } from "../host/host.js";
import { actsAsOwner } from "../model/company.js";
import { tidyName } from "../settings/players.js";
import { t } from "../text/text.js";
import { closeDialog, confirmingButton, openDialog } from "../ui/dialog.js";
import { button, h, row } from "../ui/dom.js";
import { field } from "../ui/fields.js";
import { LONGEST_NAME } from "../wire/constants.js";

/**
 * False if the table is kept already, or if nobody on this device may keep it.
 * @param {TableModel} model
 * @param {Send} send
 */
export function keepButton({ table }, send) {
  const mayKeep = !table.kept && table.owner !== null && actsAsOwner(table);
  return mayKeep && button(t("keep.title"), () => askForName(t("keep.title"), "", send), "small");
}

/**
 * @param {TableModel} model
 * @param {Send} send
 */
export function keeping(model, send) {
  const { kept, owner } = model.table;
  const keep = keepButton(model, send);
  const state = kept ? "keep.isKept" : keep ? "keep.about" : owner ? "keep.ownedBy" : "keep.noOwner";
  const remark = h("p", { class: "remarks" }, t(state, { name: model.nameOf(owner) ?? "" }));
  if (!actsAsOwner(model.table)) return [remark];
  return [
    remark,
    row(
      keep,
      kept && button(t("keep.rename"), () => askForName(t("keep.rename"), kept.name, send), "small"),
      host.isServer &&
        confirmingButton(t("keep.relink"), t("keep.relink.sure"), () => send({ type: "relink" }), "small"),
      kept &&
        confirmingButton(t("keep.delete"), t("keep.delete.sure"), () => send({ type: "delete" }), "small"),
    ),
  ];
}

/**
 * @param {string} title
 * @param {string} name
 * @param {Send} send
 */
function askForName(title, name, send) {
  const attributes = {
    type: "text",
    maxlength: LONGEST_NAME,
    required: true,
    pattern: ".*\\S.*",
    dir: "auto",
  };
  const input = h("input", { ...attributes, value: name || t("keep.offeredName"), autocomplete: "off" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    send({ type: "keep", name: tidyName(input.value) });
    closeDialog();
  }
  const about = h("p", { class: "remarks" }, t("keep.about"));
  const save = h("button", { class: "button primary" }, t("save"));
  openDialog(title, h("form", { class: "stack", onsubmit }, field(t("keep.name"), input), about, save));
  input.focus();
  input.select();
}
