import { expect, test } from "vitest";
import { migrate } from "../../src/hosts/api.js";
import { Sandbox } from "../support/sandbox.js";
import { migrateTexts, type Texts } from "./project.js";

const CLIENT = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const OPUS = '"claude-opus-4-6"';

const asking = (limit: string, model = OPUS): string =>
  `client.messages.create({ model: ${model}, max_tokens: ${limit}, messages: [] })`;

async function run(code: string, others: Texts = {}) {
  const { after, findings } = await migrateTexts({ "main.js": CLIENT + code, ...others });
  const again = await migrateTexts(after);
  expect(again.changes).toEqual([]);
  return {
    code: Object.values(after).join("\n"),
    held: findings.flatMap(({ holds }) => holds?.reason ?? []).join(" "),
    staysRed: again.findings.some(({ status }) => status === "review"),
  };
}

test.each([
  ['parseInt(process.env.LIMIT || "300", 10)', 'parseInt(process.env.LIMIT || "4000", 10)'],
  ["Number(process.env.LIMIT ?? 300)", "Number(process.env.LIMIT ?? 4000)"],
])("the default in %s gets room, and what is deployed stays to be set", async (before, after) => {
  const result = await run(`const LIMIT = ${before};\nawait ${asking("LIMIT")};`);
  expect(result).toEqual({ code: expect.stringContaining(after), held: "", staysRed: true });
});

test.each(
  Object.entries({
    parseArgs: `import { parseArgs } from "node:util";
const { values } = parseArgs({ options: { "max-tokens": { type: "string", default: "TOKENS" } } });
await ${asking('Number(values["max-tokens"])')};`,
    Zod: `import { z } from "zod";
const env = z.object({ LIMIT: z.coerce.number().max(9000).default(TOKENS) }).parse(process.env);
await ${asking("env.LIMIT")};`,
    commander: `import { program } from "commander";
const options = program.option("--max-tokens <n>", "the limit", "TOKENS").parse().opts();
await ${asking("parseInt(options.maxTokens)")};`,
    yargs: `import yargs from "yargs";
const argv = yargs(process.argv).option("limit", { default: TOKENS }).parseSync();
await ${asking("argv.limit")};`,
  }),
)("a small default that is declared to %s holds until it is raised", async (_, code) => {
  expect((await run(code.replace("TOKENS", "300"))).held).toMatch(/this default for `max_tokens`/);
  expect((await run(code.replace("TOKENS", "4300"))).held).toBe("");
});

test("a limit that a retry doubles gets a floor", async () => {
  const { code } = await run(`async function ask(limit = 512) {
  const res = await ${asking("limit")};
  return res.stop_reason === "max_tokens" ? ask(limit * 2) : res.usage;
}
await ask();`);
  expect(code).toContain("max_tokens: Math.max(limit, 8000)");
});

