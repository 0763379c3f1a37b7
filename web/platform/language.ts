import { setLanguage } from "../text/text";
import { fileUrl } from "./address";

/** @param gone Is called if the file is no longer there. */
export async function loadLanguage(code: string, gone?: () => void) {
  // biome-ignore lint/style/noRestrictedGlobals: this is a file of the page, and not a request to the host.
  const response = await fetch(fileUrl(`text/${code}.json`));
  if (response.status === 404) gone?.();
  if (!response.ok) throw new Error(`The texts for ${code} could not be loaded`);
  setLanguage(code, await response.json());
  document.documentElement.lang = code;
}
