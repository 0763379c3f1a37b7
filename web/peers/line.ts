// One WebRTC connection between a guest and a host. It carries the frames of one table's socket.
//
// A frame is a letter for its kind, and then UTF-8. A long one goes in pieces, all but the last of which have
// the kind "+". A line is never mended: the guest dials again, as for a server.

import type { Frame } from "../pocket/worker/messages";
import { newKey } from "../settings/players";
import { ICE_SERVERS } from "./site";

const PIECE_BYTES = 16_000;
const MORE = "+".charCodeAt(0);
// The host pings at least every 2 s. A browser takes half a minute to give a connection up.
const SILENCE_MS = 3500;
const GATHER_MS = 25;
const MOST_CANDIDATES = 24;
const MOST_UNSENT_BYTES = 4_000_000;

/** One side's offer or answer, with the addresses that it has found so far. */
export type Description = { sdp: string; candidates: string[] };

interface Listener {
  /** There is more in `description` for the other side. */
  described(): void;
  opened(): void;
  receive(frame: Frame): void;
  /** Not called after `close`. */
  lost(isSilent: boolean): void;
}

/** Some versions of WebKit refuse a TURN server that names its transport. */
function connect() {
  try {
    return new RTCPeerConnection({ iceServers: ICE_SERVERS });
  } catch {
    const iceServers = ICE_SERVERS.map((server) => ({ ...server, urls: `${server.urls}`.split("?")[0] }));
    return new RTCPeerConnection({ iceServers });
  }
}

export class Line {
  readonly id = newKey();
  description: Description | undefined;
  /** Whether the other side's description is in. */
  hasTheirs = false;
  #connection = connect();
  #channel = this.#connection.createDataChannel("table", { negotiated: true, id: 0 });
  #listener: Listener | undefined;
  #candidates: string[] = [];
  #theirCandidates = 0;
  #pieces: Uint8Array[] = [];
  #timer = 0;

  /** @param mostBytes The longest frame that the other side may send. */
  constructor(
    readonly mostBytes: number,
    listener: Listener,
  ) {
    this.#listener = listener;
    this.#channel.binaryType = "arraybuffer";
    this.#channel.onopen = () => {
      this.#awaitWord();
      this.#listener?.opened();
    };
    this.#channel.onmessage = ({ data }) => this.#hear(data);
    this.#channel.onclose = this.#connection.ondatachannel = () => this.#lose();
    this.#connection.onicecandidate = ({ candidate }) => {
      if (candidate?.candidate) this.#candidates.push(candidate.candidate);
      if (candidate?.candidate && this.description) this.#describeSoon();
    };
  }

  get isOpen() {
    return this.#channel.readyState === "open";
  }

  /** The host's first step. */
  offer() {
    this.#describe().catch(() => this.#lose());
  }

  /** Take in what is new of the other side's description. An offer is answered. */
  take(type: "offer" | "answer", { sdp, candidates }: Description) {
    // The connection does what it is asked in order, so nothing here has to wait.
    if (!this.hasTheirs) {
      this.hasTheirs = true;
      this.#connection
        .setRemoteDescription({ type, sdp: `${sdp}` })
        .then(() => (type === "offer" ? this.#describe() : undefined))
        .catch(() => this.#lose());
    }
    const news = Array.isArray(candidates) ? candidates.slice(this.#theirCandidates, MOST_CANDIDATES) : [];
    this.#theirCandidates += news.length;
    for (const candidate of news) {
      this.#connection.addIceCandidate({ candidate, sdpMLineIndex: 0 }).catch(() => {});
    }
  }

  send([kind, text]: Frame) {
    if (!this.isOpen) return;
    if (this.#channel.bufferedAmount > MOST_UNSENT_BYTES) return this.#lose();
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES) {
      const piece = bytes.subarray(at, at + PIECE_BYTES);
      const frame = new Uint8Array(1 + piece.length);
      frame[0] = at + PIECE_BYTES < bytes.length ? MORE : kind.charCodeAt(0);
      frame.set(piece, 1);
      this.#channel.send(frame);
    }
  }

  /** Read nothing more. The line ends when the other side has read all and closes it, or soon anyway. */
  finish() {
    this.#channel.onmessage = () => this.#channel.bufferedAmount === 0 && this.#channel.close();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  close() {
    this.#listener = undefined;
    clearTimeout(this.#timer);
    this.#connection.close();
  }

  async #describe() {
    await this.#connection.setLocalDescription();
    this.description = { sdp: this.#connection.localDescription?.sdp ?? "", candidates: this.#candidates };
    this.#describeSoon();
  }

  /** Candidates come in bursts, and relays count messages. */
  #describeSoon() {
    if (this.isOpen || !this.#listener) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#listener?.described(), GATHER_MS);
  }

  #hear(data: unknown) {
    const bytes = new Uint8Array(data instanceof ArrayBuffer ? data : []);
    const isPiece = bytes[0] === MORE;
    const size = this.#pieces.length * PIECE_BYTES + bytes.length - 1;
    if (size < 0 || size > this.mostBytes || (isPiece && bytes.length !== 1 + PIECE_BYTES))
      return this.#lose();
    this.#awaitWord();
    this.#pieces.push(bytes.subarray(1));
    if (isPiece) return;
    const decoder = new TextDecoder();
    const text = this.#pieces.splice(0).map((piece) => decoder.decode(piece, { stream: true }));
    this.#listener?.receive([String.fromCharCode(bytes[0]), text.join("")] as Frame);
  }

  #awaitWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(true), SILENCE_MS);
  }

  #lose(isSilent = false) {
    const listener = this.#listener;
    this.close();
    listener?.lost(isSilent);
  }
}
