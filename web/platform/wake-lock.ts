/** Keep the screen on until `lifetime` aborts, where the browser allows it. */
export function stayAwake(lifetime: AbortSignal) {
  let lock: WakeLockSentinel | undefined;
  let isAsking = false;
  async function request() {
    if (document.hidden || isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    isAsking = false;
    if (lifetime.aborted) lock?.release();
  }
  // The browser lets go of the lock whenever the page is hidden, and WebKit grants one only just after a tap.
  for (const type of ["visibilitychange", "pointerup", "touchend", "keydown"])
    document.addEventListener(type, request, { signal: lifetime, capture: true });
  lifetime.addEventListener("abort", () => lock?.release());
  request();
}
