import { h } from "./dom.js";

// Fewer letters than these survive any shortening, so a shared beginning of that length hides nothing.
const ALWAYS_SHOWN = 4;

/**
 * A name on one line. Where room is short, the beginning that it shares with one of `names` is
 * shortened first, so that "Alexandra Kis" and "Alexandra Nagy" never both read "Alexa…".
 * @param {string} name
 * @param {string[]} names Those that are shown beside it.
 */
export function nameTag(name, names = []) {
  const letters = [...name];
  const lengths = names.map((other) => {
    const others = [...other];
    return letters.findIndex((letter, index) => letter !== others[index]);
  });
  const shared = Math.max(0, ...lengths);
  // A name is cut between words where it can be, since some scripts join their letters.
  const cut = shared < ALWAYS_SHOWN ? 0 : letters.lastIndexOf(" ", shared) + 1 || shared;
  const beginning = cut > 0 && h("span", { class: "shared" }, letters.slice(0, cut).join(""));
  return h("bdi", { class: "name-tag" }, beginning, h("span", {}, letters.slice(cut).join("")));
}
