import { go } from "./router.js";
import { errorText } from "./text/text.js";
import { toast } from "./ui/toast.js";

export class ApiError extends Error {
  /** @param {string} code */
  constructor(code, detail = "") {
    super(detail);
    this.code = code;
  }
}

/**
 * GET `path`, or POST `body` to it.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response;
  let answer;
  try {
    response = await fetch(path, body && post);
    answer = await response.json();
  } catch {
    throw new ApiError("offline");
  }
  if (!response.ok) throw new ApiError(answer.code, answer.error);
  return answer;
}

/** @param {unknown} error */
export function report(error) {
  if (!(error instanceof ApiError)) throw error;
  toast(errorText(error.code));
}

/** @param {object} table The body of `POST /api/tables`. */
export function openTable(table) {
  return ask("/api/tables", table).then(({ id }) => go(`/t/${id}`), report);
}
