import { useLanguage } from "./text.js";

export const LANGUAGES = ["en", "hu"];

/** @param {string} chosen Empty to follow the browser. */
export function languageFor(chosen) {
  const preferred = [chosen, ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
  return preferred.find((candidate) => LANGUAGES.includes(candidate)) ?? "en";
}

/**
 * @param {string} code
 * @param {() => void} [gone] For a file that is no longer there, since the server has been upgraded.
 */
export async function loadLanguage(code, gone) {
  // biome-ignore lint/style/noRestrictedGlobals: this is a file of the page, and not a request to the host.
  const response = await fetch(new URL(`text/${code}.json`, import.meta.url));
  if (response.status === 404) gone?.();
  if (!response.ok) throw new Error(`The texts for ${code} could not be loaded`);
  useLanguage(code, await response.json());
  document.documentElement.lang = code;
}
