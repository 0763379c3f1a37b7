import { useSignal } from "@preact/signals";
import type { ButtonHTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusOnArrival } from "./hooks";
import { Icon, type IconName } from "./pictures";
import "./button.css";

type Attributes = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "onClick" | "role" | "ref">;
type ButtonProps = Attributes & { label?: string; icon?: IconName; look?: string; onClick?: () => unknown };

/** It has a `label`, or else children. */
export function Button({ label, icon, look = "", onClick, children, autofocus, ...rest }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current;
    if (autofocus) focusOnArrival(element);
    // A button that goes away leaves the focus with what it was in.
    return () => {
      if (element === document.activeElement)
        element?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <button
      ref={button}
      type="button"
      class={`button ${icon ? "with-icon" : ""} ${look}`}
      onClick={() => onClick?.()}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {label ?? children}
    </button>
  );
}

/** It takes no press while its action is under way, so that a double tap does not make two tables. */
export function WaitingButton({ onClick, ...rest }: ButtonProps) {
  const isWaiting = useSignal(false);
  async function act() {
    isWaiting.value = true;
    await onClick?.();
    isWaiting.value = false;
  }
  return <Button disabled={isWaiting.value} onClick={act} {...rest} />;
}

export function IconButton({
  icon,
  label,
  look = "",
  onClick,
  children,
  ...rest
}: ButtonProps & { label: string }) {
  return (
    <button
      type="button"
      class={`icon-button ${look}`}
      aria-label={label}
      title={label}
      onClick={() => onClick?.()}
      {...rest}
    >
      {icon ? <Icon name={icon} /> : children}
    </button>
  );
}
