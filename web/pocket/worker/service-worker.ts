// Keeps one whole version of the site, and serves it with or without a network.
//
// `make site` puts the version's page and its list of files in front of this script. Every other file has a
// hash in its address, so one cache can hold two versions, and a page can never get a file of another.

const worker = self as unknown as ServiceWorkerGlobalScope;
const SITE = new URL(".", location.href).href;
const CACHE = `spit ${SITE}`;

/** If any file fails, this version is not installed, and the browser tries again at a later visit. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const fetches = Object.entries(FILES).map(async ([path, sha256]) => {
    if (await cache.match(SITE + path)) return;
    const response = await fetch(SITE + path, { integrity: `sha256-${sha256}`, cache: "no-cache" });
    // Only the type is kept: a `Vary` header would keep the page's own requests from matching.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    await cache.put(SITE + path, new Response(await response.blob(), { headers }));
  });
  await Promise.all(fetches);
}

/** An older version's files stay until a page with this one's `script` has the games, so that no game loses its own. */
async function tidy(script: string): Promise<void> {
  if (!(script.slice(SITE.length) in FILES)) return;
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    // The files that this version doesn't know may be those of a still newer one.
    if (worker.registration.installing || worker.registration.waiting) return;
    if (!(request.url.slice(SITE.length) in FILES)) await cache.delete(request);
  }
}

async function cachedOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request.url, { cacheName: CACHE }).catch(() => undefined)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data.type === "takeOver" ? worker.skipWaiting() : tidy(event.data.script)),
);
worker.addEventListener("fetch", (event) => {
  const path = event.request.url.replace(/[?#].*/, "").replace(SITE, "");
  if (/^(static|engine)\//.test(path)) event.respondWith(cachedOrFetched(event.request));
  else if (path === "" || path === "index.html")
    event.respondWith(new Response(PAGE, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
});
