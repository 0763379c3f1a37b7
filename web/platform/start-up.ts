// index.html holds a notice in every language for a page that does not start. It needs no script: the styles
// hold it back for eight seconds, and the first screen takes its place. This module only sharpens it.

import { inTime } from "./patience";
import "./start-up.css";

const page = document.documentElement;

/** The script is `async`, so that it runs even while the styles hang. It may therefore run before the body is in. */
export async function bodyLoaded() {
  if (document.readyState === "loading")
    await new Promise((loaded) => document.addEventListener("readystatechange", loaded));
}

/** The last of these came with Safari 15.4, Firefox 121 and Chrome 105. */
export function isBrowserTooOld() {
  const features = [
    window.HTMLDialogElement,
    Object.hasOwn,
    Array.prototype.at,
    CSS.supports("selector(:has(*))"),
  ];
  return features.some((feature) => !feature);
}

export function keepNoticeIn(language: string) {
  for (const other of document.querySelectorAll(`.not-started > :not([lang="${language}"])`)) other.remove();
}

export function showNotice(why: "old" | "failed") {
  page.dataset.notStarted = why;
}

/** Resolves once the styles apply. */
export async function stylesLoaded() {
  if (getComputedStyle(page).getPropertyValue("--felt")) return;
  const link = document.querySelector("link[rel=stylesheet]") as Element;
  const loadOf = (element: Node) => new Promise((loaded) => element.addEventListener("load", loaded));
  await inTime(loadOf(link)).catch(() => {
    // A browser paints nothing, not even the notice, while it waits for a style sheet that the HTML named.
    const again = link.cloneNode();
    link.replaceWith(again);
    return loadOf(again);
  });
}
