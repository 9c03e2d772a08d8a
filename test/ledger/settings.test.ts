import { expect, test } from "vitest";
import { CLIENT, NEW, OLD, asking, run } from "./run.js";

const APP = {
  "model.js": `export const MODEL = "${OLD}";`,
  "ask.js": `import { MODEL } from "./model.js";\n${asking("MODEL")}`,
};

const SENDER = asking(`"${OLD}"`).replace(CLIENT, 'import { client } from "./client.js";');
const SDK = 'import Anthropic from "@anthropic-ai/sdk";';

function withFetch(change: string): string {
  return `${SDK}
export const client = new Anthropic({
  fetch(url, init) {
    const body = JSON.parse(init.body);
    ${change}
    return fetch(url, { ...init, body: JSON.stringify(body) });
  },
});`;
}

function patched(setting: string): string {
  return `${CLIENT}
const send = client.messages.create.bind(client.messages);
client.messages.create = (body) => Reflect.apply(send, null, [{ ...body, ${setting} }]);`;
}

test.each([
  ["the client's own fetch", withFetch("body.temperature = 0.2;")],
  ["a budget added there", withFetch('body["thinking"] = { type: "enabled", budget_tokens: 2000 };')],
  ["a patched method", patched("top_p: limits.p")],
  ["a choice added there", patched('tool_choice: { type: "any" }')],
])("a setting in %s holds its requests, and no others", async (_name, client) => {
  const { after, result } = await run({
    "client.js": client,
    "ask.js": SENDER,
    "other.js": asking('"claude-opus-4-8"'),
  });
  expect(after["ask.js"]).toContain(OLD);
  expect(after["other.js"]).toContain("claude-opus-5-5");
  const causes = result.findings.filter(({ holds }) => holds?.reason.includes("may be sent with a request"));
  expect(causes).toMatchObject([{ file: "client.js", status: "review" }]);
});

test("an ignore comment frees the request, and --unsafe moves it with a review item", async () => {
  const ignored = withFetch("// tool-migrate-ignore leftover-reference: the proxy drops it\nbody.temperature = 0;");
  expect((await run({ "client.js": ignored, "ask.js": SENDER })).after["ask.js"]).toContain(NEW);
  const files = { "client.js": withFetch("body.temperature = 0;"), "ask.js": SENDER };
  const { after, reviews, laterReviews } = await run(files, { unsafe: true });
  expect(after["ask.js"]).toContain(NEW);
  expect([reviews, laterReviews]).toEqual([["client.js:5"], ["client.js:5"]]);
});

test("a setting beside the id, in a body that is not followed, keeps the id as it is", async () => {
  const later = `import { MODEL } from "./model.js";
export const later = (queue, messages) => queue.add({ model: MODEL, messages, temperature: 0.2 });`;
  expect((await run({ ...APP, "later.js": later })).after["model.js"]).toContain(OLD);
});

test("other providers' settings, schemas, types and data hold nothing", async () => {
  const text = `${CLIENT}
import { MODEL } from "./model.js";
interface Options { temperature: number }
const weather = { temperature: 1 };
const tools = [{ name: "set", input_schema: { type: "object", properties: { temperature: { type: "number" } } } }];
export async function both(openai, index) {
  await openai.chat.completions.create({ model: "gpt-5", messages: [], temperature: 0.2 });
  await index.query({ topK: 5 });
  return client.messages.create({ model: MODEL, max_tokens: 8000, tools, messages: [{ role: "user", content: JSON.stringify(weather) }] });
}`;
  const { after } = await run({ ...APP, "both.ts": text });
  expect(after["model.js"]).toContain(NEW);
});

test.each([
  ["a condition", 'const body = { ...(MODEL.includes("-4-") && { temperature: 0 }) };'],
  [
    "an early return",
    'function tuned() { if (!MODEL.includes("-4-")) return {}; return { temperature: 0 }; }\nconst body = tuned();',
  ],
  ["a later key", "const base = { temperature: 0 };\nconst body = { ...base, temperature: undefined };"],
  ["delete", "const body = { temperature: 0 };\ndelete body.temperature;"],
])("a setting that %s keeps from the new model needs no review", async (_name, setup) => {
  const { reviews } = await run({ "ask.js": `const MODEL = "${NEW}";\n${setup}\n${asking("MODEL", "...body")}` });
  expect(reviews).toEqual([]);
});

test("an `else if` that only set a sampling value goes whole", async () => {
  const code = `${CLIENT}
export function ask(messages, options) {
  const body = { model: "${OLD}", max_tokens: 8000, messages };
  if (options.system) {
    body.system = options.system;
  } else if (options.temperature !== undefined) {
    // Temperature does not go with a system prompt.
    body.temperature = options.temperature;
  }
  return client.messages.create(body);
}
`;
  const { after } = await run({ "ask.js": code });
  expect(after["ask.js"]).toContain("body.system = options.system;\n  }\n  return client");
});

test("a setting goes although its key was deleted from what is spread after it", async () => {
  const code = `${CLIENT}
export function ask(messages) {
  const extra = { temperature: 0.9, metadata: {} };
  delete extra.temperature;
  return client.messages.create({ model: "${OLD}", max_tokens: 8000, messages, temperature: 0.5, ...extra });
}
`;
  const { after } = await run({ "ask.js": code });
  expect(after["ask.js"]).toContain(NEW);
  expect(after["ask.js"]).not.toContain("0.5");
});

test("another member of the object that has the id brings no setting to its request", async () => {
  const { after } = await run({
    "config.js": `export const config = { claude: { model: "${OLD}" }, local: { model: "gemma3", url: process.env.URL } };`,
    "ask.js": `import { config } from "./config.js";\n${asking("config.claude.model")}`,
    "local.js": `import { config } from "./config.js";
export const ask = (messages) =>
  fetch(config.local.url, { body: JSON.stringify({ model: config.local.model, messages, temperature: 0.1 }) });`,
  });
  expect(after["config.js"]).toContain(NEW);
});
