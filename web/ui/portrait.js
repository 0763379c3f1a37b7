import { isOpponentFace } from "../model/ladder.js";
import { FACES } from "../settings/faces.js";
import { h } from "./dom.js";

/**
 * One of the page's drawings. It is only decoration: the words beside it say the same.
 * @param {string} path In `art/`, without the ending.
 * @param {string} look
 */
export function drawing(path, look) {
  const src = new URL(`art/${path}.svg`, import.meta.url);
  return h("img", { class: look, src, alt: "", draggable: "false" });
}

/**
 * A face, or for someone with none that this page knows, their initial. The style `--portrait` sizes it.
 * @param {string} face
 */
export function portrait(face, name = "") {
  if (FACES.includes(face)) return drawing(`faces/${face}`, "portrait");
  if (isOpponentFace(face)) return drawing(face, "portrait machine");
  const initial = [...name][0]?.toUpperCase() ?? "?";
  return h("span", { class: "portrait", "data-initial": initial, "aria-hidden": "true" });
}
