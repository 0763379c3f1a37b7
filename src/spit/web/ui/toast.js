import { h } from "./dom.js";

const SHOWN_MS = 6000;

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, text);
  // An open dialog covers everything outside it.
  (document.querySelector("dialog[open]") ?? document.querySelector("main"))?.append(note);
  setTimeout(() => note.remove(), SHOWN_MS);
}
