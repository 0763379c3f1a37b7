// Requests to the host, with every failure turned into an `ApiError`.

import { inTime, PATIENCE_MS } from "../platform/patience";
import { host } from "./host";

/** A file has to be sent and worked through, or put together, before its answer begins. */
export const FILE_PATIENCE_MS = 120_000;

// A request that is told to wait has changed nothing, so it is made again, for about a minute.
const RETRY_WAITS_MS = [500, 1000, 2000, 4000, 4000, 8000, 8000, 16_000, 16_000];

export class ApiError extends Error {
  /** @param place Where in a file the fault lies. */
  constructor(
    readonly code: string,
    readonly place?: string | null,
  ) {
    super(code);
  }
}

export interface RequestOptions {
  /** Makes it a POST: of JSON, or of a file as it is. */
  body?: object;
  /** The private key of the player who asks. */
  key?: string;
  method?: string;
  /** Whether a full server will have room for it in a moment. */
  queues?: boolean;
  /** How long to wait for the answer to begin. */
  patienceMs?: number;
}

export async function request(path: string, options: RequestOptions = {}) {
  for (const waitMs of RETRY_WAITS_MS) {
    try {
      return await requestOnce(path, options);
    } catch (error) {
      const code = error instanceof ApiError && error.code;
      if (code !== "too_fast" && !(code === "server_full" && options.queues)) throw error;
    }
    // The wait varies, so that a class that was turned away together does not come back together.
    await new Promise((resolve) => setTimeout(resolve, waitMs * (0.5 + Math.random())));
  }
  return requestOnce(path, options);
}

async function requestOnce(
  path: string,
  { body, key, method = body ? "POST" : "GET", patienceMs }: RequestOptions,
) {
  await host.ready;
  // The key has a header of its own, since a proxy with a password needs `Authorization`.
  const headers = { ...(body && { "Content-Type": "application/json" }), ...(key && { "Spit-Key": key }) };
  const isFile = body instanceof Blob;
  const giveUp = new AbortController();
  const init = { method, headers, body: isFile ? body : JSON.stringify(body), signal: giveUp.signal };
  const waitMs = patienceMs ?? (isFile ? FILE_PATIENCE_MS : PATIENCE_MS);
  const response = await inTime(host.request(path, init), waitMs).catch((error) => {
    giveUp.abort();
    return unreachable(error);
  });
  if (response.ok) return response;
  const { code, place } = await readJson(response);
  throw new ApiError(code, place);
}

const justAsked = new Map<string, Promise<unknown>>();

/** The answer's JSON. The parts of a screen that ask the same thing as they appear share one request. */
export function ask<Answer>(path: string, options: RequestOptions = {}) {
  const question = options.body || options.method ? "" : `${path} ${options.key}`;
  const answer = justAsked.get(question) ?? request(path, options).then(readJson);
  if (question) justAsked.set(question, answer);
  Promise.resolve().then(() => justAsked.clear());
  return answer as Promise<Answer>;
}

/** The whole body. On a slow connection it may take as long as it likes, provided that it keeps coming. */
export async function readBody(response: Response) {
  const reader = response.body?.getReader();
  const parts = [];
  while (reader) {
    const { done, value } = await inTime(reader.read()).catch((error) => {
      reader.cancel().catch(() => {});
      return unreachable(error);
    });
    if (done) break;
    parts.push(value);
  }
  return new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
}

async function readJson(response: Response) {
  return (await readBody(response)).text().then(JSON.parse).catch(unreachable);
}

function unreachable(error: Error): never {
  throw new ApiError(error.name === "TimeoutError" ? "no_answer" : "offline");
}
