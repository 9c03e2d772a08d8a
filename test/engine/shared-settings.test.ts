/** A setting changes only where nothing else depends on it, and is judged as it comes out under the new id. */
import { expect, test } from "vitest";
import { expectSameBehaviour } from "./behaviour.js";
import { migrateTexts, type Texts } from "./project.js";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user" as const, content: "Hi." }];
`;

async function migrated(code: string, others: Texts = {}): Promise<string> {
  return (await migrateTexts({ "main.ts": HEAD + code, ...others })).after["main.ts"] ?? "";
}

const limitIn = (prompt: string) => `const LIMITS = { reply: 300 };
export async function run() {
  const system = ${prompt};
  await client.messages.create({ model: "claude-opus-4-6", max_tokens: LIMITS.reply, system, messages });
  return system;
}`;

test.each([
  ["a limit in a template", limitIn("`At most ${LIMITS.reply} tokens.`")],
  ["a limit in a joined list", limitIn('["At most", LIMITS.reply, "tokens."].join(" ")')],
  ["a limit that is returned", limitIn('"Be brief."').replace("return system", "return LIMITS.reply")],
  ["a limit in a result", limitIn('"Be brief."').replace("return system", "return { budget: LIMITS.reply }")],
  ["a limit in a replacement", limitIn('"At most N tokens.".replace("N", LIMITS.reply)')],
  [
    "a temperature that only the old id loses",
    `const FIXED = [/opus-4-[78]/];
async function ask(model: string) {
  const body = { model, max_tokens: 9000, messages, temperature: 0.4 };
  if (FIXED.some((it) => it.test(body.model))) delete body.temperature;
  return (await client.messages.create(body)).stop_reason;
}
export const run = async () => [await ask("claude-opus-4-8"), await ask("claude-haiku-4-5")];`,
  ],
  [
    "a budget on a stored model that takes no other",
    `const { model } = JSON.parse('{ "model": "claude-haiku-4-5" }');
const thinking = { type: "enabled", budget_tokens: 2000 };
export const run = async () => (await client.messages.create({ model, max_tokens: 9000, messages, thinking })).stop_reason;`,
  ],
])("runs as before: %s", async (_, code) => {
  await expectSameBehaviour({ "main.ts": HEAD + code }, { "main.ts": await migrated(code) }, "main.ts", "0.137.0");
});

test("a frozen default stays for the code that reads it", async () => {
  const text = await migrated(`const DEFAULTS = Object.freeze({ steps: 10, temperature: 0 });
const pick = (given: number | undefined, fallback: number) => given ?? fallback;
const load = (given?: number) => ({ temperature: pick(given, DEFAULTS.temperature) });
client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 900, messages, temperature: load().temperature });`);
  expect(text).toContain("steps: 10, temperature: 0");
  expect(text).not.toContain("load().temperature");
});

test("a caller keeps the temperature that another provider's class takes too", async () => {
  const text = await migrated(`class Claude {
  ask(given: { temperature?: number }) {
    return client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 900, messages, temperature: given.temperature });
  }
}
class Local {
  ask(given: { temperature?: number }) {
    return fetch("http://localhost/run", { body: JSON.stringify({ messages, temperature: given.temperature ?? 0.7 }) });
  }
}
(process.env.LOCAL ? new Local() : new Claude()).ask({ temperature: 0 });`);
  expect(text).toContain("ask({ temperature: 0 })");
  expect(text).toContain("claude-sonnet-5-5");
  expect(text.match(/given\.temperature/g)).toHaveLength(1);
});

test("a provider that is null until its first use serves only Claude", async () => {
  const code = `import { createAnthropic } from "@ai-sdk/anthropic";
import { generateText } from "ai";
let provider = null;
function model() {
  if (!provider) provider = createAnthropic({});
  return provider(process.env.MODEL || "claude-sonnet-4-6");
}
generateText({ model: model(), prompt: "Hi.", temperature: 0.3 });`;
  const manifest = JSON.stringify({ dependencies: { "@ai-sdk/anthropic": "^3.0.81", ai: "^6.0.198" } });
  expect(await migrated(code, { "package.json": manifest })).not.toContain("temperature");
});

test.each([
  'let llm;\nif (local) { llm = new ChatOpenAI(); llm.withStructuredOutput(theirs); } else { llm = CLAUDE; llm.invoke("Hi."); }',
  'const llm = local ? new ChatOpenAI() : CLAUDE;\nif (llm instanceof ChatOpenAI) llm.withStructuredOutput(theirs);\nllm.invoke("Hi.");',
])("OpenAI's branch is no use of a LangChain model for Claude: %#", async (code) => {
  const text = await migrated(`import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
