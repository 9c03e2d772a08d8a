import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { APP, CHECKOUT, Sandbox, type Files } from "../support/sandbox.js";

/** Reports on stderr each file that holds the compiler's parser, as it is read to be run. */
const WATCH_COMPILER = Sandbox.preloading(`
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const watch = (name, content) => {
    if (/\\.c?js$/.test(String(name)) && content.includes("function createScanner(")) fs.writeSync(2, "compiler loaded");
    return content;
  };
  const [readSync, read] = [fs.readFileSync, fs.promises.readFile];
  fs.readFileSync = (name, ...rest) => watch(name, readSync(name, ...rest));
  fs.promises.readFile = async (name, ...rest) => watch(name, await read(name, ...rest));
  syncBuiltinESMExports();`);

test.each<[string, Files, string[], boolean]>([
  ["--help", APP, ["--help"], false],
  ["a tree with no Claude code", { "a.ts": "export const a = 1;\n" }, [], false],
  ["a tree with Claude code", APP, [], true],
])("%s: the compiler is loaded only if needed", (_, files, args, isLoaded) => {
  expect(new Sandbox(files).cli(args, WATCH_COMPILER)).toMatchObject({
    status: 0,
    stderr: isLoaded ? "compiler loaded" : "",
  });
});

test.each(["commander", "diff", "ignore", "@anthropic-ai/sdk", "TypeScript"])("ships the licence of %s", (name) => {
  expect(fs.readFileSync(path.join(CHECKOUT, "dist/THIRD-PARTY-NOTICES.txt"), "utf8")).toMatch(
    new RegExp(`^${name} \\S*\\s?\\(`, "m"),
  );
});

test("compiled code is kept beside its bundle, and a cut-off copy of it changes no result", () => {
  const install = new Sandbox({ "package.json": fs.readFileSync(path.join(CHECKOUT, "package.json"), "utf8") });
  fs.cpSync(path.join(CHECKOUT, "dist"), install.path("dist"), {
    recursive: true,
    filter: (it) => !it.includes(".cache"),
  });
  const app = new Sandbox(APP);
  const patch = () =>
    spawnSync(process.execPath, [install.path("dist/cli.js"), "--dry-run"], { cwd: app.path("."), encoding: "utf8" })
      .stdout;

  const first = patch();
  const [name] = fs.readdirSync(install.path("dist/libraries")).filter((it) => /^analysis.*\.cache$/.test(it));
  const cache = install.path(`dist/libraries/${name}`);
  const { mtimeMs } = fs.statSync(cache);
  expect(first).toContain("claude-sonnet-5-5");
  expect(patch()).toBe(first);
  expect(fs.statSync(cache).mtimeMs).toBe(mtimeMs);

  fs.truncateSync(cache, 1000);
  expect(patch()).toBe(first);
  expect(fs.statSync(cache).size).toBeGreaterThan(1000);
});
