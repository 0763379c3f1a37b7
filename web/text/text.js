// Every text that a player reads. A language is a folder here with one JSON file for each area of the
// page, which the server joins into one. This module uses no DOM, so that the model can use it.

const TEXTS_REMEMBERED = 200;

/** @type {Map<string, {words: string, isName: boolean}[]>} */
const withNames = new Map();
let current = "en";
/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let plurals = new Intl.PluralRules("en");
let numbers = new Intl.NumberFormat("en");

/**
 * @param {string} code
 * @param {typeof catalogue} texts
 */
export function useLanguage(code, texts) {
  current = code;
  const isPocket = "pocket" in document.documentElement.dataset;
  catalogue = Object.fromEntries(
    Object.entries(texts).map(([key, text]) => [key, (isPocket && texts[`pocket.${key}`]) || text]),
  );
  plurals = new Intl.PluralRules(code);
  numbers = new Intl.NumberFormat(code, { maximumFractionDigits: 1 });
}

export function language() {
  return current;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values] `count` picks the plural form. A blank for a player's
 *   name has `name` in its own, so that it is kept from the browser's translator.
 */
export function t(key, values = {}) {
  const entry = catalogue[key];
  if (entry === undefined) throw new Error(`No text for ${key}`);
  const text = typeof entry === "string" ? entry : (entry[formOf(Number(values.count))] ?? entry.other);
  const pieces = text.split(/\{(\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return { words: piece, isName: false };
    const value = values[piece];
    const words = typeof value === "number" ? numbers.format(value) : isolate(value);
    return { words, isName: /name/i.test(piece) };
  });
  const whole = pieces.map(({ words }) => words).join("");
  if (pieces.some(({ isName }) => isName)) {
    withNames.delete(whole);
    withNames.set(whole, pieces);
    if (withNames.size > TEXTS_REMEMBERED) withNames.delete([...withNames.keys()][0]);
  }
  return whole;
}

/**
 * Where the players' names are in a text that `t` has just made, if it has any.
 * @param {string} text
 */
export function piecesOf(text) {
  return withNames.get(text);
}

/**
 * An entry may have a form of its own for fractions, where a language writes whole numbers as ordinals.
 * @param {number} count
 */
function formOf(count) {
  return count % 1 ? "fraction" : plurals.select(count);
}

/** @param {string} code The server's, which may be newer than this page. */
export function errorText(code) {
  return t(`error.${code}` in catalogue ? `error.${code}` : "error.server_error");
}

/**
 * Keeps a name in a right-to-left script from reordering the sentence around it.
 * @param {string} text
 */
function isolate(text) {
  return /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufefc]/.test(text)
    ? `\u2068${text}\u2069`
    : text;
}

/**
 * Someone's text without the characters that steer its direction. They could break out of the isolation
 * around a name, and reverse the rest of the sentence.
 * @param {string} text
 */
export function withoutDirections(text) {
  return text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");
}
