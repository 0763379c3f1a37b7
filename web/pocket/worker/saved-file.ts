// The file that SQLite works on. It lives in Pyodide's memory, and the pages that change are copied to the store.

import type { PyodideInterface } from "pyodide";
import { PAGE_BYTES, type PageStore } from "./page-store";
import { Stop } from "./trouble";

const RETRY_MS = 5000;

/** What is used of a file in Emscripten's memory. */
interface FileNode {
  contents: Uint8Array;
  usedBytes: number;
  stream_ops: {
    write(stream: object, buffer: Int8Array, offset: number, length: number, at: number): number;
  };
}

interface Listener {
  saving(isSaving: boolean): void;
  stopped(why: Stop): void;
}

export class SavedFile {
  #changed = new Set<number>();
  #queue = Promise.resolve();
  #retry = 0;
  readonly #node: FileNode;
  readonly #store: PageStore | null;
  readonly #listener: Listener;

  constructor(
    files: PyodideInterface["FS"],
    path: string,
    bytes: Uint8Array,
    store: PageStore | null,
    listener: Listener,
  ) {
    this.#store = store;
    this.#listener = listener;
    files.writeFile(path, bytes, { canOwn: true });
    this.#node = files.lookupPath(path, {}).node as unknown as FileNode;
    const operations = this.#node.stream_ops;
    this.#node.stream_ops = {
      ...operations,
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
  keep(): Promise<void> {
    this.#queue = this.#queue.then(() => this.#write());
    return this.#queue;
  }

  async #write(): Promise<void> {
    if (!this.#store || this.#changed.size === 0) return;
    clearTimeout(this.#retry);
    let changed = new Set<number>();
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
