/** @import { RequestOptions } from "../host/api.js" */
import { FILE_PATIENCE_MS, readBody, request } from "../host/api.js";
import { h } from "./dom.js";

const KEPT_MS = 60_000;

/**
 * Save what the host answers as a file. A plain link would not do: it can carry a player's key only in
 * its URL, and it reaches only a host that is a server.
 * @param {string} path
 * @param {RequestOptions} [options]
 */
export async function download(path, options) {
  const response = await request(path, { ...options, patienceMs: FILE_PATIENCE_MS });
  const name = /filename="(.+?)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  saveFile(await readBody(response), name);
}

/**
 * @param {Blob} file
 * @param {string} [name]
 */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name ?? true }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
