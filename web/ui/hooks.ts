import { signal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ApiError } from "../host/api";

/** Start something that ends when the component goes, or is started anew when `subject` changes. */
export function useLifetime(start: (lifetime: AbortSignal) => unknown, subject: unknown[] = []) {
  useLayoutEffect(() => {
    const end = new AbortController();
    start(end.signal);
    return () => end.abort();
  }, subject);
}

/** The host's answer about `subject`, once it is in. One about an earlier subject is never given. */
export function useAnswer<Answer>(load: () => Promise<Answer>, subject: unknown[] = []) {
  const outcome = useMemo(() => signal<{ answer?: Answer; error?: ApiError }>({}), subject);
  async function reload() {
    try {
      outcome.value = { answer: await load() };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      outcome.value = { error };
    }
  }
  useLifetime(reload, [outcome]);
  return { ...outcome.value, reload };
}

/** A `ref` for the element that takes the focus when it appears. */
export function focusOnArrival(element: HTMLElement | null) {
  // A dialog opens, and moves the focus, only once all that is in it has been made.
  queueMicrotask(() => {
    element?.focus();
    if (element instanceof HTMLInputElement) element.select();
  });
}
