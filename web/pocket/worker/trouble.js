/** @import { Trouble } from "./messages.js" */

/** A failure that the page has a sentence and a way on for. */
export class Stop extends Error {
  /**
   * @param {Trouble} trouble
   * @param {unknown} [cause]
   */
  constructor(trouble, cause) {
    super(trouble, { cause });
    this.trouble = trouble;
  }
}

/**
 * @template T
 * @param {Promise<T>} work
 * @param {number} patienceMs
 * @returns {Promise<T>}
 */
export function within(patienceMs, work) {
  let timer = 0;
  const late = new Promise((_, reject) => {
    timer = setTimeout(reject, patienceMs, new Error("It took too long"));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
