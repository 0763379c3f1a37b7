// The served edition's service worker. It keeps no part of the game, and only stands in for the browser's
// error page, with the notice that the page has stored.

const worker = self as unknown as ServiceWorkerGlobalScope;
const LONGEST_WAIT_MS = 9000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(pageOrNotice(event.request));
});

async function pageOrNotice(request: Request): Promise<Response> {
  const asking = fetch(request);
  const timeUp = new Promise<undefined>((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
  const response = await Promise.race([asking.catch(() => undefined), timeUp]);
  if (response?.status === 401) {
    // Not every browser asks for a proxy's password when a service worker made the request.
    await worker.registration.unregister();
    return Response.redirect(request.url);
  }
  // A proxy or a tunnel that has lost the server answers with a page of its own, which lacks our policy.
  const isOurs = response && (response.status <= 500 || response.headers.has("Content-Security-Policy"));
  const { scope } = worker.registration;
  return isOurs
    ? response
    : ((await caches.match(scope, { cacheName: `spit-out-of-reach ${scope}` })) ?? asking);
}
