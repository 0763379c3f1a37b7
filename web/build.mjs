// Builds the page into src/spit/web, which the server reads and a wheel holds.
//
//   node web/build.mjs                    once
//   node web/build.mjs --watch COMMAND    with source maps and after every change, while COMMAND runs
//   node web/build.mjs --pocket FOLDER    the pocket edition's page, for scripts/site
//   node web/build.mjs --installing       once, for pip or uv, where there may be no make

import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";

const WEB = dirname(fileURLToPath(import.meta.url));
const { watch, pocket, installing } = parseArgs({
  options: { watch: { type: "string" }, pocket: { type: "string" }, installing: { type: "boolean" } },
}).values;
const OUT = pocket ? resolve(pocket) : join(WEB, "../src/spit/web");

const OPTIONS = {
  absWorkingDir: WEB,
  outdir: OUT,
  outbase: WEB,
  assetNames: "[dir]/[name]",
  // The oldest browsers that docs/playing.md names.
  target: ["safari15.4", "chrome105", "firefox121"],
  bundle: true,
  minify: true,
  // A host may name any charset, and all of them agree on ASCII.
  charset: "ascii",
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".svg": "file" },
  // licences.txt has them in full.
  legalComments: "none",
  sourcemap: Boolean(watch),
  metafile: true,
  write: false,
};
const PAGE = { entryPoints: { main: pocket ? "./pocket/main" : "./main" }, format: "esm", splitting: true };
// Each of these is one script with no imports, since a service worker can't be a module in every browser.
const WORKERS = {
  entryPoints: pocket
    ? { worker: "./pocket/worker/worker", "service-worker": "./pocket/worker/service-worker" }
    : { "service-worker": "./platform/service-worker" },
  format: "iife",
};

const read = (...path) => readFileSync(join(WEB, ...path), "utf8");
const nameOf = (output) => relative(OUT, resolve(WEB, output)).replaceAll("\\", "/");
const isFolder = (path) => statSync(resolve(WEB, path), { throwIfNoEntry: false })?.isDirectory();
const pathsIn = (folder) =>
  readdirSync(join(WEB, folder), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
    // Editors and file managers leave hidden files about.
    .filter((path) => !path.includes("/."))
    .sort();

/** In the pocket, `pocket.KEY` takes the place of any `KEY`. A server's page needs none of the pocket's texts. */
function forEdition(words) {
  const entries = Object.entries(words);
  return Object.fromEntries(
    pocket
      ? entries.map(([key, text]) => [key, words[`pocket.${key}`] ?? text])
      : entries.filter(([key]) => !/^(pocket|line)\./.test(key)),
  );
}

/** The texts of each language, by its code. */
function readTexts() {
  const paths = pathsIn("text").filter((path) => path.endsWith(".json"));
  return paths.map((path) => {
    try {
      return [path.slice("text/".length, -".json".length), forEdition(JSON.parse(read(path)))];
    } catch (error) {
      throw new Error(`web/${path} is not JSON: ${error.message}`);
    }
  });
}

/** index.html, with its notice once for each language, and with the chunks that main.js can't start without. */
function indexPage(texts, { outputs }) {
  const needed = new Set(Object.keys(outputs).filter((output) => nameOf(output) === "main.js"));
  for (const output of needed) {
    for (const { path, kind } of outputs[output].imports) if (kind === "import-statement") needed.add(path);
  }
  const preload = (output) => `\n    <link rel="modulepreload" href="static/${nameOf(output)}">`;
  const writtenIn = (notice, words) =>
    notice.replace(/\{([\w.]+)\}/g, (_, key) => {
      if (!(key in words)) throw new Error(`web/text/${words.language}.json lacks ${key}`);
      return words[key].replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    });
  return read("index.html")
    .replace("</script>", (end) => end + [...needed].slice(1).map(preload).join(""))
    .replace(/\s*<form [^>]*lang="\{language\}".*?<\/form>/s, (notice) =>
      texts.map(([language, words]) => writtenIn(notice, { ...words, language })).join(""),
    );
}

/** The licence of every package that has code in the output. scripts/site/licences.py adds the engine's. */
function licences(builds) {
  const folders = builds
    .flatMap(({ metafile }) => Object.values(metafile.outputs))
    .flatMap(({ inputs }) => Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0))
    .flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(read(folder, "package.json"));
    const files = readdirSync(join(WEB, folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
    if (files.length === 0) throw new Error(`${name} is in the page, but has no licence file`);
    return [`${name} ${version}`, ...files.map((file) => read(folder, file))].join("\n\n");
  });
  // These are for code of others that a package holds, and that its own licence file leaves out.
  notices.push(...pathsIn(".").flatMap((path) => (path.endsWith(".licence.txt") ? read(path) : [])));
  return ["Spit includes the following work of others.\n", ...notices].join(`\n${"=".repeat(79)}\n\n`);
}

