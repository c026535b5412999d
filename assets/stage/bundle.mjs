// Bundles the scripts and styles into the folder given. Names are hashed afterwards, in Python.
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { build } from "esbuild";
import subsetFont from "subset-font";

const [out, wasmBytes] = process.argv.slice(2);
const pyodide = "node_modules/pyodide";
const shared = {
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "error",
  charset: "utf8",
  alias: { "d3-interpolate": "./stage/interpolate-numbers.mjs" },
  define: {
    PYODIDE_WASM_BYTES: wasmBytes,
    PYODIDE_BUILD: JSON.stringify(JSON.parse(readFileSync(`${pyodide}/pyodide-lock.json`)).info),
  },
};

const scriptsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `${folder}/${name}`);

// KaTeX lists each font in three formats, and every browser that runs Pyodide reads the first.
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules.*\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(
        /,\s*url\([^)]*\.(woff|ttf)["']?\)\s*format\([^)]*\)/g,
        "",
      ),
      loader: "css",
    }));
  },
};

// The fonts of every first screen ride in the style sheet: arriving later, they would rewrap it.
const FIRST_SCREEN = /(serif-4-latin-[46]00-.*|sans-3-latin-wght-normal)\.woff2$/;
// They keep every character, and lose the glyphs of features that no style turns on.
const CHARACTERS = String.fromCharCode(...Array(0x10000).keys());
const keepFeatures = ["ccmp", "kern", "liga", "locl", "mark", "mkmk", "rvrn", "tnum"];
const inlineFonts = {
  name: "inline-fonts",
  setup(bundler) {
    bundler.onLoad({ filter: FIRST_SCREEN }, async ({ path }) => ({
      contents: await subsetFont(await readFile(path), CHARACTERS, { keepFeatures }),
      loader: "dataurl",
    }));
  },
};

// Pyodide reaches for these only under Node.
const withPyodide = { supported: { "import-meta": false }, external: ["node:*", "ws"] };

const jobs = [
  { entryPoints: scriptsIn("src/entries"), outdir: `${out}/assets` },
  { entryPoints: scriptsIn("src/stemmers"), outdir: `${out}/stemmers` },
  { entryPoints: ["src/service-worker/service-worker.ts"], outdir: out },
  { entryPoints: ["src/sim/head-start.ts"], outdir: out, globalName: "headStart" },
  { entryPoints: ["src/preview/reload.ts"], outdir: out },
  { entryPoints: ["src/course/by-eye.ts", "src/course/course.css"], outdir: out },
  { entryPoints: ["src/pdf/pdf.ts", "src/pdf/pdf.css"], outdir: out, globalName: "pdf" },
  {
    entryPoints: scriptsIn("src/engine"),
    outdir: `${out}/engine`,
    globalName: "engine",
    // The engine is no browser, so it must not get a package's build for browsers.
    platform: "neutral",
    format: "iife",
    mainFields: ["module", "main"],
    ...withPyodide,
  },
  {
    entryPoints: ["src/python/worker/worker.ts"],
    outdir: `${out}/runtime`,
    // With no function around it, the browser parses this megabyte once less. It is still a script.
    format: "esm",
    ...withPyodide,
  },
  {
    entryPoints: ["css/site.css"],
    outdir: `${out}/assets`,
    target: ["chrome111", "firefox115", "safari16.4"],
    loader: { ".woff2": "file", ".svg": "dataurl" },
    assetNames: "fonts/[name].[hash]",
    plugins: [woff2Only, inlineFonts],
  },
];

await Promise.all(jobs.map((job) => build({ ...shared, ...job }))).catch(() => process.exit(1));

// The builder draws the icon and the social card in the book's own type.
for (const weight of [400, 600]) {
  const serif = `@fontsource/source-serif-4/files/source-serif-4-latin-${weight}-normal.woff2`;
  copyFileSync(`node_modules/${serif}`, `${out}/serif-${weight}.woff2`);
}
