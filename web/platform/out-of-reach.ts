// Keeps a page that says that the server is needed, for the service worker to show when it is out of reach.

import { t } from "../text/text";
import { fileUrl, urlOf } from "./address";

// The page's own styles may be out of reach too.
const STYLE = `
  body { display: grid; place-content: center; min-height: 90vh; margin: 0 1rem; background: #14634a;
    color: #fff; font: 1.1rem/1.5 system-ui, sans-serif; text-align: center }
  @media (prefers-color-scheme: dark) { body { background: #0b2227 } }
  main { max-width: 26rem }
  h1 { font-size: 1.6rem; line-height: 1.2 }
  button { min-height: 48px; padding: 0 1.5rem; border: 1px solid transparent; border-radius: 12px;
    background: #ffcb47; color: #2c2103; font: inherit; font-weight: 700 }`;

// The first screen and its socket come first.
const DELAY_MS = 2000;

/** Browsers allow a service worker only over HTTPS and on their own computer. Elsewhere this does nothing. */
export function prepareForOutages() {
  setTimeout(storeNotice, DELAY_MS);
}

async function storeNotice() {
  const site = urlOf("/").href;
  try {
    const cache = await caches.open(`spit-out-of-reach ${site}`);
    await cache.put(
      site,
      new Response(notice(), { headers: { "Content-Type": "text/html; charset=utf-8" } }),
    );
    await navigator.serviceWorker.register(fileUrl("service-worker.js"), { scope: site });
  } catch {
    // The browser's own error page will have to do.
  }
}

function notice() {
  const words = `<h1>${t("trouble.needsServer")}</h1><p>${t("trouble.needsServer.about")}</p>
    <form><button>${t("trouble.retry")}</button></form>`;
  const head = '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Spit</title>';
  const { lang } = document.documentElement;
  return `<!doctype html><html lang="${lang}">${head}<style>${STYLE}</style><main>${words}</main></html>`;
}
