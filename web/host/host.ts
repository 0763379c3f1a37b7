// The one way to whatever hosts the tables.

/** The part of a WebSocket that the page uses. */
export type Socket = Pick<WebSocket, "readyState" | "send" | "close" | "onopen" | "onmessage" | "onclose">;

export interface Host {
  /** Whether other devices can come to its tables, so that invitations are of use. */
  canInvite: boolean;
  /** Whether they can reach all else too: a table by its code, a game, a player, and the computer's tables. */
  isShared: boolean;
  /** Whether this browser may make tables. If not, it gets to one only by its link. */
  canMakeTables: boolean;
  /** Whether it takes files, and players who have not played there yet. */
  canTakeIn: boolean;
  canPairStrangers: boolean;
  /** Whether it can keep a copy of the browser's players in a cookie. */
  canKeepCookie: boolean;
  /** Whether a network lies between it and the page, so that it may be out of reach. */
  isRemote: boolean;
  /** False while it runs without its stored tables. One that it lacks may then still exist. */
  hasItsStorage: boolean;
  /** No request's time starts to count before this. */
  ready: Promise<void>;
  request(path: string, init: RequestInit): Promise<Response>;
  openSocket(path: string): Socket;
}

export let host: Host;

export function setHost(chosen: Host) {
  host = chosen;
}
