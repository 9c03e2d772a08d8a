import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { expect, test } from "vitest";
import { APP, CHECKOUT, FORCED_CALL, MODEL_FILE, STRINGIFIED_MATCH, Sandbox, type Files } from "../support/sandbox.js";

/** jscodeshift starts one worker fewer than there are processors. */
const THREE_WORKERS = Sandbox.preloading('import os from "node:os"; os.cpus = () => Array(4).fill({});');

const TO_AND_FROM = ["--to", "claude-opus-5-5", "--from", "claude-sonnet-4-6"];

function jscodeshift(box: Sandbox, transform: string, args: string[], env?: NodeJS.ProcessEnv) {
  const bin = path.join(CHECKOUT, "node_modules/.bin/jscodeshift");
  return box.run(bin, ["-t", path.join(CHECKOUT, "transforms", `${transform}.cjs`), ...args], env);
}

function afterCli(files: Files, args: string[]): Record<string, string> {
  const box = new Sandbox(files);
  expect(box.cli(args).status).toBe(0);
  return box.snapshot();
}

test.each([
  ["migrate", [], []],
  ["migrate", ["--run-in-band", "--keep-model=true"], ["--keep-model"]],
  ["migrate", TO_AND_FROM, TO_AND_FROM],
  ["tool-choice", [], ["--keep-model", "--skip", "strict-tool"]],
  ["strict-tools", [], ["--only", "strict-tool"]],
  ["thinking", [], ["--skip", "forced-tool-choice,strict-tool"]],
  ["review-flags", [], ["--only", "content-index,stringified-input"]],
])("%s %j writes what the command line writes", (transform, flags, cliFlags) => {
  const files = { ...APP, "src/with space.ts": STRINGIFIED_MATCH };
  const box = new Sandbox(files);
  expect(jscodeshift(box, transform, [...flags, ...Object.keys(files)]).stdout).toContain("0 errors");
  expect(box.snapshot()).toEqual(afterCli(files, cliFlags));
  expect(box.snapshot()).not.toEqual(files);
});

test("several workers share one plan and print its findings once", () => {
  const callers = Array.from({ length: 170 }, (_, index) => [`src/call${index}.ts`, FORCED_CALL]);
  const files: Files = {
    ...Object.fromEntries(callers),
    "src/model.ts": MODEL_FILE,
    "src/urgent.ts": STRINGIFIED_MATCH,
  };
  const box = new Sandbox(files);
  const { stdout, stderr } = jscodeshift(box, "migrate", ["src"], THREE_WORKERS);
  expect(stdout).toMatch(/Spawning 3 workers[^]*172 ok/);
  expect(stderr.match(/src\/urgent.ts:\d+:\d+ review stringified-input/g)).toHaveLength(1);
  expect(box.snapshot()).toEqual(afterCli(files, ["src"]));
});

test("--dry writes nothing", () => {
  const box = new Sandbox(APP);
  expect(jscodeshift(box, "migrate", ["--dry", "src"]).stdout).toContain("2 ok");
  expect(box.snapshot()).toEqual(APP);
});

test.each([
  ["its path", APP, ["src/label.ts"]],
  ["a pattern", APP, ["--ignore-pattern", "model.ts", "src"]],
  [
    "the default extensions",
    { "src/label.ts": FORCED_CALL.replace("model.js", "model.mjs"), "src/model.mts": MODEL_FILE },
    ["src"],
  ],
])("plans no edit in a file that jscodeshift leaves out by %s", (_, files, args) => {
  const box = new Sandbox(files);
  expect(jscodeshift(box, "migrate", args).stdout).toContain("0 errors");
  expect(box.snapshot()).toEqual(afterCli(files, ["src/label.ts"]));
});

test.each([
  [["--to", "nope", "src"], 'unknown model "nope"'],
  [["--bedrock-profile=mars", "src"], 'unknown Bedrock profile "mars"'],
  [["--unsafe", "src/model.ts", "src"], "Write --unsafe=true"],
])("%j fails once, without a stack trace", (args, message) => {
  const box = new Sandbox(APP);
  const { status, stdout } = jscodeshift(box, "migrate", ["--fail-on-error", ...args]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining(message) });
  expect(stdout).toContain("1 errors");
  expect(stdout).not.toMatch(/^\s+at /m);
  expect(box.snapshot()).toEqual(APP);
});

test("jscodeshift's test utilities get one file migrated alone", () => {
  const require = createRequire(import.meta.url);
  const { applyTransform } = require("jscodeshift/dist/testUtils");
  const source = `import Anthropic from "@anthropic-ai/sdk";
export const ask = (messages) => new Anthropic().messages.create({ model: "claude-sonnet-5", max_tokens: 99, messages });
`;
  const transform = require(path.join(CHECKOUT, "transforms/migrate.cjs"));
  expect(applyTransform(transform, { silent: true }, { source })).toBe(source.replace("sonnet-5", "sonnet-5-5").trim());
});

test("a file that cannot be written is an error, and no other is changed", () => {
  const box = new Sandbox(APP);
  fs.chmodSync(box.path("src/label.ts"), 0o444);
  const { status, stdout, stderr } = jscodeshift(box, "migrate", ["--fail-on-error", "src"]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining("cannot write src/label.ts") });
  expect(stderr).not.toContain("Migrated");
  expect(box.snapshot()).toEqual(APP);
});

test("package.json, which jscodeshift does not visit, is written as the command line writes it", () => {
  const manifest = JSON.stringify({ dependencies: { "@langchain/anthropic": "0.3.21", "@langchain/core": "0.3.40" } });
  const source = `import { ChatAnthropic } from "@langchain/anthropic";
import { StringOutputParser } from "@langchain/core/output_parsers";
const chain = new ChatAnthropic({ model: "claude-opus-4-6" }).pipe(new StringOutputParser());
export const ask = (prompt) => chain.invoke(prompt);
`;
  const files = { "package.json": manifest, "ask.js": source };
  const box = new Sandbox(files);
  expect(jscodeshift(box, "migrate", ["."], { BABEL_DISABLE_CACHE: "1" }).stdout).toContain("0 errors");
  expect(box.read("package.json")).not.toBe(manifest);
  expect(box.snapshot()).toEqual(afterCli(files, []));
});
