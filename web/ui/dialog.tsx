import { computed, signal } from "@preact/signals";
import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../text/text";
import { Button, IconButton } from "./button";
import { type Parent, Row } from "./parts";
import { Toast } from "./toast";
import "./dialog.css";

type Dialog = { key: number; sheet: ComponentChildren; backTo: Dialog | null };

const current = signal<Dialog | null>(null);
let opened = 0;

export const isDialogOpen = computed(() => current.value !== null);

/** Show a `Sheet` in place of any that is open. With `returns`, that one comes back afterwards. */
export function openDialog(sheet: ComponentChildren, { returns = false } = {}) {
  current.value = { key: ++opened, sheet, backTo: returns ? current.peek() : null };
}

export function closeDialog() {
  current.value = null;
}

/** Close the dialog, or go back to the one that it returns to. */
export function leaveDialog() {
  current.value = current.peek()?.backTo ?? null;
}

/** Keep the dialog, but not the one that it returns to. */
export function forgetWayBack() {
  const dialog = current.peek();
  current.value = dialog && { ...dialog, backTo: null };
}

/** An open dialog covers everything outside it, so it shows the toast itself. */
export function Dialogs() {
  const dialog = current.value;
  return dialog ? <Fragment key={dialog.key}>{dialog.sheet}</Fragment> : <Toast />;
}

export function Sheet({ title, look, children }: Parent & { title: string; look?: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  // A selection that is dragged out of a field ends in a click on the backdrop too.
  const beganOutside = useRef(false);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself.
    <dialog
      ref={dialog}
      class="sheet"
      aria-label={title}
      onPointerDown={({ target }) => (beganOutside.current = target === dialog.current)}
      onClick={({ target }) => beganOutside.current && target === dialog.current && leaveDialog()}
      onClose={({ currentTarget }) => currentTarget.isConnected && leaveDialog()}
    >
      <div class="sheet-head">
        <h2>{title}</h2>
        <IconButton icon="close" label={t("close")} onClick={leaveDialog} />
      </div>
      <div class="sheet-body" tabIndex={0} role="group" aria-label={title}>
        {look ? <div class={look}>{children}</div> : children}
      </div>
      <Toast />
    </dialog>
  );
}

/** The action, with the dialog closed before it. */
export function closing(act: () => unknown) {
  return () => {
    closeDialog();
    act();
  };
}

type Confirmation = { label: string; consequence: string; act: () => unknown };

/** Ask before doing what can't be undone. */
export function askFirst(
  { label, consequence, act }: Confirmation,
  { title = label, cancel = t("cancel") } = {},
) {
  openDialog(
    <Sheet title={title}>
      <p>{consequence}</p>
      <Row>
        <Button label={label} onClick={closing(act)} />
        <Button label={cancel} look="primary" onClick={closeDialog} />
      </Row>
    </Sheet>,
  );
}

export function ConfirmingButton({ look, ...confirmation }: Confirmation & { look?: string }) {
  return <Button label={confirmation.label} look={look} onClick={() => askFirst(confirmation)} />;
}
