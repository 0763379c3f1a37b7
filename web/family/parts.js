// The pieces that the family's screens are made of.

/** @import { TableModel } from "../model/table-model.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Member, Table } from "../wire/types.js" */
import { isPlaying } from "../model/company.js";
import { faceForName } from "../settings/faces.js";
import { t } from "../text/text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { nameTag } from "../ui/name-tag.js";
import { portrait } from "../ui/portrait.js";
import { waitForPress } from "../ui/press.js";

const CONTROLS = "a, button, input, select, summary";

/**
 * @param {TableModel} model
 * @param {string} id
 */
export function nameOf(model, id) {
  return model.nameOf(id) ?? t("people.former");
}

/**
 * @param {TableModel} model
 * @param {string} id
 */
export function portraitOf(model, id) {
  return portrait(model.table.members.find((member) => member.id === id)?.face ?? "", model.nameOf(id));
}

/**
 * Whether a member only looked in under an offered name and went again, as a chat app's browser does.
 * @param {Table} table
 * @param {Member} member
 */
export function isPasserBy(table, { id, name, present, games }) {
  const hasPart = id === table.owner || table.queue.includes(id) || isPlaying(table, id);
  return !(present || hasPart || games > 0) && Boolean(faceForName(name));
}

/**
 * A member's face and name, with a remark under the name.
 * @param {TableModel} model
 * @param {string} id
 * @param {Child} [remark]
 */
export function person(model, id, remark) {
  const names = model.table.members.map((member) => nameOf(model, member.id));
  const words = h("span", {}, nameTag(nameOf(model, id), names), remark && h("small", {}, remark));
  return h("span", { class: "person" }, portraitOf(model, id), words);
}

/**
 * A button that holds more than words.
 * @param {() => void} onclick
 * @param {string} look
 * @param {...Child} content
 */
export function richButton(onclick, look, ...content) {
  return h("button", { type: "button", class: `button with-face ${look}`, onclick }, ...content);
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Like `fill`, but only if that would look different, so that no button vanishes under a finger for
 * nothing. The focus stays with its control, or in its place.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function redraw(element, ...children) {
  if (waitForPress(element, () => redraw(element, ...children))) return;
  const draft = h("div", {}, ...children);
  if (drawn.get(element) === draft.innerHTML) return;
  drawn.set(element, draft.innerHTML);
  const focused = document.activeElement ?? document.body;
  const place = [...element.querySelectorAll(CONTROLS)].indexOf(focused);
  fill(element, ...draft.childNodes);
  if (place < 0) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROLS)]);
  (controls.find((control) => control.isEqualNode(focused)) ?? controls[place])?.focus();
}

/**
 * A dialog that follows the table while it is open. It closes when `draw` has nothing to show.
 * @param {TableModel} model
 * @param {string} title
 * @param {() => Child[] | null} draw
 */
export function openLiveDialog(model, title, draw) {
  const content = h("div", { class: "stack family" });
  const open = openDialog(title, content);
  const refresh = () => {
    const children = draw();
    if (children) redraw(content, ...children);
    else if (content.closest("dialog[open]")) closeDialog();
  };
  model.subscribe(({ type }) => type === "table" && refresh(), open);
  refresh();
  return { open, refresh };
}
