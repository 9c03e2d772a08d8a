import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { afterAll, expect, onTestFinished, test } from "vitest";
import type { Outcome } from "../../src/rollout/observe/index.js";
import { events, reply, serverSentEvent } from "../support/api-replies.js";
import { listen, startApiServer } from "../support/api-server.js";
import { type Finished, runNode } from "../support/node-process.js";
import { Sandbox } from "../support/sandbox.js";

const api = await startApiServer();
afterAll(() => api.close());

const body = {
  model: "claude-sonnet-5-5",
  max_tokens: 100,
  tools: [{ name: "lookup", input_schema: { type: "object" } }],
  messages: [{ role: "user", content: "Call lookup." }],
};
const PRELUDE = `const body = ${JSON.stringify(body)}; const url = process.env.ANTHROPIC_BASE_URL + "/v1/messages";`;
const FETCH = `console.log((await (await fetch(url, { method: "POST", body: JSON.stringify(body) })).json()).stop_reason);`;

/** A program that posts through node:http in two writes, and hands the response to `onResponse`. */
function httpProgram(onResponse: string, extra: object = {}): string {
  return `import { request } from "node:http";
    const json = JSON.stringify({ ...body, ...${JSON.stringify(extra)} });
    const sent = request(url, { method: "POST" }, ${onResponse});
    sent.write(json.slice(0, 9));
    sent.end(Buffer.from(json.slice(9)));`;
}

function run(program: string, env: Record<string, string>): Promise<Finished> {
  const args = ["--import", "tool-migrate/register", "--input-type=module", "--eval", PRELUDE + program];
  return runNode(args, { ...api.env, ...env });
}

async function logged(program: string, url = api.url): Promise<Finished & { lines: Outcome[] }> {
  const log = new Sandbox({}).path("outcomes.jsonl");
  const finished = await run(program, { TOOL_MIGRATE_LOG: log, ANTHROPIC_BASE_URL: url });
  const lines = readFileSync(log, "utf8").split("\n").slice(0, -1);
  return { ...finished, lines: lines.map((line) => JSON.parse(line) as Outcome) };
}

async function serving(listener: Parameters<typeof listen>[0]): Promise<string> {
  const server = await listen(listener);
  onTestFinished(() => server.close());
  return server.url;
}

const opening = serverSentEvent(events(reply(body, "answer"), body.model)[0]!);

test("observes an unchanged SDK program that exits at once", async () => {
  const result = await logged(`import Anthropic from "@anthropic-ai/sdk";
    const client = new Anthropic();
    await Promise.all(Array.from({ length: 20 }, () => client.messages.create(body)));
    for await (const event of await client.messages.create({ ...body, stream: true })) {
      if (event.type === "message_stop") process.exit(7);
    }`);
  expect(result).toMatchObject({ code: 7, stdout: "", stderr: "" });
  expect(result.lines.map(({ outcome }) => outcome)).toEqual(Array(21).fill("called"));
});

test("a request in flight at a crash is logged as aborted", async () => {
  const url = await serving((_, response) => response.write(opening));
  const { code, lines } = await logged(
    `await fetch(url, { method: "POST", body: JSON.stringify(body) }); throw new Error("crash");`,
    url,
  );
  expect([code, lines]).toMatchObject([1, [{ outcome: "aborted" }]]);
});

test.each([false, true])("observes node:http, and loses no data for a late reader (stream: %s)", async (stream) => {
  const program = httpProgram("(response) => setTimeout(() => response.pipe(process.stdout), 30)", { stream });
  const { stdout, lines } = await logged(program);
  const message = reply(body, "answer");
  expect(stdout).toBe(stream ? events(message, body.model).map(serverSentEvent).join("") : JSON.stringify(message));
  expect(lines).toMatchObject([{ outcome: "called", stream }]);
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("reads a node:http response in %s", async (encoding, compress) => {
  const bytes = compress(JSON.stringify(reply(body, "refuse")));
  const url = await serving((_, response) => response.writeHead(200, { "content-encoding": encoding }).end(bytes));
  const { stdout, lines } = await logged(httpProgram("(r) => r.setEncoding('hex').pipe(process.stdout)"), url);
  expect(stdout).toBe(bytes.toString("hex"));
  expect(lines).toMatchObject([{ outcome: "refused" }]);
});

test("tells a node:http program that hangs up from a server that does", async () => {
  const stalls = await serving((_, response) => response.write(opening));
  const drops = await serving((_, response) => response.write(opening, () => response.destroy()));
  const hangsUp = await logged(httpProgram("() => sent.destroy()", { stream: true }), stalls);
  const reads = await logged(httpProgram("(response) => response.resume()", { stream: true }), drops);
  expect([...hangsUp.lines, ...reads.lines]).toMatchObject([{ outcome: "aborted" }, { outcome: "connection_error" }]);
});

test("an unhandled node:http error still ends the program", async () => {
  const { code, stderr, lines } = await logged(
    httpProgram("() => {}"),
    await serving(({ socket }) => socket.destroy()),
  );
  expect([code, lines]).toMatchObject([1, [{ outcome: "connection_error", status: null }]]);
  expect(stderr).toContain("ECONNRESET");
});

test.each([
  ["cannot be written", "missing/outcomes.jsonl", /^tool-migrate: outcomes are not being logged: .*\n$/],
  ["is not named", "", /^tool-migrate: set TOOL_MIGRATE_LOG .*\n$/],
])("a log that %s costs one line on stderr and nothing else", async (_, name, warning) => {
  const result = await run(FETCH + FETCH, { TOOL_MIGRATE_LOG: name && new Sandbox({}).path(name) });
  expect(result).toEqual({ code: 0, stdout: "tool_use\ntool_use\n", stderr: expect.stringMatching(warning) });
});
