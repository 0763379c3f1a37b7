// What `make site` puts in front of service-worker.js.

declare const PAGE: string;
/** Each file's path from the site's folder, and its SHA-256 in base 64. */
declare const FILES: Record<string, string>;
