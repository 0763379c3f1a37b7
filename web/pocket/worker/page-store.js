// The database's file in IndexedDB, as pages of 4 KB. docs/pocket.md describes the format.
//
// Every change is one transaction, so a killed browser leaves the file as it was before or after it. Every
// transaction first checks that this tab is still the owner, so two tabs can't mix their pages.

import { Stop, within } from "./trouble.js";

export const PAGE_BYTES = 4096;
const FORMAT = 1;
const STORES = ["head", "pages"];
// Safari has been known never to answer.
const LONGEST_OPENING_MS = 10_000;

/**
 * @typedef {object} Head
 * @property {number} copy Which of the stored files is in use. The others were damaged, and are set aside.
 * @property {number} size In bytes.
 * @property {number} owner Drawn by the tab that opened the file last.
 */

export class PageStore {
  #name;
  #owner = Math.random();
  /** @type {IDBDatabase | null} */
  #connection = null;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** Rejects with a `Stop` if something is stored that this version can't use, and else if storage is denied. */
  async connect() {
    if (this.#connection) return this.#connection;
    const opening = indexedDB.open(this.#name, FORMAT);
    opening.onupgradeneeded = () => {
      for (const store of STORES) opening.result.createObjectStore(store);
    };
    const connection = await within(LONGEST_OPENING_MS, resultOf(opening)).catch((error) => {
      throw error.name === "VersionError" ? new Stop("newer") : error;
    });
    connection.onclose = connection.onversionchange = () => this.#disconnect();
    this.#connection = connection;
    return connection;
  }

  /** What is stored. A page that is missing or misshapen is left as zeros, and makes it not whole. */
  async read() {
    const transaction = (await this.connect()).transaction(STORES);
    const pages = transaction.objectStore("pages");
    /** @type {Head | undefined} */
    const head = await resultOf(transaction.objectStore("head").get("head"));
    if (!isHead(head)) return { bytes: new Uint8Array(), isWhole: (await resultOf(pages.count())) === 0 };
    const range = IDBKeyRange.bound([head.copy, 0], [head.copy, Infinity]);
    const [keys, values] = await Promise.all([
      resultOf(pages.getAllKeys(range)),
      resultOf(pages.getAll(range)),
    ]);
    const bytes = new Uint8Array(head.size);
    let found = 0;
    for (const [index, page] of values.entries()) {
      const at = /** @type {number[]} */ (keys[index])[1] * PAGE_BYTES;
      if (!(page instanceof Uint8Array) || page.length !== PAGE_BYTES || at >= head.size) continue;
      bytes.set(page, at);
      found += PAGE_BYTES;
    }
    return { bytes, isWhole: found === head.size };
  }

  /** Become the owner. This comes before `read`, so that no other tab writes after it. */
  async claim() {
    await this.#change(async (head) => head && { ...head, owner: this.#owner });
  }

  /** Leave what is stored where it is, and begin an empty file beside it. */
  async setAside() {
    await this.#change(async (_, pages) => {
      const last = await resultOf(pages.openKeyCursor(null, "prev"));
      const copy = last ? Number(/** @type {number[]} */ (last.key)[0]) + 1 : 0;
      return { copy, size: 0, owner: this.#owner };
    });
  }

  /** @param {() => {bytes: Uint8Array, changed: Set<number>}} takeChanges Is called once, inside the transaction. */
  async write(takeChanges) {
    await this.#change(async (head, pages) => {
      if (head && head.owner !== this.#owner) throw new Stop("elsewhere");
      const { bytes, changed } = takeChanges();
      const copy = head?.copy ?? 0;
      const count = bytes.length / PAGE_BYTES;
      // With no head, this is the first write, or the browser has cleared the site's data meanwhile.
      for (let page = (head?.size ?? 0) / PAGE_BYTES; page < count; page++) changed.add(page);
      for (const page of changed) {
        if (page < count) pages.put(bytes.slice(page * PAGE_BYTES, (page + 1) * PAGE_BYTES), [copy, page]);
      }
      if (head && bytes.length < head.size) pages.delete(IDBKeyRange.bound([copy, count], [copy, Infinity]));
      return { copy, size: bytes.length, owner: this.#owner };
    });
  }

  /** @param {(head: Head | undefined, pages: IDBObjectStore) => Promise<Head | undefined>} change */
  async #change(change) {
    try {
      const transaction = (await this.connect()).transaction(STORES, "readwrite", { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const heads = transaction.objectStore("head");
      const changing = resultOf(heads.get("head"))
        .then((head) => change(isHead(head) ? head : undefined, transaction.objectStore("pages")))
        .then((head) => head && heads.put(head, "head"));
      // Left to itself, the transaction would commit the part that was done.
      changing.catch(() => transaction.abort()).catch(() => {});
      await Promise.all([changing, ended]);
    } catch (error) {
      // The connection may be what has failed, so the next try makes a new one.
      this.#disconnect();
      throw error;
    }
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = null;
  }
}

/**
 * @param {Head | undefined} head
 * @returns {head is Head}
 */
function isHead(head) {
  return (
    Number.isInteger(head?.copy) && head?.size !== undefined && head.size >= 0 && head.size % PAGE_BYTES === 0
  );
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
