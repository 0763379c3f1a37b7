// The database's file in IndexedDB, as pages of 4 KB. docs/architecture.md describes the format.
//
// Every change is one transaction, so a killed browser leaves the file as it was before or after it. Every
// transaction first checks that this tab is still the owner, so two tabs can't mix their pages.

import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB } from "idb";
import { Stop, within } from "./trouble";

export const PAGE_BYTES = 4096;
const FORMAT = 1;
const STORES = ["head", "pages"] as const;
// Safari has been known never to answer.
const LONGEST_OPENING_MS = 10_000;

interface Head {
  /** Which of the stored files is in use. The others were damaged, and are set aside. */
  copy: number;
  /** In bytes. */
  size: number;
  /** Drawn by the tab that opened the file last. */
  owner: number;
}

interface Stored extends DBSchema {
  head: { key: "head"; value: Head };
  pages: { key: [copy: number, page: number]; value: unknown };
}

type Pages = IDBPObjectStore<Stored, typeof STORES, "pages", "readwrite">;

export class PageStore {
  readonly #name: string;
  readonly #owner = Math.random();
  #connection: IDBPDatabase<Stored> | null = null;

  constructor(name: string) {
    this.#name = name;
  }

  /** Rejects with a `Stop` if something is stored that this version can't use, and else if storage is denied. */
  async connect(): Promise<IDBPDatabase<Stored>> {
    this.#connection ??= await within(
      LONGEST_OPENING_MS,
      openDB<Stored>(this.#name, FORMAT, {
        upgrade(database) {
          for (const store of STORES) database.createObjectStore(store);
        },
        blocking: () => this.#disconnect(),
        terminated: () => this.#disconnect(),
      }),
    ).catch((error) => {
      throw error.name === "VersionError" ? new Stop("newer") : error;
    });
    return this.#connection;
  }

  /** What is stored. A page that is missing or misshapen is left as zeros, and makes it not whole. */
  async read(): Promise<{ bytes: Uint8Array<ArrayBuffer>; isWhole: boolean }> {
    const transaction = (await this.connect()).transaction(STORES);
    // A failure also rejects the request that is awaited below.
    transaction.done.catch(() => {});
    const pages = transaction.objectStore("pages");
    const head = await transaction.objectStore("head").get("head");
    if (!isHead(head)) return { bytes: new Uint8Array(), isWhole: (await pages.count()) === 0 };
    const range = IDBKeyRange.bound([head.copy, 0], [head.copy, Infinity]);
    const [keys, values] = await Promise.all([pages.getAllKeys(range), pages.getAll(range)]);
    const bytes = new Uint8Array(head.size);
    let found = 0;
    for (const [index, [, number]] of keys.entries()) {
      const page = values[index];
      const at = number * PAGE_BYTES;
      if (!(page instanceof Uint8Array) || page.length !== PAGE_BYTES || at >= head.size) continue;
      bytes.set(page, at);
      found += PAGE_BYTES;
    }
    return { bytes, isWhole: found === head.size };
  }

  /** Become the owner. This comes before `read`, so that no other tab writes after it. */
  async claim(): Promise<void> {
    await this.#change(async (head) => head && { ...head, owner: this.#owner });
  }

  /** Leave what is stored where it is, and begin an empty file beside it. */
  async setAside(): Promise<void> {
    await this.#change(async (_, pages) => {
      const last = await pages.openKeyCursor(null, "prev");
      return { copy: last ? Number(last.key[0]) + 1 : 0, size: 0, owner: this.#owner };
    });
  }

  /** `takeChanges` is called once, inside the transaction. */
  async write(takeChanges: () => { bytes: Uint8Array; changed: Set<number> }): Promise<void> {
    await this.#change(async (head, pages) => {
      if (head && head.owner !== this.#owner) throw new Stop("elsewhere");
      const { bytes, changed } = takeChanges();
      const copy = head?.copy ?? 0;
      const count = bytes.length / PAGE_BYTES;
      // With no head, this is the first write, or the browser has cleared the site's data meanwhile.
      for (let page = (head?.size ?? 0) / PAGE_BYTES; page < count; page++) changed.add(page);
      // All are copied before anything is awaited, since Python may then change the file again.
      const requests: Promise<unknown>[] = [...changed]
        .filter((page) => page < count)
        .map((page) => pages.put(bytes.slice(page * PAGE_BYTES, (page + 1) * PAGE_BYTES), [copy, page]));
      if (head && bytes.length < head.size)
        requests.push(pages.delete(IDBKeyRange.bound([copy, count], [copy, Infinity])));
      await Promise.all(requests);
      return { copy, size: bytes.length, owner: this.#owner };
    });
  }

  async #change(change: (head: Head | undefined, pages: Pages) => Promise<Head | undefined>): Promise<void> {
    try {
      const transaction = (await this.connect()).transaction(STORES, "readwrite", { durability: "strict" });
      const heads = transaction.objectStore("head");
      const changing = heads
        .get("head")
        .then((head) => change(isHead(head) ? head : undefined, transaction.objectStore("pages")))
        .then((head) => head && heads.put(head, "head"));
      // Left to itself, the transaction would commit the part that was done.
      changing.catch(() => transaction.abort()).catch(() => {});
      await Promise.all([changing, transaction.done]);
    } catch (error) {
      // The connection may be what has failed, so the next try makes a new one.
      this.#disconnect();
      throw error;
    }
  }

  #disconnect(): void {
    this.#connection?.close();
    this.#connection = null;
  }
}

function isHead(head: Partial<Head> | undefined): head is Head {
  return (
    Number.isInteger(head?.copy) && head?.size !== undefined && head.size >= 0 && head.size % PAGE_BYTES === 0
  );
}