export function ask(local, theirs) {
${code.replace("CLAUDE", 'new ChatAnthropic({ model: "claude-sonnet-4-6" })')}
}`);
  expect(text).toContain("claude-sonnet-5-5");
  expect(text).toContain("llm.withStructuredOutput(theirs);");
});

test("a tool's version counts where it is put together", async () => {
  const text = await migrated(`const VERSION = "20250124";
const tools = [{ type: \`computer_\${VERSION}\`, name: "computer" }];
client.beta.messages.create({ model: "claude-sonnet-4-6", max_tokens: 9000, messages, tools });`);
  expect(text).toContain("Move the tool and its handler");
});

test("the step for a budget whose default takes no other frees it", async () => {
  const on = (id: string, thinking: string) =>
    `client.messages.create({ model: process.env.MODEL || "${id}", max_tokens: 9000, messages, thinking: ${thinking} });`;
  const held = await migrated(on("claude-opus-4-5", '{ type: "enabled", budget_tokens: 2000 }'));
  expect(held).toContain('Replace claude-opus-4-5 with claude-opus-5-5, and send `thinking: { type: "adaptive" }`');
  expect(await migrated(on("claude-opus-5-5", '{ type: "adaptive" }'))).not.toContain("not migrated");
});

test("--unsafe frees a request whose keys cannot be seen, for good", async () => {
  const code = `export const ask = (req) =>
  client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 900, messages, ...req.body });`;
  const { after } = await migrateTexts({ "main.ts": HEAD + code }, { unsafe: true });
  const { changes, findings } = await migrateTexts(after);
  expect(changes).toEqual([]);
  expect(findings.filter(({ holds }) => holds)).toEqual([]);
});

test("a body that is passed as a spread of arguments is read", async () => {
  const text = await migrated(`const send = (...given) => client.messages.create(...given);
send({ model: "claude-sonnet-4-6", max_tokens: 9000, thinking: { type: "enabled", budget_tokens: 2000 }, messages });`);
  expect(text).toMatch(/claude-sonnet-5-5.*"adaptive"/s);
});

test("an id in a `var` that is declared twice is not taken for unused", async () => {
  const text = await migrated(`var id;
if (process.env.BIG) { var id = "claude-opus-4-6"; }
export const ask = (queue) => queue.add({ id, temperature: 0 });`);
  expect(text).toContain('var id = "claude-opus-4-6"');
});

test("an advisor moves with an executor that comes from the environment", async () => {
  const code = `const tools = [{ type: "advisor_20260301", name: "advisor", model: "claude-opus-4-6" }];
client.beta.messages.create({ model: process.env.MODEL, max_tokens: 9000, messages, tools });`;
  expect(await migrated(code, { ".env.example": "MODEL=claude-sonnet-4-6\n" })).toContain('model: "claude-opus-5-5"');
});

test.each([
  ['process.env.ASIA ? "apac" : "us"', "Make the prefix one of"],
  ["process.env.PREFIX", "Check that it is one of"],
  ['process.env.EUROPE ? "eu" : "us"', undefined],
])("a Bedrock prefix of %s", async (prefix, step) => {
  const { findings } = await migrateTexts({
    "main.js": `import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
const prefix = ${prefix};
new AnthropicBedrock().messages.create({ model: \`\${prefix}.anthropic.claude-sonnet-4-6\`, max_tokens: 9000, messages: [] });`,
  });
  const reviews = findings.filter(({ status }) => status === "review").map(({ message }) => message);
  expect(reviews).toEqual(step ? [expect.stringContaining(step)] : []);
});

test("an assignment goes behind a test of the model only once", async () => {
  const once =
    await migrated(`const NEXT = { "claude-opus-4-6": "claude-sonnet-4-6", "claude-sonnet-4-6": "claude-haiku-4-5" };
let id = "claude-opus-4-6";
while (id) {
  const body = { model: id, max_tokens: 8000, messages };
  let alias;
  alias = body;
  alias.temperature = 0;
  await client.messages.create(body);
  id = NEXT[id];
}`);
  expect(once).toContain('if (id === "claude-haiku-4-5") alias.temperature = 0;');
  expect((await migrateTexts({ "main.ts": once })).changes).toEqual([]);
});

test("the sentence does not go into a row that a key may miss", async () => {
  const text = await migrated(`const PROMPTS = { billing: "You handle billing." };
const tool_choice = process.env.FREE ? undefined : { type: "any" };
const tools = [{ name: "save" }];
await client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 900, system: PROMPTS[process.env.DESK], tools, tool_choice, messages });`);
  expect(text).toContain('{ billing: "You handle billing." }');
});

