/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control, help = "") {
  const words = h("span", {}, label, help && h("small", {}, help));
  return h("label", { class: "field" }, words, control);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function toggle(label, checked, change, help = "") {
  const input = h("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return field(label, input, help);
}

/**
 * @template T
 * @param {[T, string][]} choices
 * @param {T} chosen
 * @param {(value: T) => void} change
 */
export function select(choices, chosen, change) {
  const options = choices.map(([value, text]) =>
    h("option", { value: `${value}`, selected: value === chosen }, text),
  );
  const input = h("select", { onchange: () => change(choices[input.selectedIndex][0]) }, ...options);
  return input;
}

/**
 * A row of large radio buttons.
 * @template {string} T
 * @param {string} label
 * @param {[T, ...Child[]][]} choices
 * @param {string} chosen
 * @param {(value: T) => void} change
 */
export function choiceRow(label, choices, chosen, change) {
  const options = choices.map(([value, ...content]) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: label,
        value,
        checked: value === chosen,
        onchange: () => change(value),
      }),
      h("span", {}, ...content),
    ),
  );
  return h("div", { class: "choices", role: "radiogroup", "aria-label": label }, ...options);
}
