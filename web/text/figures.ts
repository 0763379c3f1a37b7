// Numbers, times and dates, as the reader's language writes them.

import { language, t } from "./text";

export function clock(ms: number) {
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

export function number(value: number, digits = 1) {
  return value.toLocaleString(language(), { maximumFractionDigits: digits });
}

export function seconds(ms: number) {
  return t("count.seconds", { seconds: number(ms / 1000, ms < 10_000 ? 2 : 1) });
}

export function day(time: string | number, options: Intl.DateTimeFormatOptions = {}) {
  const text = new Date(time).toLocaleString(language(), { month: "short", day: "numeric", ...options });
  // A line may break only between the date and the time.
  return text.replace(/([^,])\s/g, "$1\u00a0");
}
