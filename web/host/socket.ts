// What the page's own sockets, to its worker and to a friend's device, have in common with a WebSocket.

import type { Socket } from "./host";

const CONNECTING = 0;
export const [OPEN, CLOSED] = [1, 3] as const;

export abstract class OwnSocket implements Socket {
  readyState: Socket["readyState"] = CONNECTING;
  onopen: ((event: Event) => void) | null = null;
  onmessage: ((event: MessageEvent) => void) | null = null;
  onclose: ((event: CloseEvent) => void) | null = null;

  abstract send(text: unknown): void;
  abstract close(): void;

  protected begin() {
    this.readyState = OPEN;
    this.onopen?.(new Event("open"));
  }

  deliver(text: string) {
    this.onmessage?.(new MessageEvent("message", { data: text }));
  }
}
