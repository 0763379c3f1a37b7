/** Short enough that, with the page's own loading, a visitor learns within ten seconds what is wrong. */
export const PATIENCE_MS = 8000;

/** The outcome of `work`, or a rejection if that takes too long. */
export function inTime<T>(work: Promise<T>, patienceMs = PATIENCE_MS): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DOMException("No answer came", "TimeoutError")), patienceMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
