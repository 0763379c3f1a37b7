import { ACTIONS, keyFor, keySetOf, learnLabel } from "../settings/keys";
import { activate, targetOf } from "./pointer";
import type { SeatInput } from "./seat-input";

export function listenToKeys(
  inputs: Map<number, SeatInput>,
  readOut: (seat: number) => void,
  lifetime: AbortSignal,
) {
  function meaning(event: KeyboardEvent): (() => void) | undefined {
    const focused = event.target as Element;
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector("dialog[open]") ||
      focused.closest?.("input, select")
    )
      return;
    if (event.code === "Enter" || event.code === "Space") {
      const target = targetOf(event, inputs);
      if (target) return () => activate(target);
      if (focused.closest?.("button, a")) return;
    }
    for (const [seat, input] of inputs) {
      const set = keySetOf([...inputs.keys()], seat);
      const action = ACTIONS.find((action) => keyFor(set, action) === event.code);
      if (action === "call") return () => input.drawOrCall();
      if (action === "shift") return () => input.toggleShifting();
      if (action === "read") return () => readOut(seat);
      if (action?.startsWith("centre")) return () => input.press(`centre-${action.at(-1)}`);
      if (action) return () => input.press(`pile-${seat}-${action.at(-1)}`);
    }
  }

  function onKey(event: KeyboardEvent) {
    const act = meaning(event);
    if (!act) return;
    // The default is prevented on keyup too, or a focused button would be clicked as well.
    event.preventDefault();
    if (event.type === "keyup" || event.repeat) return;
    document.documentElement.classList.add("has-keyboard");
    act();
    if (!event.shiftKey) learnLabel(event.code, event.key);
  }

  addEventListener("keydown", onKey, { signal: lifetime });
  addEventListener("keyup", onKey, { signal: lifetime });
}
