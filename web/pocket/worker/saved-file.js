// The file that SQLite works on. It lives in Pyodide's memory, and the pages that change are copied to the store.

/** @import { PageStore } from "./page-store.js" */
import { PAGE_BYTES } from "./page-store.js";
import { Stop } from "./trouble.js";

const RETRY_MS = 5000;

export class SavedFile {
  /** @type {Set<number>} */
  #changed = new Set();
  #queue = Promise.resolve();
  #retry = 0;
  #node;
  #store;
  #listener;

  /**
   * @param {any} files Emscripten's file system.
   * @param {string} path
   * @param {Uint8Array} bytes
   * @param {PageStore | null} store
   * @param {{saving(isSaving: boolean): void, stopped(why: Stop): void}} listener
   */
  constructor(files, path, bytes, store, listener) {
    this.#store = store;
    this.#listener = listener;
    files.writeFile(path, bytes, { canOwn: true });
    this.#node = files.lookupPath(path).node;
    const operations = this.#node.stream_ops;
    this.#node.stream_ops = {
      ...operations,
      /** @param {[stream: object, buffer: Int8Array, offset: number, length: number, at: number]} parts */
      write: (...parts) => {
        const [, , , length, at] = parts;
        // A write past the end also makes the pages before it.
        const first = Math.floor(Math.min(at, this.#node.usedBytes) / PAGE_BYTES);
        for (let page = first; page * PAGE_BYTES < at + length; page++) this.#changed.add(page);
        return operations.write(...parts);
      },
    };
  }

  /** Resolves once the file, as it is now, is stored or has failed to be. Play goes on in either case. */
  keep() {
    this.#queue = this.#queue.then(() => this.#write());
    return this.#queue;
  }

  async #write() {
    if (!this.#store || this.#changed.size === 0) return;
    clearTimeout(this.#retry);
    /** @type {Set<number>} */
    let changed = new Set();
    try {
      // Python runs each transaction and its checkpoint in one go, so the file is whole whenever this runs.
      await this.#store.write(() => {
        [changed, this.#changed] = [this.#changed, changed];
        return { bytes: this.#node.contents.subarray(0, this.#node.usedBytes), changed };
      });
      this.#listener.saving(true);
    } catch (error) {
      if (error instanceof Stop) {
        this.#listener.stopped(error);
        // Nothing may be shown as stored now. The page ends this worker.
        return new Promise(() => {});
      }
      for (const page of changed) this.#changed.add(page);
      this.#listener.saving(false);
      this.#retry = setTimeout(() => this.keep(), RETRY_MS);
    }
  }
}
