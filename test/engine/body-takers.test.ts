/** Code that takes a request's body, or its limit, before it is sent. */
import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";
import { schema } from "some-schemas";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hi." }];
`;

function through(code: string, sent = "body"): string {
  return `${HEAD}function send(body, left) {
  ${code}
  return client.messages.create(${sent});
}
export const ask = (left) => send({ model: "claude-opus-4-6", max_tokens: 300, messages }, left);`;
}

const post = (url: string) => `fetch("${url}", { method: "POST", body: JSON.stringify(body) });`;
const cappedAt = (tokens: number) => `{ ...body, max_tokens: Math.min(left, ${tokens}) }`;

test.each([
  ["another provider", through(post("https://api.openai.com/v1/chat/completions")), "is not followed"],
  ["a quota", through('if (body.max_tokens > left) throw new Error("Over quota.");'), "may then refuse"],
  ["a schema", through("schema.parse(body);"), "against a schema"],
  ["a low cap", through("", cappedAt(350)), "may leave no room"],
])("holds for %s", async (_, code, reason) => {
  const { findings } = await migrateTexts({ "main.js": code });
  expect(findings.flatMap(({ holds }) => holds?.reason ?? [])).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ["a check that any limit passes", through('if (body.max_tokens < 1) throw new Error("No limit.");')],
  ["a check that the new limit passes", through('if (body.max_tokens > 64000) throw new Error("Too long.");')],
  ["a log", through("console.log(JSON.stringify(body));")],
  ["a cap with room", through("", cappedAt(4350))],
])("moves past %s", async (_, code) => {
  expect((await migrateTexts({ "main.js": code })).after["main.js"]).toContain("claude-opus-5-5");
});

test("--unsafe raises a limit that is checked", async () => {
  const code = through('if (body.max_tokens > left) throw new Error("Over quota.");');
  expect((await migrateTexts({ "main.js": code }, { unsafe: true })).after["main.js"]).toContain("max_tokens: 4000");
});

test("turns that share a history are one conversation, however it gets into the body", async () => {
  const { after } = await migrateTexts({
    "main.js": `${HEAD}class Filler {
  constructor(body) { this.body = body; }
  put(turns) { this.body.messages = turns; }
}
async function step(history, name) {
  const body = { model: "claude-opus-4-8", max_tokens: 900, tools: [{ name: "a" }, { name: "b" }], tool_choice: { type: "tool", name } };
  new Filler(body).put(history.map((turn) => ({ ...turn })));
  history.push({ role: "assistant", content: (await client.messages.create(body)).content }, ...messages);
}
const history = [...messages];
await step(history, "a");
await step(history, "b");`,
  });
  expect(after["main.js"]).not.toContain("system:");
});

test("a body that `Object.assign` makes is the request's own", async () => {
  const { after } = await migrateTexts({
    "main.js": `const send = (body) =>
  fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify(Object.assign({ metadata: {} }, body)) });
await send({ model: "claude-sonnet-4-6", max_tokens: 900, messages: [] });`,
  });
  expect(after["main.js"]).toContain("claude-sonnet-5-5");
});
