// A failed request, in words.

import { ApiError } from "../host/api.js";
import { inTime } from "../platform/patience.js";
import { errorText, t } from "../text/text.js";
import { toast } from "./toast.js";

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
 * Fetch a module that is not needed to play, and so is left out of the first visit.
 * @template Module
 * @param {Promise<Module>} loading An `import()`.
 */
export function lazily(loading) {
  return inTime(loading).catch(() => Promise.reject(new ApiError("stale_page")));
}
