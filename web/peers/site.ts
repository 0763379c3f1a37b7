// What `make site` has written into the page about meeting friends.

import { fileUrl } from "../platform/address";

const { relays = "", ice = "[]" } = document.documentElement.dataset;

export const RELAYS = relays.split(",").filter(Boolean);
export const ICE_SERVERS: RTCIceServer[] = JSON.parse(ice);
/** The hash of the page and the engine. Two pockets play only if theirs are the same. */
export const VERSION = fileUrl(".").split("/").at(-2) ?? "";
export const canMeet = RELAYS.length > 0 && "RTCPeerConnection" in window;
