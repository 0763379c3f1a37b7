import type { Trouble } from "./messages";

/** A failure that the page has a sentence and a way on for. */
export class Stop extends Error {
  readonly trouble: Trouble;

  constructor(trouble: Trouble, cause?: unknown) {
    super(trouble, { cause });
    this.trouble = trouble;
  }
}

export function within<T>(patienceMs: number, work: Promise<T>): Promise<T> {
  let timer = 0;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, patienceMs, new Error("It took too long"));
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