test("a body that is logged beside its messages goes into no other request", async () => {
  const text = await migrated(`const note = (...parts: unknown[]) => console.log(...parts);
const body = { model: "claude-sonnet-4-6", max_tokens: 900, temperature: 0, messages };
note("Sending", { body, messages: JSON.stringify(messages) });
await client.messages.create(body);`);
  expect(text).toContain('model: "claude-sonnet-5-5"');
  expect(text).not.toContain("temperature");
});

test.each(['hint !== "auto" ? hint : undefined', '!hint || hint === "auto" ? undefined : hint'])(
  "the word that %s rules out is no model",
  async (choice) => {
    const text = await migrated(`const hint = process.env.MODEL ?? "auto";
const model = (${choice}) ?? "claude-sonnet-4-6";
await client.messages.create({ model, max_tokens: 9000, temperature: 0, messages });`);
    expect(text).toContain('?? "claude-sonnet-5-5"');
    expect(text).not.toContain("temperature");
  },
);

test.each([
  ['if (warm) body.temperature = 0.9;\n  else log.push("cold");', '{ if (model === "claude-haiku-4-5") body'],
  ["if (warm || log.length) body.temperature = 0.9;", 'if (model === "claude-haiku-4-5" && (warm || log.length)) body'],
])("a setting that stays for one model in %j changes no other branch", async (statement, expected) => {
  const text = await migrated(`export const log: string[] = [];
function ask(model: string, warm: boolean) {
  const body: Anthropic.MessageCreateParams = { model, max_tokens: 9000, messages };
  ${statement}
  return client.messages.create(body);
}
export const run = (warm: boolean) => [ask("claude-haiku-4-5", warm), ask("claude-sonnet-4-6", warm)];`);
  expect(text).toContain(expected);
  expect((await migrateTexts({ "main.ts": text })).changes).toEqual([]);
});

test("a setting that only some models keep is no longer required by the body's type", async () => {
  const text =
    await migrated(`interface Body { model: string; max_tokens: number; temperature: number; messages: typeof messages }
function ask(model: string) {
  const body: Body = { model, max_tokens: 9000, temperature: 0, messages };
  return client.messages.create(body);
}
export const run = () => [ask("claude-haiku-4-5"), ask("claude-sonnet-4-6")];`);
  expect(text).toContain("temperature?: number");
});

test.each(['options.model || "claude-sonnet-4-6"', "options.model || MODEL", "String(options.model || MODEL).trim()"])(
  "a second run reads the test that the first one wrote for %s",
  async (model) => {
    const text = await migrated(`const MODEL = "claude-sonnet-4-6";
const ask = (options: { model?: string }) => client.messages.create({ model: ${model}, max_tokens: 9000, messages });
export const run = (options: { model?: string }) => [ask({}), ask(options)];`);
    expect(text).toContain("claude-sonnet-5-5");
    expect((await migrateTexts({ "main.ts": text })).changes).toEqual([]);
  },
);

test("a setting behind a test of a field is judged under the new id", async () => {
  const text = await migrated(`export class Writer {
  constructor(private model = process.env.MODEL ?? "claude-sonnet-4-6") {}
  ask() {
    return client.messages.create({ model: this.model, max_tokens: 9000, messages, tool_choice: this.model === "claude-haiku-4-5" ? { type: "any" } : { type: "auto" } });
  }
}`);
  expect(text).toContain('?? "claude-sonnet-5-5"');
  expect(text).toContain('tool_choice: this.model === "claude-haiku-4-5" ? { type: "any" } : { type: "auto" }');
});

test.each([
  "const options: Options = {}; if (rowOf(model)?.thinks) options.think = true; return send(options);",
  "return send({ think: Boolean(rowOf(model)?.thinks) });",
  "const can = rowOf(model)?.thinks; return send(can ? { think: true } : {});",
])("a budget behind a flag is not sent to the new id once its table has a row: %s", async (asking) => {
  const before = {
    "main.ts": `${HEAD}const model = "claude-sonnet-4-6";
const MODELS = [{ id: "claude-sonnet-4-6", thinks: true }, { id: "claude-haiku-4-5", thinks: false }];
const rowOf = (id: string) => MODELS.find((row) => row.id === id);
interface Options { think?: boolean }
async function send(options: Options) {
  const body: Anthropic.MessageCreateParamsNonStreaming = { model, max_tokens: 9000, messages };
  if (options.think) body.thinking = { type: "enabled", budget_tokens: 2000 };
  return (await client.messages.create(body)).stop_reason;
}
export function run() { ${asking} }`,
  };
  await expectSameBehaviour(before, (await migrateTexts(before)).after, "main.ts");
});
