/** @import { Hand } from "./hand.js" */
import { isDialogOpen } from "../ui/dialog.js";
import { ACTIONS, keyFor, keySetOf, learnLabel } from "./keys.js";
import { activate, targetOf } from "./pointer.js";

/**
 * @param {Map<number, Hand>} hands
 * @param {(seat: number) => void} readOut
 * @param {AbortSignal} signal
 */
export function listenToKeys(hands, readOut, signal) {
  /**
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function meaning(event) {
    const focused = /** @type {Element} */ (event.target);
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      isDialogOpen() ||
      focused.closest?.("input, select")
    )
      return;
    if (event.code === "Enter" || event.code === "Space") {
      const target = targetOf(event, hands);
      if (target) return () => activate(target);
      if (focused.closest?.("button, a")) return;
    }
    for (const [seat, hand] of hands) {
      const set = keySetOf([...hands.keys()], seat);
      const action = ACTIONS.find((action) => keyFor(set, action) === event.code);
      if (action === "call") return () => hand.drawOrCall();
      if (action === "shift") return () => hand.toggleShifting();
      if (action === "read") return () => readOut(seat);
      if (action?.startsWith("centre")) return () => hand.press(`centre-${action.at(-1)}`);
      if (action) return () => hand.press(`pile-${seat}-${action.at(-1)}`);
    }
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const act = meaning(event);
    if (!act) return;
    // On the way up too, or a focused button would be clicked as well.
    event.preventDefault();
    if (event.type === "keyup" || event.repeat) return;
    document.documentElement.classList.add("has-keyboard");
    act();
    if (!event.shiftKey) learnLabel(event.code, event.key);
  }

  addEventListener("keydown", onKey, { signal });
  addEventListener("keyup", onKey, { signal });
}
