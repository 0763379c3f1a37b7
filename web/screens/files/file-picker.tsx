import { useRef } from "preact/hooks";
import { t } from "../../text/text";
import { Button } from "../../ui";

/** A button of our own, since the browser's is in the browser's language. */
export function FilePicker({ chosen, hidden }: { chosen: (file: File) => void; hidden?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  function take(field: HTMLInputElement) {
    const file = field.files?.[0];
    // Clear the field, or choosing the same file again once it is mended would fire no event.
    field.value = "";
    if (file) chosen(file);
  }
  return (
    <div class="stack" hidden={hidden}>
      <input
        ref={input}
        type="file"
        hidden
        accept=".json,.zip,application/json,application/zip"
        onChange={({ currentTarget }) => take(currentTarget)}
      />
      <Button label={t("replay.choose")} look="primary" onClick={() => input.current?.click()} />
    </div>
  );
}
