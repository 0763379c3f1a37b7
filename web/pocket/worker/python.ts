// Fetches Pyodide and the game's Python, and starts them.

import type { loadPyodide, PyodideInterface } from "pyodide";
import { Stop, within } from "./trouble";

const LONGEST_STALL_MS = 20_000;
// Pyodide never reports that its WebAssembly failed to start, as it may where memory is short.
const LONGEST_START_MS = 120_000;

type Count = (bytes: number, isCached?: boolean) => void;

// scripts/site/pack.py says what is in these.
const UNPACK = `
def unpack(packages, game):
    import io, pathlib, site, sys, zipfile
    from compression.zstd import decompress

    pathlib.Path("/lib/packages.zip").write_bytes(decompress(packages.to_bytes()))
    sys.path.append("/lib/packages.zip")
    zipfile.ZipFile(io.BytesIO(decompress(game.to_bytes()))).extractall(site.getsitepackages()[0])

unpack`;

/** `site` is the URL of the site's folder. `onProgress` is told how much of the download is in. */
export async function startPython(
  site: string,
  onProgress: (share: number) => void,
): Promise<PyodideInterface> {
  const total = Object.values(ENGINE).reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const count: Count = (bytes, isCached) => {
    received += bytes;
    if (!isCached || received === total) onProgress(received / total);
  };
  const get = (file: EngineFile) => cachedOrFetched(site, file, count);
  const [wasm, library, packages, game, loader, runtime] = await Promise.all([
    get(ENGINE.wasm),
    get(ENGINE.library),
    get(ENGINE.packages),
    get(ENGINE.game),
    import(site + SCRIPTS.loader) as Promise<{ loadPyodide: typeof loadPyodide }>,
    import(site + SCRIPTS.runtime),
  ]).catch((error) => {
    throw new Stop(error instanceof SyntaxError ? "tooOld" : "download", error);
  });
  if (!WebAssembly.validate(wasm)) throw new Stop("tooOld");

  // Pyodide fetches these two by itself, with no progress, and only from a server that knows their types.
  // From here on the worker needs no network, so its `fetch` hands over what has been checked.
  self.fetch = async (url) =>
    new Response(`${url}`.endsWith(".wasm") ? wasm : library, {
      headers: { "Content-Type": "application/wasm" },
    });
  const starting = loader.loadPyodide({
    indexURL: site,
    createPyodideModule: runtime.default,
    lockFileContents: { info: BUILD_INFO, packages: {} },
    enableRunUntilComplete: false,
  });
  const python = await within(LONGEST_START_MS, starting);
  python.runPython(UNPACK)(packages, game);
  return python;
}

/** The file goes into the service worker's cache, so that a first visit downloads it only once. */
async function cachedOrFetched(site: string, file: EngineFile, count: Count): Promise<ArrayBuffer> {
  const url = site + file.path;
  const cache = await self.caches?.open(`spit ${site}`).catch(() => undefined);
  const cached = await cache
    ?.match(url)
    .then((response) => response?.arrayBuffer())
    .catch(() => undefined);
  if (cached?.byteLength === file.size) {
    count(file.size, true);
    return cached;
  }
  await cache?.delete(url).catch(() => {});
  const bytes = await download(url, file, count);
  await cache?.put(url, new Response(bytes)).catch(() => {});
  return bytes;
}

async function download(url: string, { size, sha256 }: EngineFile, count: Count): Promise<ArrayBuffer> {
  // The browser's own cache is passed by, or a damaged copy in it would spoil every further try.
  const response = await within(LONGEST_STALL_MS, fetch(url, { cache: "no-store" }));
  if (!response.ok || !response.body) throw new Error(`${url} was answered with ${response.status}`);
  const reader = response.body.getReader();
  const bytes = new Uint8Array(size);
  for (let at = 0; at < size; ) {
    const { value } = await within(LONGEST_STALL_MS, reader.read());
    if (!value) throw new Error(`${url} is cut short`);
    bytes.set(value, at);
    at += value.length;
    count(value.length);
  }
  // Over plain HTTP a browser offers no hash function, and caches nothing for us either.
  const digest = await crypto.subtle?.digest("SHA-256", bytes);
  if (digest && btoa(String.fromCharCode(...new Uint8Array(digest))) !== sha256)
    throw new Error(`${url} is not the file that this version needs`);
  return bytes.buffer;
}
