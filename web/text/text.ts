// Every text that a player reads. A language is one JSON file here. This module uses no DOM, so that the
// model can use it.

import { signal } from "@preact/signals-core";

type Texts = Record<string, string | Record<string, string>>;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufefc]/;
/** `t` puts a name between Unicode's isolates, where it can be found in any text that is made of that one. */
export const MARKED_NAME = /\u2068([^\u2068\u2069]*)\u2069/g;

const current = signal(catalogue("en", {}));

function catalogue(code: string, texts: Texts) {
  const numbers = new Intl.NumberFormat(code, { maximumFractionDigits: 1 });
  return { code, texts, numbers, plurals: new Intl.PluralRules(code) };
}

export function setLanguage(code: string, texts: Texts) {
  current.value = catalogue(code, texts);
}

export function language() {
  return current.value.code;
}

/** @param values `count` picks the plural form. A blank for a player's name has `name` in its own. */
export function t(key: string, values: Record<string, string | number> = {}) {
  const { texts, plurals, numbers } = current.value;
  const entry = texts[key];
  if (entry === undefined) throw new Error(`No text for ${key}`);
  const text =
    typeof entry === "string" ? entry : (entry[plurals.select(Number(values.count))] ?? entry.other);
  return text.replace(/\{(\w+)\}/g, (_, blank) => {
    const value = values[blank];
    if (typeof value === "number") return numbers.format(value);
    return /name/i.test(blank) || RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
  });
}

/** A text for where no element can hold a name. A right-to-left one stays isolated, or it would reorder the rest. */
export function plain(text: string) {
  return text.replace(MARKED_NAME, (marked, name) => (RIGHT_TO_LEFT.test(name) ? marked : name));
}

/** The parts that are there, as one line. */
export function dotted(...parts: (string | number | false | null | undefined)[]) {
  return parts.filter(Boolean).join(" · ");
}

/** @param code The server's, which may be newer than this page. */
export function errorText(code: string) {
  return t(`error.${code}` in current.value.texts ? `error.${code}` : "error.server_error");
}

/**
 * Someone's text without the characters that steer its direction. They could break out of the isolation
 * around a name, and reverse the rest of the sentence.
 */
export function withoutDirections(text: string) {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
}
