// Finds a link or a table's code in what someone has pasted or typed. Chat apps and mail filters wrap a link in
// words, brackets and links of their own, break it over lines and change its case.

import { CUT_INVITATION, INVITATION } from "./invitation";

export interface Link {
  /** Such as "/t/ID", "/c/ID", "/g/ID" or "/players#KEY". Its id may be cut short. */
  path: string;
  /** The address of the site that it names, if it names one. */
  site: string | null;
}

const CODE_LENGTH = 6;
const HALF_A_CODE = "[CDFHJKMNPRTWXY3479]{3}";
const CODE_IN_WORDS = `\\b${HALF_A_CODE}[ -]*${HALF_A_CODE}\\b`;
// A word such as "try" could be half a code. So capitals count first, and then six characters in one piece.
const CODES_IN_WORDS = [
  new RegExp(CODE_IN_WORDS),
  new RegExp(`\\b${HALF_A_CODE}${HALF_A_CODE}\\b`, "i"),
  new RegExp(CODE_IN_WORDS, "i"),
];
const WHOLE_ID = /\/([tcg])\/+([0-9a-f]{24})/i;
const ANY_ID = /\/([tcg])\/+([\w-]+)/i;
const KEY_LENGTH = 32;
const WHOLE_KEY = /\/players\/?(?:\?[^#]*)?#([0-9a-f]{32})/i;
const ANY_KEY = /\/players\b\/?(?:\?[^#\s]*)?#?([\w-]*)/i;
const MOST_WRAPPINGS = 3;

/** An invitation to a table on a friend's device. */
export function invitationIn(pasted: string): Link | null {
  const text = unwrap(pasted);
  const joined = INVITATION.exec(inOneLine(text));
  // Only the hyphen at its end shows that the words after a link have not been joined to it.
  const found = joined?.[3] ? joined : (INVITATION.exec(text) ?? joined);
  if (!found) return /#join-/i.test(text) ? { path: CUT_INVITATION, site: null } : null;
  return { path: `/t/${found[1]}-${found[2] ?? ""}-`.toLowerCase(), site: siteBefore(found) };
}

export function linkIn(pasted: string): Link | null {
  const text = unwrap(pasted);
  const joined = inOneLine(text);
  const [wholeKey, anyKey] = [WHOLE_KEY.exec(joined), ANY_KEY.exec(text)];
  const key = anyKey && anyKey[1].length >= KEY_LENGTH ? anyKey : (wholeKey ?? anyKey);
  if (key) {
    // The keys that a browser makes have no capitals, but a program's may.
    const exact = /^[0-9a-f]{32}$/i.test(key[1]) ? key[1].toLowerCase() : key[1];
    return { path: `/players#${exact}`, site: siteBefore(key) };
  }
  const id = WHOLE_ID.exec(text) ?? WHOLE_ID.exec(joined) ?? ANY_ID.exec(text);
  if (id) return { path: `/${id[1]}/${id[2]}`.toLowerCase(), site: siteBefore(id) };
  const bareId = /\b[0-9a-f]{24}\b/i.exec(text);
  return bareId && { path: `/t/${bareId[0].toLowerCase()}`, site: null };
}

/** The code in a text, in capitals. If there is no sound one, it is what was meant for one, or null. */
export function codeIn(pasted: string) {
  const text = unwrap(pasted);
  const found = CODES_IN_WORDS.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
  const letters = (found ?? text).replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  return letters.length === CODE_LENGTH ? letters : null;
}

/** A mail program may have broken a link over lines, and quoted each of them. */
function inOneLine(text: string) {
  return text.replace(/=?\s+|>/g, "");
}

/** The text without invisible characters or fancy dashes, and with any link that another link carries spelled out. */
function unwrap(pasted: string) {
  let text = pasted;
  for (let round = 0; round < MOST_WRAPPINGS; round++) {
    text = text.replace(/(?:%[0-9a-f]{2})+/gi, decode);
  }
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Pd}/gu, "-")
    .replace(/&#x2f;|&#47;|\\\//gi, "/");
}

function decode(escapes: string) {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return " ";
  }
}

/** The innermost address that ends where a link's path was found. */
function siteBefore({ input, index }: RegExpExecArray) {
  const site = /^.*(https?:\/\/[\w.:[\]/~-]+)(?:\??[^#\s]*#)?$/is.exec(input.slice(0, index))?.[1];
  if (!site) return null;
  try {
    return new URL(site.startsWith("HTTP") ? site.toLowerCase() : site).href;
  } catch {
    return null;
  }
}