/** Adds all the rest to the page's scripts and styles. Nothing is written unless all of it is sound. */
async function finish(page) {
  const builds = [page, await esbuild.build({ ...OPTIONS, ...WORKERS })];
  if (builds.some(({ warnings }) => warnings.length > 0)) throw new Error("A warning counts as an error");
  const texts = readTexts();
  const copied = ["manifest.webmanifest", ...pathsIn("art").filter((path) => !isFolder(path))];
  const files = [
    ...builds
      .flatMap(({ outputFiles }) => outputFiles.map(({ path, contents }) => [nameOf(path), contents]))
      // main.css also holds the styles of what is fetched later.
      .filter(([name]) => !/\.css(\.map)?$/.test(name) || name.startsWith("main.")),
    ...copied.map((path) => [path, readFileSync(join(WEB, path))]),
    ...texts.map(([language, words]) => [`text/${language}.json`, JSON.stringify(words)]),
    ["licences.txt", licences(builds)],
    // This comes last, since the server takes it for the sign of a whole build.
    ["index.html", indexPage(texts, page.metafile)],
  ];
  if (!pocket) {
    for (const path of [join(OUT, "index.html"), OUT]) rmSync(path, { recursive: true, force: true });
  }
  for (const [name, contents] of files) {
    mkdirSync(dirname(join(OUT, name)), { recursive: true });
    writeFileSync(join(OUT, name), contents);
  }
}

let command;

function afterBuild(isBuilt) {
  if (!isBuilt) {
    const next = watch ? "save" : installing ? "install" : `run \`make ${pocket ? "site" : "page"}\``;
    console.error(`The page was not built. Mend what is named above, and ${next} again.`);
    process.exitCode = 1;
  } else if (command) {
    console.log("The page is rebuilt. Reload it.");
  } else if (watch) {
    command = spawn(watch, { stdio: "inherit" }).on("exit", (status) => process.exit(status ?? 1));
    // Ctrl-C reaches the command too, which must have time to store its games.
    process.on("SIGINT", () => {}).on("SIGTERM", () => command.kill());
  }
}

const theRest = {
  name: "the rest of the page",
  setup(build) {
    // By itself, esbuild watches only what the page imports.
    build.onLoad({ filter: /web.main\.\w+$/ }, () => {
      const paths = [".", ...pathsIn(".")].map((path) => join(WEB, path));
      return { watchFiles: paths.filter((path) => !isFolder(path)), watchDirs: paths.filter(isFolder) };
    });
    build.onEnd(async (page) => {
      try {
        if (page.errors.length === 0) await finish(page);
        afterBuild(page.errors.length === 0);
      } catch (error) {
        // esbuild has printed its own errors.
        if (!error.errors) console.error(`${error.message}.`);
        afterBuild(false);
      }
    });
  },
};

const context = await esbuild.context({ ...OPTIONS, ...PAGE, plugins: [theRest] });
if (watch) await context.watch();
else await context.rebuild().then(context.dispose, context.dispose);
