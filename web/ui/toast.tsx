import { signal } from "@preact/signals";

const SHOWN_MS = 6000;

const shown = signal({ text: "", timer: 0 });

export function toast(text: string) {
  clearTimeout(shown.peek().timer);
  shown.value = { text, timer: text ? setTimeout(toast, SHOWN_MS, "") : 0 };
}

export function Toast() {
  const { text, timer } = shown.value;
  if (!text) return null;
  // With its key it is a new element, so that the same words are spoken again.
  return (
    <p key={timer} class="toast" role="alert">
      {text}
    </p>
  );
}