test.each([
  [
    "[[/opus-4/, { maxTokens: 900 }], [/haiku/, { maxTokens: 500 }]]",
    "LIMITS.find(([it]) => it.test(model))[1].maxTokens",
  ],
  ['{ "claude-opus-4-6": { maxTokens: 900 }, "claude-haiku-4-5": { maxTokens: 500 } }', "LIMITS[model].maxTokens"],
])("room is not given in the old model's row of %s", async (table, limit) => {
  const { code, held } = await run(`const LIMITS = ${table};
const model = ${OPUS};
const limit = ${limit};
await ${asking("limit", "model")};`);
  expect(held).toBe("");
  expect(code).toMatch(/opus-4[^{]*\{ maxTokens: 900 \}/);
  expect(code).toMatch(/max_tokens: (limit \+ 4000|Math\.max\(limit, 8000\))/);
});

test("a default id waits for room where its request cannot turn thinking off", async () => {
  const service = `export const ask = (config) => ${asking('config.get("ai.maxTokens")', 'config.get("ai.model")')};`;
  const config = (limit: number): Texts => ({
    "config.js": `export default () => ({ ai: { model: process.env.AI_MODEL ?? "claude-sonnet-4-6", maxTokens: ${limit} } });`,
  });
  expect(await run(service, config(1024))).toMatchObject({ code: expect.stringContaining("4-6"), staysRed: true });
  expect((await run(service, config(5000))).code).toContain('?? "claude-sonnet-5-5"');
});

test("a limit in the AI SDK's default settings gets room", async () => {
  const { code } = await run(`import { anthropic } from "@ai-sdk/anthropic";
import { defaultSettingsMiddleware, generateText, wrapLanguageModel } from "ai";
const middleware = defaultSettingsMiddleware({ settings: { maxOutputTokens: 40 } });
await generateText({ model: wrapLanguageModel({ model: anthropic(${OPUS}), middleware }), prompt: "A title." });`);
  expect(code).toContain("settings: { maxOutputTokens: 4000 }");
});

test("settings that LangChain's OpenAI model shares are overridden for Claude", async () => {
  const { after } = await migrateTexts({
    "main.ts": `import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
const common = { temperature: 0, maxTokens: 300 };
export const claude = new ChatAnthropic({ model: ${OPUS}, ...common });
export const backup = new ChatOpenAI({ model: "gpt-4o", ...common });`,
  });
  expect(after["main.ts"]).toContain("const common = { temperature: 0, maxTokens: 300 };");
  expect(after["main.ts"]).toMatch(/\.\.\.common,\s+temperature: undefined,\s+maxTokens: 4000/);
});

test.each([
  [
    'import settings from "./settings.json";',
    "settings.titles.maxTokens",
    { "settings.json": '{ "titles": { "maxTokens": 60 } }' },
  ],
  ["", "Number(process.env.LIMIT)", { ".env.example": "# LIMIT=9000\nLIMIT=60\n" }],
])("a small limit in a file of settings holds: %s %s", async (head, limit, files) => {
  const code = `${head}\nawait ${asking(limit)};`;
  const sandbox = new Sandbox({ "main.js": CLIENT + code, ...files }).commit();
  const { findings } = await migrate({ cwd: sandbox.root });
  expect(findings.filter(({ holds }) => holds).map(({ file }) => file)).toEqual(Object.keys(files));
});

test.each([
  ["estimate(input.words)", true],
  ["input.maxTokens * 2", false],
  ["input.limit()", false],
])("%s is the code's own estimate: %s", async (limit, isFloored) => {
  const { code } = await run(`const estimate = (words) => Math.ceil(words * 1.4) + 20;
export const ask = (input) => ${asking(limit)};`);
  expect(code.includes(`Math.max(${limit}, 8000)`)).toBe(isFloored);
});

test("options that another provider's model shares get room behind a test of the model", async () => {
  const { code } = await run(`import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { generateText } from "ai";
const SHORT = { maxOutputTokens: 80 };
for (const model of [anthropic(${OPUS}), openai("gpt-4o")]) await generateText({ model, prompt: "A slogan.", ...SHORT });`);
  expect(code).toMatch(
    /SHORT = \{ maxOutputTokens: 80 \}[^]*\.\.\.SHORT,\s+\.\.\.\(.* && \{ maxOutputTokens: 4000 \}\)/,
  );
});

test("`keyof typeof` of a table needs none of its rows' settings", async () => {
  const { after } = await migrateTexts({
    "main.ts": `${CLIENT}const PRESETS = { short: { max_tokens: 9000, temperature: 0 } };
export const log = { temperature: 20 };
const ask = (name: keyof typeof PRESETS) => client.messages.create({ model: ${OPUS}, messages: [], ...PRESETS[name] });
await ask("short");`,
  });
  expect(after["main.ts"]).toContain("{ short: { max_tokens: 13000 } }");
});

test("a second run leaves the limit that the first one gave to Claude alone", async () => {
  const files = {
    "main.js": `import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
const client = new BedrockRuntimeClient({});
const modelId = process.env.MODEL_ID ?? "amazon.nova-pro-v1:0";
export const run = (messages) => client.send(new ConverseCommand({ modelId, messages, inferenceConfig: { maxTokens: 10 } }));`,
    "usage.js": 'export const CLAUDE = "us.anthropic.claude-opus-5-5";',
  };
  const { after } = await migrateTexts(files);
  expect(after["main.js"]).toContain("? 4000 : 10");
  expect((await migrateTexts(after)).changes).toEqual([]);
});

test("a prefix that is only added where it is missing holds nothing", async () => {
  const { requests } = await migrateTexts(
    {
      "main.js": `import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
const client = new BedrockRuntimeClient({});
const id = process.env.MODEL_ID || "anthropic.claude-3-haiku-20240307-v1:0";
const modelId = id.includes("anthropic.") ? id : \`anthropic.\${id}\`;
export const run = (messages) => client.send(new ConverseCommand({ modelId, messages, inferenceConfig: { maxTokens: 9000 } }));`,
    },
    { bedrockProfile: "us" },
  );
  expect(requests.map(({ state }) => state)).not.toContain("held");
});
