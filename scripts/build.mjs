// Bundles src/ and its libraries into dist/. With --release it also writes type declarations and removes stale files.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { build } from "esbuild";
import { licenceNotices } from "./licence-notices.mjs";
import { shakenCompiler } from "./shake-compiler.mjs";

process.chdir(path.join(import.meta.dirname, ".."));
const isRelease = process.argv.includes("--release");

const common = {
  bundle: true,
  format: "esm",
  target: "node20",
  outdir: "dist",
  write: false,
  metafile: true,
  legalComments: "none",
  logLevel: "warning",
};

const forNode = {
  ...common,
  platform: "node",
  minifyWhitespace: true,
  minifySyntax: true,
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
};

/** Each entry is one file, as shared chunks would slow the start. What the command line imports lazily become entries. */
async function bundleForNode() {
  const entryPoints = { index: "src/hosts/api.ts", planner: "src/hosts/jscodeshift/planner.ts" };
  const commandsApart = {
    name: "commands-apart",
    setup(plugin) {
      plugin.onResolve({ filter: /^\./ }, ({ kind, path: imported, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const stem = path.join(resolveDir, imported).replace(/\.js$/, "");
        const name = `commands/${path.relative("src", stem).replaceAll(path.sep, "-")}`;
        entryPoints[name] = `${stem}.ts`;
        return { path: `./${name}.js`, external: true };
      });
    },
  };
  const cli = await build({ ...forNode, entryPoints: { cli: "src/hosts/cli/main.ts" }, plugins: [commandsApart] });
  return [await build({ ...forNode, entryPoints, plugins: [analysisApart] }), cli];
}

/** Answers an import of the analysis with its bundle, which `src/files/bundles.ts` can load already compiled. */
const analysisApart = {
  name: "analysis-apart",
  setup(plugin) {
    plugin.onLoad({ filter: /[\\/]plan[\\/]analysis\.ts$/ }, () => ({
      contents: `import { loadBundle } from "../files/bundles.js";
        export const { plan, RULE_DOCS } = loadBundle("#libraries/analysis");`,
    }));
  },
};

const asLibrary = {
  ...common,
  platform: "node",
  format: "cjs",
  mainFields: ["module", "main"],
  outExtension: { ".js": ".cjs" },
};

function bundleAnalysis() {
  return build({
    ...asLibrary,
    entryPoints: { "libraries/analysis": "src/plan/analysis.ts" },
    // Names stay, so that a stack trace or a profile can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    banner: { js: '"use strict";' },
    define: { "import.meta.url": "__filename" },
    plugins: [shakenCompiler],
  });
}

/** What `src/files/libraries.ts` loads on demand. CommonJS, since the analysis cannot wait for an `import()`. */
function bundleLibraries() {
  const names = fs.readFileSync("src/files/libraries.ts", "utf8").match(/(?<="#libraries\/)[^"]+/g);
  const entryPoints = Object.fromEntries(names.map((name) => [`libraries/${name}`, name]));
  return build({ ...asLibrary, entryPoints, minify: true });
}

function bundle() {
  return Promise.all([
    bundleForNode(),
    bundleAnalysis(),
    bundleLibraries(),
    build({
      ...common,
      entryPoints: { transform: "src/hosts/jscodeshift/transform.ts" },
      platform: "node",
      format: "cjs",
      outExtension: { ".js": ".cjs" },
    }),
    // These load inside users' programs, so each is one readable file, and the observer cannot import from Node.
    build({ ...common, entryPoints: { observe: "src/rollout/observe/index.ts" }, platform: "neutral" }),
    build({ ...common, entryPoints: { register: "src/rollout/observe/register.ts" }, platform: "node" }),
  ]);
}

/** The declarations of the public entries, and those that they import. */
function declarations() {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "tool-migrate-types-"));
  try {
    const flags = ["--declaration", "--emitDeclarationOnly", "--noCheck", "--outDir", directory];
    // An internal module may have a type that cannot be declared. A public one that does is missing below, which throws.
    spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "ignore" });
    const names = new Set(["hosts/api.d.ts", "rollout/observe/index.d.ts", "rollout/observe/register.d.ts"]);
    const files = [];
    for (const name of names) {
      const text = fs.readFileSync(path.join(directory, name), "utf8");
      for (const [, imported] of text.matchAll(/"(\.[^"]*)\.js"/g))
        names.add(path.posix.join(name, "..", `${imported}.d.ts`));
      files.push({ path: path.resolve("dist/types", name), text });
    }
    return files;
  } finally {
    fs.rmSync(directory, { recursive: true });
  }
}

function writeAtomically({ path: file, text }) {
  const temporary = `${file}.${process.pid}`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(temporary, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  fs.renameSync(temporary, file);
}

// esbuild has already printed its errors.
const results = (await bundle().catch(() => process.exit(1))).flat();
const outputs = [
  ...results.flatMap((result) => result.outputFiles),
  {
    path: path.resolve("dist/THIRD-PARTY-NOTICES.txt"),
    text: licenceNotices(results.map((result) => result.metafile)),
  },
  ...(isRelease ? declarations() : []),
];
if (isRelease) fs.rmSync("dist", { recursive: true, force: true });
outputs.forEach(writeAtomically);
// What runs have kept of an earlier analysis would never be read again.
for (const name of fs.readdirSync("dist/libraries"))
  if (/^analysis\..*\.cache$/.test(name)) fs.rmSync(path.join("dist/libraries", name), { force: true });
