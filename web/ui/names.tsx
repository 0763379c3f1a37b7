// People's names are kept from the browser's translator, and from reordering the words around them.

import { createElement, Fragment, options } from "preact";
import { MARKED_NAME, plain } from "../text/text";
import type { Parent } from "./parts";
import "./names.css";

// Fewer letters than these survive any shortening, so a shared beginning of that length hides nothing.
const ALWAYS_SHOWN = 4;
// An ending this short stays on the first line, where it can't be taken for a score.
const LONGEST_TAIL = 2;
// Beside a face, a name of this length always takes two lines, so that it is no wider than its words.
const LONG = 13;

export function Name({ children, look }: Parent & { look?: string }) {
  return (
    <bdi class={look} translate={false}>
      {children}
    </bdi>
  );
}

/**
 * A name on one line, or on two where room is short. If it must be shortened, the beginning that it shares with
 * one of those shown `beside` it gives way first, so that "Alexandra1" and "Alexandra2" never both read "Alexa…".
 */
export function NameTag({ name, beside }: { name: string; beside: string[] }) {
  const letters = [...name];
  const lengths = beside.map((other) => {
    const others = [...other];
    return letters.findIndex((letter, index) => letter !== others[index]);
  });
  const shared = Math.max(0, ...lengths);
  // A name is cut between words where it can be, since some scripts join their letters, and never in an emoji.
  const wordAt = (index: number) => letters.lastIndexOf(" ", index) + 1;
  const inWord = /[\p{L}\p{N}]/u.test(letters[shared - 1]) ? shared : 0;
  const cut =
    shared < ALWAYS_SHOWN ? wordAt(letters.length / 2) || letters.indexOf(" ") + 1 : wordAt(shared) || inWord;
  const mayWrap = letters[cut - 1] === " " && letters.length - cut > LONGEST_TAIL;
  return (
    <Name look={`name-tag ${mayWrap ? "two-lines" : ""} ${mayWrap && letters.length >= LONG ? "long" : ""}`}>
      {cut > 0 && <span class="shared">{letters.slice(0, cut).join("")}</span>}
      <span>{letters.slice(cut).join("")}</span>
    </Name>
  );
}

/** A sentence stays one element, or a flex box would space its parts out. */
function withNames(child: unknown): unknown {
  if (Array.isArray(child)) return child.map(withNames);
  const pieces = typeof child === "string" ? child.split(MARKED_NAME) : [];
  if (pieces.length < 2) return child;
  return createElement(
    "spit-sentence",
    null,
    ...pieces.map((piece, n) => (n % 2 ? <Name>{piece}</Name> : piece)),
  );
}

// Every element passes through here, so no screen has to think of the names that `t` has marked.
const next = options.vnode;
options.vnode = (vnode) => {
  const props = vnode.props as Record<string, unknown>;
  for (const name in typeof vnode.type === "string" || vnode.type === Fragment ? props : {}) {
    const value = props[name];
    if (name === "children") props[name] = withNames(value);
    else if (typeof value === "string") props[name] = plain(value);
  }
  next?.(vnode);
};
