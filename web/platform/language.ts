import { setLanguage, type Texts } from "../text/text";
import { fileUrl } from "./address";

/**
 * @param variant The texts `VARIANT.KEY` take the place of `KEY`.
 * @param gone Is called if the file is no longer there.
 */
export async function loadLanguage(code: string, variant?: string, gone?: () => void) {
  // biome-ignore lint/style/noRestrictedGlobals: this is a file of the page, and not a request to the host.
  const response = await fetch(fileUrl(`text/${code}.json`));
  if (response.status === 404) gone?.();
  if (!response.ok) throw new Error(`The texts for ${code} could not be loaded`);
  const texts: Texts = await response.json();
  for (const key in texts) texts[key] = texts[`${variant}.${key}`] ?? texts[key];
  setLanguage(code, texts);
  document.documentElement.lang = code;
}
