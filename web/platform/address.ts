// The page may be served from any folder. A path such as "/t/ID" is therefore always counted from the
// page's base, and only this module turns one into a URL.

import { INVITATION_PATH } from "../model/invitation";
import { invitationIn } from "../model/pasted";

// Read once, since a relative <base> was written for the address at which the page was loaded.
const BASE = new URL(".", document.baseURI);
export const SITE = BASE.href;
/** It tells apart what the copies of Spit on one origin have stored. */
export const FOLDER = BASE.pathname;
// A plain file server has the page at one address only, so the pocket edition's paths are in the query: "?/t/ID".
const IS_IN_QUERY = "pocket" in document.documentElement.dataset;

/** @param base Where others find this site, for a link that is meant for them. */
export function urlOf(path: string, base?: string | URL): URL {
  // A fragment reaches no file server. If an app escapes the "#", the "?" still leads to the page.
  if (INVITATION_PATH.test(path)) return new URL(`?#join-${path.slice("/t/".length)}`, base ?? urlOf("/"));
  if (IS_IN_QUERY && !base) return new URL(location.pathname + (path === "/" ? "" : `?${path}`), BASE);
  return new URL(`.${path}`, `${base ?? BASE}`.replace(/\/?$/, "/"));
}

/** The path of the page that is open now. */
export function currentPath() {
  const invitation = IS_IN_QUERY && !history.state?.isHost && invitationIn(location.search + location.hash);
  if (invitation) return invitation.path;
  // Some apps rewrite a link's query as if it were a form's.
  if (IS_IN_QUERY) return /^\?(\/[^&=]*)/.exec(location.search.replace(/%2F/gi, "/"))?.[1] ?? "/";
  return location.pathname.slice(BASE.pathname.length - 1);
}

/** Someone who shares the page's own address then shares the invitation to the table that it shows. */
export function putInAddress(invitation: string) {
  const address = Object.assign(new URL(location.href), { hash: new URL(invitation).hash });
  history.replaceState({ ...history.state, isHost: true }, "", address);
}

/** One of the files that were built with this script. */
export function fileUrl(name: string) {
  return new URL(name, import.meta.url).href;
}

export function artUrl(name: string) {
  return fileUrl(`art/${name}.svg`);
}
