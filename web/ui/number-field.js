import { t } from "../text/text.js";
import { h, setText } from "./dom.js";
import { field } from "./fields.js";

let fieldsMade = 0;

/**
 * A field for a whole number, which says so when it holds anything else.
 * @param {string} label
 * @param {{min: number, max: number}} range
 * @param {number} value
 * @param {(value: number) => void} change Gets only numbers that are in range.
 */
export function numberField(label, { min, max }, value, change, help = "") {
  const fault = h("p", { class: "warning", role: "alert", id: `number-fault-${++fieldsMade}` });
  const attributes = { type: "number", min, max, required: true, inputmode: "numeric" };
  const input = h("input", { ...attributes, value: `${value}`, "aria-describedby": fault.id });
  let settled = value;
  function check() {
    const { valid } = input.validity;
    input.setAttribute("aria-invalid", `${!valid}`);
    setText(fault, valid ? "" : t("options.outOfRange", { min, max }));
    return valid;
  }
  // On the way to 600 the field holds 60, which must not be what is kept.
  input.addEventListener("input", () => change(check() ? input.valueAsNumber : settled));
  input.addEventListener("change", () => {
    if (check()) settled = input.valueAsNumber;
  });
  check();
  return h("div", {}, field(label, input, help), fault);
}
