// What the page and the pocket's worker say to each other.

/** Why the engine has stopped, or can't start. */
export type Trouble = "tooOld" | "download" | "altered" | "elsewhere" | "damaged" | "newer" | "crashed";

/** What a player has chosen as the way on from a trouble. */
export type Remedy = "takeOver" | "startAfresh" | "playUnsaved";

export type Reply = [status: number, headers: [string, string][], body: Uint8Array<ArrayBuffer>];

/**
 * What passes between a guest and a host's table: a **m**essage of the protocol; a **p**ing or its pong; the
 * **i**ntroduction of a player, a **g**ame's record and the **w**ish for one; the guest's good**b**ye; and the
 * **c**lose, with its code.
 */
export type Frame = [kind: "m" | "p" | "i" | "g" | "w" | "b" | "c", text: string];

export type ToWorker =
  | { type: "start"; site: string; remedy?: Remedy }
  | { type: "request"; id: number; method: string; path: string; key: string; body: Blob }
  | { type: "settle"; id: number }
  | { type: "guest"; table: string; port: MessagePort }
  | { type: "open"; id: number; table: string }
  | { type: "send"; id: number; text: string }
  | { type: "close"; id: number };

export type ToPage =
  | { type: "progress"; share: number }
  | { type: "ready" }
  | { type: "trouble"; trouble: Trouble; file?: Blob }
  | { type: "saving"; isSaving: boolean }
  | { type: "answer"; id: number; answer: unknown }
  | { type: "deliver"; id: number; text: string }
  | { type: "closed"; id: number; code: number };
