// A failed request, in words.

import { ApiError } from "../host/api";
import { inTime } from "../platform/patience";
import { errorText, t } from "../text/text";
import { toast } from "./toast";

export function explain(error: unknown) {
  if (!(error instanceof ApiError)) throw error;
  if (!error.place) return errorText(error.code);
  const [, line, column] = /^line (\d+), column (\d+)$/.exec(error.place) ?? [];
  const [, byte] = /^byte (\d+)$/.exec(error.place) ?? [];
  const place = line ? t("fault.line", { line, column }) : byte ? t("fault.byte", { byte }) : error.place;
  return t("fault.at", { cause: errorText(error.code), place });
}

export function report(error: unknown) {
  toast(explain(error));
}

/**
 * Fetch a module that is not needed to play, and so is left out of the first visit.
 * @param loading An `import()`.
 */
export function lazily<Module>(loading: Promise<Module>) {
  return inTime(loading).catch(() => Promise.reject(new ApiError("stale_page")));
}
