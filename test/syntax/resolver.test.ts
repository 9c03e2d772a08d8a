/** The resolver must find the file that TypeScript finds, and know its importers. */
import fs from "node:fs";
import { ts } from "ts-morph";
import { expect, test } from "vitest";
import { moduleAt } from "../../src/syntax/modules.js";
import { openProject } from "./project.js";

const SPECIFIERS = [
  ["./a", "./a.js", "./a.ts", "./b.jsx", "./b", "./c.mjs", "./d.cjs", "./plain", "./plain.js", "./ai.service"],
  ["./both", "./both/", "./both/index.js", "./folder", ".", "..", "../src/a", "./typed", "./naïve", "./with-main"],
  ["@/a", "@/folder", "@settings", "@/exact", "~lib/deep/e", "src/a", "#own/e", "#one"],
  ["shared", "shared/models", "shared/parts/f", "./missing", "@/missing", "left-pad"],
].flat();

const FILES = {
  "package.json": JSON.stringify({ workspaces: ["*"] }),
  "tsconfig.base.json": JSON.stringify({
    compilerOptions: { module: "preserve", moduleResolution: "bundler", allowJs: true, jsx: "preserve" },
  }),
  "app/package.json": JSON.stringify({ imports: { "#own/*": "./lib/deep/*.ts", "#one": { default: "./src/a.js" } } }),
  "app/tsconfig.json": `{
    // A comment.
    "extends": "../tsconfig.base.json",
    "compilerOptions": {
      "baseUrl": ".",
      "paths": {
        "@/*": ["missing/*", "src/*"],
        "@/exact": ["../shared/src/list.ts"],
        "@settings": ["../shared/src/parts/f"],
        "~lib/*": ["lib/*"],
      },
    },
  }`,
  "shared/package.json": JSON.stringify({
    name: "shared",
    exports: { ".": "./src/entry.ts", "./models": "./src/list.ts", "./*": "./none/*", "./parts/*": "./src/parts/*.ts" },
  }),
  "app/src/with-main/package.json": JSON.stringify({ main: "start.js" }),
  "app/src/main.ts": SPECIFIERS.map((specifier) => `import "${specifier}";`).join("\n"),
  ...Object.fromEntries(
    [
      ["a.ts", "b.tsx", "c.mts", "d.cts", "plain.js", "ai.service.ts", "both.ts", "both/index.ts", "folder/index.tsx"],
      ["index.ts", "../index.js", "typed.d.ts", "naïve.ts", "with-main/start.js", "../lib/deep/e.ts"],
      ["../../shared/src/entry.ts", "../../shared/src/list.ts", "../../shared/src/parts/f.ts"],
    ]
      .flat()
      .map((name) => [`app/src/${name}`, ""]),
  ),
};

test("every import leads where TypeScript takes it, and back", () => {
  const { project, sandbox } = openProject(FILES);
  fs.mkdirSync(sandbox.path("node_modules"));
  fs.symlinkSync("../shared", sandbox.path("node_modules/shared"));
  const from = sandbox.path("app/src/main.ts");
  const { config } = ts.readConfigFile(sandbox.path("app/tsconfig.json"), (path) => ts.sys.readFile(path));
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, sandbox.path("app"));
  const expected = SPECIFIERS.map(
    (specifier) => ts.resolveModuleName(specifier, from, options, ts.sys).resolvedModule?.resolvedFileName,
  );
  expect(expected.filter((file) => file === undefined)).toHaveLength(3);
  for (const [index, specifier] of SPECIFIERS.entries()) {
    const file = expected[index];
    expect.soft(project.resolver.resolve(specifier, from), specifier).toBe(file);
    const imports = file && project.importers.importsOf(file).map((it) => it.specifier);
    if (imports) expect.soft(imports, specifier).toContain(specifier);
  }
});

test("an import through a symlink leads to the file itself", () => {
  const { project, sandbox } = openProject(
    { "lib/a.js": "", "app/b.js": 'import "./other.js"; import "./lib/a.js";' },
    [
      ["app/other.js", "../lib/a.js"],
      ["app/lib", "../lib"],
    ],
  );
  expect(project.importers.importsOf(sandbox.path("lib/a.js"))).toHaveLength(2);
});

test.each([
  ["./gone.js", "missing"],
  ["@/gone", "missing"],
  ["@lib/a", "missing"],
  ["./data.json", undefined],
  ["./data", undefined],
  ["undeclared", "external"],
  ["declared/a", "external"],
  ["node:fs", "external"],
  ["$env/static/private", "external"],
  ["mapped", "external"],
  ["ours/a.js", "module"],
  ["@web/a", "module"],
  ["./lib/a.js?v=2", "module"],
  ["./dist/job.js", "module"],
  ["./dist/gone.js", "missing"],
])("%s is %s", (specifier, kind) => {
  const { project, sandbox } = openProject({
    "package.json": '{ "dependencies": { "declared": "1" } }',
    "deno.json": '{ "imports": { "mapped": "npm:other@1", "ours/": "./lib/" } }',
    "lib/a.js": "",
    "src/job.ts": "",
    "tsconfig.json": '{ "references": [{ "path": "./tsconfig.web.json" }] }',
    "tsconfig.web.json": '{ "compilerOptions": { "paths": { "@web/*": ["./lib/*"] } } }',
    "data.json": "{}",
    "main.js": `import "${specifier}";`,
  });
  const [literal] = project.source(sandbox.path("main.js"))?.strings ?? [];
  expect(moduleAt(literal!)?.kind).toBe(kind);
});

test.each([
  [{}, "module"],
  [{ "provider/package.json": '{ "name": "@ai-sdk/provider" }' }, "external"],
])("a workspace package called ai, beside %j, is %s", (others, kind) => {
  const files = {
    "package.json": "{}",
    "ai/package.json": '{ "name": "ai" }',
    "ai/index.js": "",
    "a.js": 'import "ai";',
  };
  const { project, sandbox } = openProject({ ...files, ...others });
  expect(moduleAt(project.source(sandbox.path("a.js"))!.strings[0]!)?.kind).toBe(kind);
});

test("an import of a sibling package's build output leads to its source", () => {
  const { project, sandbox } = openProject({
    "lib/package.json": '{ "name": "@own/lib" }',
    "lib/src/a.ts": "",
    "app/b.ts": 'import "@own/lib/dist/a.js";',
  });
  expect(project.resolver.resolve("@own/lib/dist/a.js", sandbox.path("app/b.ts"))).toBe(sandbox.path("lib/src/a.ts"));
});
