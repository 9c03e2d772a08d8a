import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { APP, CHECKOUT, FORCED_CALL, MODEL_FILE, Sandbox, type Files } from "../support/sandbox.js";
import { PERSON, PERSONAL_TOKEN, PULL_NUMBER, READ_ONLY_TOKEN, startGitHub, WORKFLOW_TOKEN } from "./github-server.js";

interface Action {
  inputs: Record<string, { default: string }>;
  runs: { steps: { name: string; run: string; env: Record<string, string> }[] };
}

const read = (name: string): string => fs.readFileSync(path.join(CHECKOUT, name), "utf8");

/** Runs the action's check step as GitHub runs a `bash` step. Asynchronous, so that a stand-in can answer. */
async function runAction(box: Sandbox, given: Record<string, string> = {}, job: Record<string, string> = {}) {
  const { inputs, runs } = parse(read("action.yml")) as Action;
  const step = runs.steps.find(({ name }) => name === "Check")!;
  const fill = (text: string): string =>
    text
      .replace(/\$\{\{ inputs\.(\S+) \}\}/g, (_, name: string) => given[name] ?? inputs[name]!.default)
      .replace("${{ github.token }}", WORKFLOW_TOKEN);
  const env = {
    ...Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)])),
    PATH: process.env.PATH,
    GITHUB_ACTION_PATH: CHECKOUT,
    GITHUB_STEP_SUMMARY: box.path("summary.md"),
    ...job,
  };
  const child = spawn("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", fill(step.run)], {
    cwd: box.root,
    env,
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: child.exitCode, stdout, stderr };
}

async function pullRequest(files: Files = APP, event: object = { pull_request: { number: PULL_NUMBER } }) {
  const github = await startGitHub();
  const box = new Sandbox(files);
  const job = { ...github.env, GITHUB_EVENT_PATH: new Sandbox({ event: JSON.stringify(event) }).path("event") };
  const push = (inputs: Record<string, string> = {}) => runAction(box, { comment: "true", ...inputs }, job);
  return { github, box, push };
}

test("fails with annotations and a job summary until the code is migrated", async () => {
  const box = new Sandbox(APP).commit();
  expect(await runAction(box)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^::\w+ file=src\/label.ts,line=\d+/m),
  });
  expect(box.read("summary.md")).toContain("claude-sonnet-5-5");
  box.cli([]);
  expect(await runAction(box)).toMatchObject({ status: 0, stdout: "" });
});

test("takes its inputs as text", async () => {
  const odd = "-a b $(echo x) *";
  const box = new Sandbox({
    ...APP,
    "lib/a.ts": "",
    [`${odd}/call.ts`]: FORCED_CALL,
    [`${odd}/model.ts`]: MODEL_FILE,
  }).commit();
  const { status, stdout } = await runAction(box, {
    paths: `lib\n${odd}\n`,
    args: "--keep-model\n--report $(true).json",
    "structured-output": "true",
    "bedrock-profile": "eu",
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining(`file=${odd}/call.ts`) });
  const { options } = JSON.parse(box.read("$(true).json"));
  expect(options).toEqual({ keepModel: true, structuredOutput: true, bedrockProfile: "eu" });
});

test("refuses a switch that is neither true nor false", async () => {
  const run = await runAction(new Sandbox(APP), { comment: "yes" });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("comment must be true or false") });
});

describe("the comment", () => {
  test("is posted once with the diff, and found again among pages of others and an imitation", async () => {
    const { github, box, push } = await pullRequest();
    for (let count = 0; count < 230; count++) github.add(PERSON, "Looks good.");
    expect((await push()).status).toBe(1);
    const own = github.comments.at(-1)!;
    const posted = own.body;
    expect(posted).toContain('+export const MODEL = "claude-sonnet-5-5";');
    github.comments[0]!.body = posted;

    box.cli([]);
    expect((await push()).status).toBe(0);
    expect(github.comments).toHaveLength(231);
    expect(own.body).toContain("Nothing to change");
    expect(github.comments[0]!.body).toBe(posted);
  });

  test("is updated under a person's token too", async () => {
    const { github, push } = await pullRequest();
    await push({ token: PERSONAL_TOKEN });
    await push({ token: PERSONAL_TOKEN, args: "--keep-model" });
    expect(github.comments).toMatchObject([{ user: PERSON, body: expect.stringContaining("Would prepare") }]);
  });

  test("stays within the size limit, and says what it left out", async () => {
    const callers = Array.from({ length: 90 }, (_, index) => [`src/call${index}.ts`, FORCED_CALL]);
    const { github, push } = await pullRequest({ ...APP, ...Object.fromEntries(callers) });
    await push();
    expect(github.comments).toMatchObject([{ body: expect.stringMatching(/size limit: .*file diffs[^]*```diff/) }]);
  });

  test("is not started where there is nothing to say", async () => {
    const { github, push } = await pullRequest({ "a.ts": "" });
    expect(await push()).toMatchObject({ status: 0, stderr: expect.not.stringContaining("no comment") });
    expect(github.comments).toEqual([]);
  });

  test.each([
    ["a fork's token", { token: READ_ONLY_TOKEN }, undefined, "GitHub answered 403"],
    ["a push", {}, { ref: "refs/heads/main" }, "not for a pull request"],
  ])("gives way to the job summary on %s", async (_, inputs, event, reason) => {
    const { github, box, push } = await pullRequest(APP, event);
    expect(await push(inputs)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
    expect(github.comments).toEqual([]);
    expect(box.read("summary.md")).toContain("```diff");
  });
});

test("the manual shows the workflow that actionlint checks", () => {
  expect(read("docs/ci.md")).toContain(read("examples/workflow.yml"));
});
