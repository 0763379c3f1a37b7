/**
 * Keep the screen on until `signal` aborts, where the browser allows it.
 * @param {AbortSignal} signal
 */
export function stayAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isAsking = false;
  async function request() {
    if (document.hidden || isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    isAsking = false;
    if (signal.aborted) lock?.release();
  }
  // The browser lets go of the lock whenever the page is hidden, and WebKit grants one only just after a tap.
  for (const type of ["visibilitychange", "pointerup", "touchend", "keydown"])
    document.addEventListener(type, request, { signal, capture: true });
  signal.addEventListener("abort", () => lock?.release());
  request();
}
