// What scripts/site/assemble.py puts in front of the two scripts. Each path counts from the site's folder,
// and each SHA-256 is in base 64.

interface EngineFile {
  path: string;
  size: number;
  sha256: string;
}

// In front of worker.js:
declare const ENGINE: Record<"wasm" | "library" | "packages" | "game", EngineFile>;
declare const SCRIPTS: Record<"loader" | "runtime", string>;
/** What Pyodide wants to know of its own build. */
declare const BUILD_INFO: import("pyodide").Lockfile["info"];

// In front of service-worker.js:
declare const PAGE: string;
/** Each file's SHA-256 by its path. */
declare const FILES: Record<string, string>;
