// Bundles src/site into the folder named, which tools/site has already given the Python archives.
// The facts about the build (see src/site/facts.d.ts) come as JSON on standard input.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const source = fileURLToPath(new URL("../src/site", import.meta.url));
const site = process.argv[2];
const assets = join(site, "assets");
const facts = await json(process.stdin);
const { info } = JSON.parse(
  readFileSync(new URL("../node_modules/pyodide/pyodide-lock.json", import.meta.url)),
);

/** Bundle one entry, and give the name of each file made by its ending. */
async function bundle(entry, given, options) {
  const { metafile } = await build({
    absWorkingDir: source,
    entryPoints: [entry],
    outdir: assets,
    entryNames: "[name]-[hash]",
    define: { BUILD: JSON.stringify(given) },
    loader: { ".svg": "copy" },
    bundle: true,
    minify: true,
    metafile: true,
    target: "es2022",
    ...options,
  });
  const names = Object.keys(metafile.outputs).map((path) => basename(path));
  return Object.fromEntries(names.map((name) => [name.split(".").at(-1), `assets/${name}`]));
}

const worker = await bundle(
  "worker/python.js",
  { archives: facts.archives, bytes: facts.bytes, pyodide: info },
  { format: "esm", external: ["node:*", "ws"] },
);
const page = await bundle("page.js", {
  lessons: facts.lessons,
  notebooks: facts.notebooks,
  worker: worker.js,
  megabytes: Math.round((facts.bytes.first + facts.bytes.rest) / 1e6),
});
const names = { ...page, ...(await bundle("icon.svg", {})) };
const html = readFileSync(join(source, "index.html"), "utf8").replace(
  /\{(js|css|svg)\}/g,
  (_, kind) => names[kind],
);
writeFileSync(join(site, "index.html"), html);

const files = readdirSync(assets).map((name) => `assets/${name}`);
const version = createHash("sha256").update(html).digest("hex").slice(0, 12);
await bundle("worker/offline.js", { files, version }, { outdir: site, entryNames: "pokersol-sw" });
