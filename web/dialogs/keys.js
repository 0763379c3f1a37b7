import { ACTIONS, bindKey, KEY_SETS, keyFor, keyLabel, learnLabel } from "../settings/keys.js";
import { remember } from "../settings/settings.js";
import { t } from "../text/text.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";

// These keys can't be bound, or nobody could leave the dialog by keyboard.
const RESERVED = /^(Tab|Escape|Shift|Control|Alt|Meta|$)/;

export function showKeys() {
  /** @type {(() => void)[]} */
  const painters = [];
  const paint = () => {
    for (const painter of painters) painter();
  };
  /** @type {HTMLElement | null} */
  let listening = null;

  /**
   * @param {string} set
   * @param {string} action
   */
  function keyButton(set, action) {
    const key = h("button", { type: "button", class: "button small key", "data-key": `${set}.${action}` });
    const listen = (/** @type {HTMLElement | null} */ to) => {
      listening = to;
      paint();
    };
    key.onclick = () => {
      key.focus();
      listen(key);
    };
    key.onblur = () => listen(null);
    key.onkeyup = (event) => listening === null && key.dataset.bound === event.code && event.preventDefault();
    key.onkeydown = (event) => {
      key.dataset.bound = "";
      if (listening !== key || event.repeat || RESERVED.test(event.code)) return;
      event.preventDefault();
      // Letting go of a space bar that was just chosen must not press the button again.
      key.dataset.bound = event.code;
      learnLabel(event.code, event.key);
      bindKey(set, action, event.code);
      listen(null);
    };
    painters.push(() => {
      key.textContent = listening === key ? t("keys.press") : keyLabel(keyFor(set, action));
    });
    return h("td", {}, key);
  }

  /** @param {string} action */
  const actionName = (action) =>
    action.startsWith("pile")
      ? t("keys.pile", { number: Number(action.at(-1)) + 1 })
      : t(`keys.action.${action}`);
  const head = h(
    "tr",
    {},
    h("td"),
    ...KEY_SETS.map((set) => h("th", { scope: "col" }, t(`keys.set.${set}`))),
  );
  const rows = ACTIONS.map((action) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, actionName(action)),
      ...KEY_SETS.map((set) => keyButton(set, action)),
    ),
  );
  const reset = () => {
    remember({ keys: {} });
    paint();
  };
  paint();
  openDialog(
    t("keys.title"),
    h("p", {}, t("keys.help")),
    h("table", { class: "keys" }, head, ...rows),
    button(t("keys.reset"), reset, "small"),
  );
}
