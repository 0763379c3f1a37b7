// Requests to the host, with every failure turned into an `ApiError`.

import { inTime, PATIENCE_MS } from "../platform/patience.js";
import { host } from "./host.js";

/** A file has to be sent and worked through, or put together, before its answer begins. */
export const FILE_PATIENCE_MS = 120_000;

// A request that is told to wait has changed nothing, so it is made again, for about a minute.
const RETRY_WAITS_MS = [500, 1000, 2000, 4000, 4000, 8000, 8000, 16_000, 16_000];

export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string | null} [place] Where in a file the fault lies.
   */
  constructor(code, place) {
    super(code);
    this.code = code;
    this.place = place;
  }
}

/**
 * @typedef {object} RequestOptions
 * @property {object} [body] Makes it a POST: of JSON, or of a file as it is.
 * @property {string} [key] The private key of the player who asks.
 * @property {string} [method]
 * @property {boolean} [queues] Whether a full server will have room for it in a moment.
 * @property {number} [patienceMs] How long to wait for the answer to begin.
 */

/**
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function request(path, options = {}) {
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

/**
 * @param {string} path
 * @param {RequestOptions} options
 */
async function requestOnce(path, { body, key, method = body ? "POST" : "GET", patienceMs }) {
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

/**
 * @param {string} path
 * @param {RequestOptions} [options]
 * @returns {Promise<any>} The answer's JSON.
 */
export async function ask(path, options) {
  return readJson(await request(path, options));
}

/**
 * The whole body. On a slow connection it may take as long as it likes, provided that it keeps coming.
 * @param {Response} response
 */
export async function readBody(response) {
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

/** @param {Response} response */
async function readJson(response) {
  return (await readBody(response)).text().then(JSON.parse).catch(unreachable);
}

/**
 * @param {Error} error
 * @returns {never}
 */
function unreachable(error) {
  throw new ApiError(error.name === "TimeoutError" ? "no_answer" : "offline");
}
