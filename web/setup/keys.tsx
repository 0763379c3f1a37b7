import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { ACTIONS, bindKey, KEY_SETS, keyFor, keyLabel, learnLabel } from "../settings/keys";
import { remember } from "../settings/settings";
import { t } from "../text/text";
import { Button, Sheet } from "../ui";
import { KeySets } from "./rules";

// These keys can't be bound, or nobody could leave the dialog by keyboard.
const RESERVED = /^(Tab|Escape|Shift|Control|Alt|Meta|$)/;

export function KeysSheet() {
  const actionName = (action: string) =>
    action.startsWith("pile")
      ? t("keys.pile", { number: Number(action.at(-1)) + 1 })
      : t(`keys.action.${action}`);
  return (
    <Sheet title={t("keys.title")}>
      <p>{t("keys.help")}</p>
      <table class="keys">
        <KeySets sets={KEY_SETS} />
        {ACTIONS.map((action) => (
          <tr key={action}>
            <th scope="row">{actionName(action)}</th>
            {KEY_SETS.map((set) => (
              <td key={set}>
                <Key set={set} action={action} />
              </td>
            ))}
          </tr>
        ))}
      </table>
      <Button label={t("keys.reset")} look="small" onClick={() => remember({ keys: {} })} />
    </Sheet>
  );
}

function Key({ set, action }: { set: string; action: string }) {
  const isListening = useSignal(false);
  // Letting go of a space bar that was just chosen must not press the button again.
  const justBound = useRef("");
  function listen({ currentTarget }: MouseEvent) {
    // Safari gives a button no focus when it is clicked.
    (currentTarget as HTMLElement).focus();
    isListening.value = true;
  }
  function bind(event: KeyboardEvent) {
    justBound.current = "";
    if (!isListening.value || event.repeat || RESERVED.test(event.code)) return;
    event.preventDefault();
    justBound.current = event.code;
    learnLabel(event.code, event.key);
    bindKey(set, action, event.code);
    isListening.value = false;
  }
  return (
    <button
      type="button"
      class="button small key"
      data-key={`${set}.${action}`}
      onClick={listen}
      onBlur={() => (isListening.value = false)}
      onKeyDown={bind}
      onKeyUp={(event) => justBound.current === event.code && event.preventDefault()}
    >
      {isListening.value ? t("keys.press") : keyLabel(keyFor(set, action))}
    </button>
  );
}
