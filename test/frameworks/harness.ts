/** Runs a program through real packages against the stand-in API: before a migration, and after it. */
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, onTestFinished } from "vitest";
import { migrate, type Options, type Result } from "../../src/hosts/api.js";
import type { Body } from "../support/api-rules.js";
import { startApiServer, type Step } from "../support/api-server.js";
import { runNode } from "../support/node-process.js";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";

/** Each folder here is a set of packages with a lockfile of its own, so that the root's install stays light. */
const SETS = path.join(import.meta.dirname, "packages");
export const INSTALL_TIMEOUT = 600_000;

/** Installs the sets that are missing, or whose lockfile has changed. Only one test file may install a given set. */
export async function install(...sets: string[]): Promise<void> {
  for (const set of sets) {
    const cwd = path.join(SETS, set);
    const lock = fs.readFileSync(path.join(cwd, "package-lock.json"), "utf8");
    const stamp = path.join(cwd, "node_modules/.installed-lock");
    if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === lock) continue;
    await promisify(execFile)("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd });
    fs.writeFileSync(stamp, lock);
  }
}

/** Anthropic's host leads to the stand-in. OpenAI's is answered here, and any other is refused. */
const RUNNER = `
globalThis.AI_SDK_LOG_WARNINGS = false;
const send = globalThis.fetch;
const others = [];
globalThis.fetch = async (input, init) => {
  const request = new Request(input, init);
  const { host, pathname } = new URL(request.url);
  const body = await request.text();
  if (host === "api.anthropic.com") return send(process.env.STAND_IN + pathname, { method: "POST", headers: request.headers, body });
  if (!pathname.endsWith("/chat/completions")) throw new Error("Unexpected request to " + host);
  others.push(JSON.parse(body));
  return Response.json({ choices: [{ index: 0, message: { role: "assistant", content: "Other" }, finish_reason: "stop" }] });
};
const { run } = await import("./main.mjs");
const outcome = await Promise.resolve().then(run).then((value) => ({ value }), (error) => ({ error: String(error) }));
process.stdout.write("\\n" + JSON.stringify({ ...outcome, others }), () => process.exit(0));
`;

const COMPILER_OPTIONS = {
  strict: true,
  noEmit: true,
  noUnusedLocals: true,
  skipLibCheck: true,
  target: "es2023",
  module: "preserve",
  types: [],
};

export interface Run {
  /** What the `run` that `src/main.ts` exports returned, or threw. */
  value?: unknown;
  error?: string;
  /** The bodies that Claude was sent, and those that another provider was. */
  requests: Body[];
  others: unknown[];
  rejections: string[];
}

export class Program {
  readonly sandbox: Sandbox;

  constructor(set: string, files: Record<string, string>) {
    const manifest = fs.readFileSync(path.join(SETS, set, "package.json"), "utf8");
    const tsconfig = JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: ["src"] });
    this.sandbox = new Sandbox({
      ...files,
      "package.json": manifest,
      "tsconfig.json": tsconfig,
      ".gitignore": "out\n",
    });
    this.use(set);
  }

  /** Puts another set in the place of `node_modules`, as an install after a raise does. */
  use(set: string): void {
    fs.rmSync(this.sandbox.path("node_modules"), { force: true });
    fs.symlinkSync(path.join(SETS, set, "node_modules"), this.sandbox.path("node_modules"), "junction");
  }

  /** Writes the changes, and expects a second run to have none. By default `package.json` may not be written. */
  async migrate(options: Options = {}): Promise<Result> {
    const all = { paths: ["src"], ...options, cwd: this.sandbox.root };
    const result = await migrate(all);
    this.sandbox.write(Object.fromEntries(result.changes.map(({ file, after }) => [file, after])));
    expect((await migrate(all)).changes.map(({ after }) => after)).toEqual([]);
    return result;
  }

  typeErrors(): string {
    return this.sandbox.run(path.join(CHECKOUT, "node_modules/.bin/tsc"), ["--pretty", "false"]).stdout;
  }

  /** `script` says what the stand-in does with each request; after it, it answers. */
  async run(...script: Step[]): Promise<Run> {
    const api = await startApiServer();
    onTestFinished(() => api.close());
    api.script.push(...script);
    const { sandbox } = this;
    const files = { entryPoints: [sandbox.path("src/main.ts")], outfile: sandbox.path("out/main.mjs") };
    await build({ ...files, bundle: true, packages: "external", format: "esm", platform: "node" });
    sandbox.write({ "out/run.mjs": RUNNER });
    const env = { STAND_IN: api.url, ANTHROPIC_API_KEY: "stand-in", OPENAI_API_KEY: "stand-in" };
    const { stdout, stderr } = await runNode(["out/run.mjs"], env, sandbox.root);
    if (!stdout.includes('"others":')) throw new Error(`The program did not finish: ${stderr}`);
    const outcome = JSON.parse(stdout.slice(stdout.lastIndexOf("\n"))) as Pick<Run, "value" | "error" | "others">;
    return { ...outcome, requests: api.requests.map(({ body }) => body), rejections: api.rejections };
  }
}

export interface Migration extends Options {
  /** The set that the raised ranges lead to. With it, `package.json` may be written. */
  raisedTo?: string;
}

/** Expects the promise to hold: every request is on 5.5 and accepted, and the program type-checks and returns the same. */
export async function expectMigrated(
  set: string,
  files: Record<string, string>,
  { raisedTo, ...options }: Migration = {},
): Promise<Run & { program: Program; result: Result }> {
  const program = new Program(set, files);
  const before = await program.run();
  expect(before.error).toBeUndefined();
  const result = await program.migrate({ paths: [raisedTo ? "." : "src"], ...options });
  if (raisedTo) {
    const versionsIn = (manifest: string): unknown => JSON.parse(fs.readFileSync(manifest, "utf8"));
    expect(versionsIn(program.sandbox.path("package.json"))).toEqual(
      versionsIn(path.join(SETS, raisedTo, "package.json")),
    );
    program.use(raisedTo);
  }
  expect(result.findings.filter(({ status }) => status === "review")).toEqual([]);
  expect(program.typeErrors()).toBe("");
  const after = await program.run();
  expect(after.rejections).toEqual([]);
  expect([after.error, after.value, after.others]).toEqual([undefined, before.value, before.others]);
  expect(after.requests.map(({ model }) => model)).toEqual(before.requests.map(() => expect.stringMatching(/-5-5$/)));
  return { ...after, program, result };
}
