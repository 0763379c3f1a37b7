import { go } from "./router.js";
import { errorText, t } from "./text/text.js";
import { toast } from "./ui/toast.js";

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
 * @typedef {object} Asking
 * @property {object} [body] Makes it a POST: of JSON, or of a file as it is.
 * @property {string} [key] The private key of the player who asks.
 * @property {string} [method]
 */

/**
 * @param {string} path
 * @param {Asking} [asking]
 */
export async function request(path, { body, key, method = body ? "POST" : "GET" } = {}) {
  const headers = {
    ...(body && { "Content-Type": "application/json" }),
    ...(key && { Authorization: `Bearer ${key}` }),
  };
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(path, { method, headers, body: content }).catch(offline);
  if (response.ok) return response;
  const { code, place } = await response.json().catch(offline);
  throw new ApiError(code, place);
}

/**
 * @param {string} path
 * @param {Asking} [asking]
 * @returns {Promise<any>} The answer's JSON.
 */
export async function ask(path, asking) {
  return (await request(path, asking)).json().catch(offline);
}

/** @returns {never} */
function offline() {
  throw new ApiError("offline");
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) throw error;
  if (!error.place) return errorText(error.code);
  const [, line, column] = /^line (\d+), column (\d+)$/.exec(error.place) ?? [];
  const [, byte] = /^byte (\d+)$/.exec(error.place) ?? [];
  const place = line ? t("fault.line", { line, column }) : byte ? t("fault.byte", { byte }) : error.place;
  return t("fault.at", { cause: errorText(error.code), place });
}

/** @param {unknown} error */
export function report(error) {
  toast(explain(error));
}

/**
 * Go to the table that the answer names, unless a first tap or anything else has led away meanwhile.
 * @param {string} path
 * @param {Asking} [asking]
 */
export function enterTable(path, asking) {
  const from = location.href;
  return ask(path, asking).then(({ id }) => location.href === from && go(`/t/${id}`), report);
}

/** @param {object} body As `POST /api/tables` takes it. */
export function openTable(body) {
  return enterTable("/api/tables", { body });
}
