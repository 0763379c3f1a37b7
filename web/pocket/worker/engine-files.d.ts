// `make site` writes engine-files.js. Each `path` counts from the site's folder, and holds a hash of the file.

export interface EngineFile {
  path: string;
  size: number;
  /** In base 64. */
  sha256: string;
}

export const FILES: Record<"wasm" | "library" | "packages" | "game", EngineFile>;
export const SCRIPTS: Record<"loader" | "runtime", string>;
/** What Pyodide wants to know of its own build. */
export const BUILD_INFO: object;
