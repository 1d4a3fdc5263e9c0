// Bundles the two files in src/entries into the package's static folder.
// With --check it writes nothing, and fails if what is committed is not what the sources give.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

// Script and style travel whole with every instance of a widget, and with every exported page.
const BUDGETS = { widgets: 100_000, pages: 80_000 };

const here = fileURLToPath(new URL(".", import.meta.url));
const check = process.argv.includes("--check");

const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: Object.keys(BUDGETS).map((name) => `src/entries/${name}.js`),
  outdir: "../pokersol_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  write: false,
});

const problems = [];
const sizes = new Map();
for (const { path, text, contents } of outputFiles) {
  const { name } = parse(path);
  sizes.set(name, (sizes.get(name) ?? 0) + contents.length);
  if (!check) writeFileSync(path, contents);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    problems.push(`${basename(path)} is stale: run "make bundle" and commit the result.`);
  }
}
for (const [name, size] of sizes) {
  console.log(`${name}: ${(size / 1000).toFixed(1)} kB`);
  const budget = BUDGETS[name];
  if (size > budget) problems.push(`${name} is over the budget of ${budget / 1000} kB.`);
}
for (const problem of problems) console.error(problem);
process.exitCode = problems.length ? 1 : 0;
