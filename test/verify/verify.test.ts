import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import type { RequestRecord } from "../../src/model/result.js";
import { verifyRequests } from "../../src/rollout/verify/verify.js";
import { type ApiServer, listen, startApiServer } from "../support/api-server.js";

let api: ApiServer;
beforeEach(async () => {
  api = await startApiServer();
  for (const [name, value] of Object.entries({ ...api.env, ANTHROPIC_AUTH_TOKEN: undefined })) vi.stubEnv(name, value);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await api.close();
});

const model = "claude-sonnet-5-5";
const tools = [{ name: "lookup", input_schema: { type: "object" } }];

async function verify(...changes: Partial<RequestRecord>[]): Promise<{ code: number; text: string }> {
  const requests = changes.map((change, index): RequestRecord => ({
    file: "src/app.ts",
    line: index + 1,
    column: 3,
    transport: "messages.create",
    platform: "anthropic",
    state: "migrated",
    from: "claude-sonnet-4-6",
    to: model,
    retired: false,
    forced: true,
    causes: [],
    settings: { model, tools },
    ...change,
  }));
  let text = "";
  const code = await verifyRequests(
    { requests, skipped: [] },
    { color: false, columns: 500, write: (part) => (text += part) },
  );
  return { code, text };
}

test("sends equal settings once, with a placeholder, and names what the endpoint does not take", async () => {
  const { code, text } = await verify({}, { settings: { tools, model, max_tokens: 9, stream: true } });
  expect(code).toBe(0);
  expect(api.requests.map(({ path, body }) => [path, body])).toEqual([
    ["/v1/messages/count_tokens", { model, tools, messages: [{ role: "user", content: "Hello." }] }],
  ]);
  expect(text).toContain(`Sending 1 distinct request to the token-counting endpoint at ${api.url}`);
  expect(text).toContain("cannot check: max_tokens, stream;");
  expect(text).toContain("2 accepted, 0 rejected, 0 not checked");
  expect(text).not.toContain(api.env.ANTHROPIC_API_KEY);
});

test("shows a 400 at each line that would meet it, and an unknown model likewise", async () => {
  const settings = { model, tools, tool_choice: { type: "any" } };
  const { code, text } = await verify(
    { settings },
    { settings: { model: "claude-nope" } },
    { settings, state: "held" },
  );
  expect(code).toBe(1);
  expect(text).toContain(
    `src/app.ts:1:3 rejected (${model}, migrated)\nsrc/app.ts:3:3 rejected (${model}, held)\n  400 tool_choice: type`,
  );
  expect(text).toContain("src/app.ts:2:3 rejected (claude-nope, migrated)\n  404 model: claude-nope");
});

test("sends betas as the header", async () => {
  await verify({ settings: { model, betas: ["some-beta"] } });
  expect(api.requests[0]?.headers["anthropic-beta"]).toContain("some-beta");
  expect(api.requests[0]?.body).not.toHaveProperty("betas");
});

test("names what it cannot check, and needs no key when that is everything", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", undefined);
  const { code, text } = await verify(
    { platform: "bedrock" },
    { settings: undefined, file: "\x1b[2J.ts" },
    { settings: { model, tools: [{ type: "web_search_20250305", name: "web_search" }] } },
    { state: "ignored" },
  );
  expect([code, api.requests]).toEqual([0, []]);
  expect(text).toMatch(/Bedrock.*\n {2}src\/app.ts:1:3[^]*run time.*\n {2}\\x1b\[2J.ts:2:3[^]*server tools[^]*ignore/);
  expect(text).toContain("0 accepted, 0 rejected, 4 not checked. Nothing was sent.");
});

test("sends nothing without a key", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "");
  await expect(verify({})).rejects.toThrow("ANTHROPIC_API_KEY");
  expect(api.requests).toEqual([]);
});

test("tries again after a rate limit", async () => {
  api.script.push({ status: 429, type: "rate_limit_error", message: "Slow down", headers: { "retry-after-ms": "20" } });
  expect(await verify({})).toEqual({ code: 0, text: expect.stringContaining("Got a 429. Trying again in 1 s.") });
  expect(api.requests).toHaveLength(2);
});

test.each([
  [401, "invalid x-api-key"],
  [404, "Not found"],
  [400, "Your credit balance is too low"],
])("a %i that is not about the request stops the run", async (status, message) => {
  api.script.push({ status, type: "error", message });
  await expect(verify({}, { settings: { model } })).rejects.toThrow(message);
  expect(api.requests).toHaveLength(1);
});

test("does not sit out a long wait", async () => {
  api.script.push({ status: 429, type: "rate_limit_error", message: "Slow down", headers: { "retry-after": "3600" } });
  await expect(verify({})).rejects.toThrow("a wait of 3600 s");
});

test("a 400 that a bare request gets too is not blamed on the settings, and does not show the key", async () => {
  const closed = { status: 400, type: "error", message: `Closed: ${api.env.ANTHROPIC_API_KEY}` };
  api.script.push(closed, closed);
  await expect(verify({})).rejects.toThrow(/no verdict: 400 .*Closed: \*\*\*/);
  expect(api.requests[1]?.body).not.toHaveProperty("tools");
});

test.each([
  [200, { "content-type": "text/html" }, "<h1>Sign in</h1>"],
  [200, { "content-type": "application/json" }, '{"type":"error"}'],
  [302, { location: "/sign-in" }, ""],
])("a %i with %j and no token count is no acceptance", async (status, headers, body) => {
  const answer = vi.fn<Parameters<typeof listen>[0]>((_, response) => response.writeHead(status, headers).end(body));
  const gateway = await listen(answer);
  onTestFinished(() => gateway.close());
  vi.stubEnv("ANTHROPIC_BASE_URL", gateway.url);
  await expect(verify({})).rejects.toThrow("gave no verdict");
  expect(answer).toHaveBeenCalledTimes(1);
});

test("says that a framework's request is not checked", async () => {
  const { text } = await verify({ transport: "generateText", settings: undefined });
  expect(text).toContain("Not checked (sent through generateText, which builds the body at run time):");
});

test("names skipped files", async () => {
  let text = "";
  const skipped = [{ file: "src/big.ts", reason: "larger than 4 MB" }];
  await verifyRequests({ requests: [], skipped }, { color: false, write: (part) => (text += part) });
  expect(text).toMatch(/src\/big.ts: larger than 4 MB[^]*1 file skipped/);
});
