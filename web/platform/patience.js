/** Short enough that, with the page's own loading, a visitor learns within ten seconds what is wrong. */
export const PATIENCE_MS = 8000;

/**
 * The outcome of `work`, or a rejection if that takes too long.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTime(work, patienceMs = PATIENCE_MS) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new DOMException("No answer came", "TimeoutError")), patienceMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
