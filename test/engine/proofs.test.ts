/** Programs that work today, and that a move without proof would break. */
import { describe, expect, test } from "vitest";
import { migrateTexts, type Texts } from "./project.js";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
const client = new Anthropic();
const messages = [{ role: "user" as const, content: "Hello." }];
`;
const SONNET = `const MODEL = "claude-sonnet-4-6";
export const reply = client.messages.create({ model: MODEL, max_tokens: 8000, messages });
`;
const OPUS = 'client.messages.create({ model: "claude-opus-4-8", max_tokens: 8000, messages })';
const FORCED = `client.messages.create({
  model: "claude-sonnet-4-6", max_tokens: 8000, messages, tool_choice: { type: "any" },
  tools: [{ name: "save", input_schema: { type: "object" } }],
})`;

async function outcomeOf(code: string, others: Texts = {}) {
  const { findings, after } = await migrateTexts({ "main.ts": HEAD + code, ...others });
  expect((await migrateTexts(after)).changes).toEqual([]);
  return {
    held: findings.flatMap(({ holds }) => holds?.reason ?? []).join(" "),
    reviews: findings.filter(({ status }) => status === "review").map(({ file }) => file),
    text: after["main.ts"] ?? "",
    after,
  };
}

describe("a key outside the code's tables", () => {
  const YAML = 'import { parse } from "yaml";\nexport const rate = parse(readFileSync("rates.yaml", "utf8"))[MODEL];';
  const PROMPT = 'export const prompt = readFileSync(join("prompts", MODEL + ".txt"));';

  test.each<[string, string, Texts, string]>([
    ["a list in a string", '"claude-haiku-4-5, claude-sonnet-4-6".split(", ").includes(MODEL);', {}, "has no entry"],
    ["a pattern in a string", 'new RegExp("^claude-(opus|sonnet)-4").test(MODEL);', {}, "has no entry"],
    ["a YAML table", YAML, { "rates.yaml": "claude-sonnet-4-6: 4.5\n" }, "has no entry"],
    ["a file's name", PROMPT, { "prompts/claude-sonnet-4-6.txt": "" }, "is loaded by the id"],
    ["a minor version", 'export const isRecent = Number(MODEL.split("-")[3]) >= 6;', {}, "comes out differently"],
    ["a major version", 'export const isFour = parseInt(MODEL.split("-")[2]) === 4;', {}, "comes out differently"],
  ])("holds: %s", async (_, code, others, reason) => {
    expect((await outcomeOf(SONNET + code, others)).held).toContain(reason);
  });

  test.each<[string, string, Texts]>([
    ["a list with both", '"claude-sonnet-5-5,claude-sonnet-4-6".split(",").includes(MODEL);', {}],
    ["a pattern for both", 'new RegExp("^claude-(opus|sonnet)-").test(MODEL);', {}],
    ["a table with both", YAML, { "rates.yaml": "claude-sonnet-5-5: 2\nclaude-sonnet-4-6: 3\n" }],
    ["a file for each", PROMPT, { "prompts/claude-sonnet-4-6.txt": "", "prompts/claude-sonnet-5-5.txt": "" }],
    ["a file that is written", 'writeFileSync(join("out", MODEL), "");', { "out/claude-sonnet-4-6": "" }],
    ["a test for later versions", 'export const isNew = Number(MODEL.split("-")[2]) >= 5;', {}],
  ])("moves: %s", async (_, code, others) => {
    expect((await outcomeOf(SONNET + code, others)).text).toContain('MODEL = "claude-sonnet-5-5"');
  });
});

test("an id that is a value of a Map moves in place", async () => {
  const { text } =
    await outcomeOf(`const models = new Map([["writer", "claude-sonnet-4-6"], ["judge", "claude-haiku-4-5"]]);
client.messages.create({ model: models.get("writer")!, max_tokens: 8000, messages });`);
  expect(text).toContain('["writer", "claude-sonnet-5-5"]');
  expect(text).not.toContain("claude-sonnet-4-6");
});

test("a body that is filled in key by key keeps the id that it shares", async () => {
  const post = `const body: Record<string, unknown> = {};
body.model = MODEL;
body.messages = messages;
export const other = fetch(process.env.URL!, { body: JSON.stringify(body) });`;
  expect((await outcomeOf(SONNET + post)).held).toContain("The same id is sent here");
});

describe("a turn that serves both roles", () => {
  const chat = (calls: string): string => `class Chat {
  turns = [];
  add(role, content) { this.turns.push({ role, content }); return this; }
  user(text) { return this.add("user", text); }
  assistant(text) { return this.add("assistant", text); }
  send() { return client.messages.create({ model: "claude-opus-4-5", max_tokens: 8000, messages: this.turns }); }
}
export const ask = (io) => new Chat()${calls}.send();`;

  test("holds where the author writes the assistant's text", async () => {
    expect((await outcomeOf(chat('.user("List them.").assistant("[")'))).held).toContain("assistant turn");
  });

  test("moves where that text is data", async () => {
    expect((await outcomeOf(chat('.user("Hi.").assistant(io.earlier).user("More.")'))).held).toBe("");
  });
});

describe("a setting that other code reads", () => {
  const SETTINGS = 'const settings = { model: "claude-sonnet-4-6", max_tokens: 8000, temperature: 0.2, messages };\n';
  const READ = "export const shown = { heat: settings.temperature };";

  test("stays, and is kept from the request", async () => {
    const { text } = await outcomeOf(`${SETTINGS}client.messages.create({ ...settings });\n${READ}`, {
      "package.json": JSON.stringify({ dependencies: { "@anthropic-ai/sdk": "0.98.0" } }),
    });
    expect(text).toMatch(/temperature: 0\.2[^]*temperature: undefined/);
  });

  test("is kept from the request with a cast where optional keys are exact", async () => {
    const { text } = await outcomeOf(`${SETTINGS}client.messages.create({ ...settings });\n${READ}`, {
      "package.json": JSON.stringify({ dependencies: { "@anthropic-ai/sdk": "0.98.0" } }),
      "tsconfig.json": JSON.stringify({ compilerOptions: { exactOptionalPropertyTypes: true } }),
    });
    expect(text).toContain("temperature: undefined as never");
  });

  test("holds a request that is the object itself", async () => {
    const { held } = await outcomeOf(`${SETTINGS}client.messages.create(settings);\n${READ}`);
    expect(held).toContain("this code reads it");
  });
});

describe("readers of the reply", () => {
  test("are found behind a function that a package wraps", async () => {
    const { text } = await outcomeOf(`import { cache } from "react";
const ask = cache(async () => (await ${OPUS}).content);
export async function run() {
  const block = (await ask())[0];
  return block.type === "text" ? block.text : "";
}`);
    expect(text).toContain('(await ask()).filter((b) => b.type === "text")[0]');
  });

  test("skip thinking where each block gets an entry", async () => {
    const { text } = await outcomeOf(`export const parts = [];
for (const block of (await ${OPUS}).content) parts.push({ kind: block.type });`);
    expect(text).toContain('.content.filter((b) => b.type !== "thinking"))');
  });

  test.each([
    ["a wrapped member", `class Llm { ask = retrying(() => ${OPUS}); }\nconst reply = await new Llm().ask();`],
    ["`Array.from`", `const [reply] = await Promise.all(Array.from({ length: 2 }, () => ${OPUS}));`],
    ["an object that a helper puts around it", `const { reply } = await timed(() => ${OPUS});`],
    ["a pool of the project's own", `const [reply] = await pool([1, 2], () => ${OPUS});`],
  ])("are found behind %s", async (_, code) => {
    const { text } = await outcomeOf(`const retrying = (fn) => () => fn().catch(fn);
const timed = async (work) => ({ reply: await work(), at: Date.now() });
async function pool(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}
${code}
const { content: blocks } = reply;
export const answer = blocks[0].text;`);
    expect(text).toContain('model: "claude-opus-5-5"');
    expect(text).not.toContain("blocks[0]");
  });

  test.each([
    'let out = "";\nfor (const b of reply.content) out += b.type === "text" ? b.text : `[${b.type}]`;',
    'const [first] = reply.content.map((b) => (b.type === "text" ? b.text : ""));',
  ])("do not meet thinking in %s", async (reader) => {
    const { text } = await outcomeOf(`const reply = await ${OPUS};\n${reader}`);
    expect(text).toContain('reply.content.filter((block) => block.type !== "thinking")');
  });

  test("are guarded inside a helper that may give an error in the reply's place", async () => {
    const { text } = await outcomeOf(`const attempt = async (work) => {
  try { return [null, await work()]; } catch (error) { return [error, null]; }
};
const [error, reply] = await attempt(() => ${FORCED});
if (error) throw error;
export const input = reply.content[0].input;`);
    expect(text).toMatch(/No complete[^]*if \(error\) throw error;\n.*"tool_use"/);
    expect(text).not.toContain("reply.stop_reason");
  });

  test("count only the calls where the number of blocks stood for theirs", async () => {
    const { text } = await outcomeOf(`export async function run() {
  const reply = await ${FORCED};
  return reply.content.length;
}`);
    expect(text).toContain('block.type === "tool_use").length');
  });

  test.each([
    ["catch {\n    return null;\n  }", true],
    ["catch (problem) {\n    return null;\n  }", true],
    ["catch (problem) {\n    return String(problem);\n  }", false],
  ])("log what `%s` would drop: %s", async (clause, logs) => {
    const { text } = await outcomeOf(`export async function run() {
  try {
    const reply = await ${FORCED};
    return reply.content.find((block) => block.type === "tool_use")!.input;
  } ${clause}
}`);
    expect(/catch \((\w+)\) \{\s+console\.warn\(\1\);/.test(text)).toBe(logs);
  });
});

describe("an old id that is left asks for review", () => {
  const asking = (model: string): string => `client.messages.create({ model: ${model}, max_tokens: 8000, messages });`;

  test.each([
    ["4-6", ["main.ts"]],
    ["5-5", []],
  ])("when it is put together from %s", async (version, reviews) => {
    const code = `const VERSION = "${version}";\n${asking('["claude", "sonnet", VERSION].join("-")')}`;
    expect((await outcomeOf(code)).reviews).toEqual(reviews);
  });

  test("in a feature that is named like a record", async () => {
    const job = 'import { queue } from "jobs";\nqueue("monthly", "claude-sonnet-4-6");';
    const others = { "reports/monthly.ts": job, "migrations/first.ts": job };
    expect((await outcomeOf(asking('"claude-sonnet-5-5"'), others)).reviews).toEqual(["reports/monthly.ts"]);
  });

  test("in the front matter of a prompt, unless it moves", async () => {
    const code = `import matter from "gray-matter";\n${asking('matter(readFileSync("ask.md")).data.model')}`;
    const { after } = await outcomeOf(code, { "ask.md": "---\nmodel: claude-sonnet-4-6\n---\nNot claude-opus-4-6.\n" });
    expect(after["ask.md"]).toBe("---\nmodel: claude-sonnet-5-5\n---\nNot claude-opus-4-6.\n");
  });
});

describe("an AI SDK result", () => {
  const generating = (use: string): Texts => ({
    "package.json": JSON.stringify({ dependencies: { ai: "6.0.116", "@ai-sdk/anthropic": "3.0.58" } }),
    "ask.ts": `import { anthropic } from "@ai-sdk/anthropic";
import { generateText } from "ai";
const model = anthropic("claude-opus-4-6");
const result = await generateText({ model, prompt: "Hello." });
${use}`,
  });

  test("holds where a message's parts are read by position", async () => {
    const use = "const [last] = result.response.messages;\nexport const [part] = last.content;";
    expect((await outcomeOf("", generating(use))).held).toContain("position");
  });

  test("keeps the outcome of a test of `modelId`", async () => {
    const { after } = await outcomeOf("", generating('export const isDear = model.modelId === "claude-opus-4-6";'));
    expect(after["ask.ts"]).toContain('model.modelId === "claude-opus-5-5"');
  });
});

test("a tool loop that trims its history is held, since its thinking must go back", async () => {
  const { held, text } = await outcomeOf(`export async function agent(history: Anthropic.MessageParam[]) {
  for (;;) {
    const tools = [{ name: "look", input_schema: { type: "object" as const } }];
    const reply = await client.messages.create({ model: "claude-opus-4-8", max_tokens: 8000, tools, messages: history });
    history.push({ role: "assistant", content: reply.content });
    const call = reply.content.find((block) => block.type === "tool_use");
    if (!call) return;
    history.push({ role: "user", content: [{ type: "tool_result", tool_use_id: call.id, content: "ok" }] });
    if (history.length > 20) history.splice(1, 2);
  }
}
`);
  expect(held).toMatch(/earlier turns/);
  expect(text).not.toContain('"thinking"');
});

test("a callback over a reply that comes through any gets a type", async () => {
  const { text } = await outcomeOf(`const service = { ask: () => ${OPUS} };
const resolve = (): any => service;
export const run = async () => (await resolve().ask()).content[0].text;
`);
  expect(text).toMatch(/\.find\(\(block: \{ type/);
});

test("a member that the project's own type gains is one that the SDK takes", async () => {
  const { text } = await outcomeOf(`interface Body { model: string; max_tokens: number; messages: typeof messages }
const body: Body = { model: "claude-sonnet-4-6", max_tokens: 8000, messages };
export const reply = client.messages.create(body);`);
  expect(text).toContain('thinking?: { type: "between_tools" }');
});

test("the readers of a raw response are followed", async () => {
  const { text } =
    await outcomeOf(`const raw = await client.messages.create({ model: "claude-opus-4-6", max_tokens: 8000, messages }).asResponse();
export const answer = (await raw.json()).content[0].text;`);
  expect(text).not.toContain("content[0]");
});

test("a ladder of models keeps its rungs", async () => {
  const { text } = await outcomeOf(`const TIERS = ["claude-sonnet-4-6", "claude-opus-4-6"];
export const escalate = (model: string) => client.messages.create({ model: TIERS[TIERS.indexOf(model) + 1], max_tokens: 8000, messages });`);
  expect(text).toContain('["claude-sonnet-4-6", "claude-opus-4-6"]');
});

describe("a setting that is out of sight", () => {
  const BODY = 'const body = { model: "claude-sonnet-4-6", max_tokens: 8000, messages };';
  const sent = (settings: string): string =>
    `export const reply = client.messages.create({ max_tokens: 8000, messages, ${settings} });`;
  const OLD = 'model: "claude-sonnet-4-6"';

  test.each([
    [
      "a fallback",
      `const load = async () => ({}); const extra = await load().catch(() => JSON.parse(process.argv[2]));${sent(`${OLD}, ...extra`)}`,
    ],
    [
      "a spread beside a run-time id",
      sent("model: process.env.MODEL, ...JSON.parse(process.env.EXTRA), temperature: 0"),
    ],
    [
      "a write to what a library gives back",
      `${BODY} new WeakRef(body).deref().temperature = 0; client.messages.create(body);`,
    ],
    [
      "a write to what a promise gives",
      `${BODY} (await new Promise((done) => done(body))).temperature = 0; client.messages.create(body);`,
    ],
  ])("holds: %s", async (_, code) => {
    expect((await outcomeOf(code)).held).not.toBe("");
  });

  test("is the sender's own if the model comes with it", async () => {
    const code = "export const ask = (given) => client.messages.create({ max_tokens: 100, ...given });";
    expect((await outcomeOf(code)).held).toBe("");
  });

  test.each([
    ["counts two calls down", "let n = 0; function bump() { n++; } function next() { bump(); return 0; }", true],
    ["fills a list", "const seen = []; function next() { seen.push(1); return 0; }", true],
    ["sets a variable", 'let last; function next() { last = "cold"; return 0; }', true],
    ["fills a cache", "let known; function next() { if (!known) known = { heat: 0 }; return known.heat; }", false],
    ["fills its own list", "function next() { const all = []; all.push(0); return all[0]; }", false],
  ])("whose function %s", async (_, code, isHeld) => {
    expect((await outcomeOf(code + sent(`${OLD}, temperature: next()`))).held !== "").toBe(isHeld);
  });
});

test.each([
  ["MODEL.slice(0, -9)", true],
  ["MODEL.slice(0, Number(process.env.LENGTH))", true],
  ['MODEL.replace("sonnet", "haiku")', true],
  ['MODEL.replace(/-\\d{8}$/, "")', false],
])("an id that is sent as %s too is held: %s", async (made, isHeld) => {
  const other = `client.messages.create({ model: ${made}, max_tokens: 8000, messages });`;
  const { text, reviews } = await outcomeOf(SONNET.replace("4-6", "4-5-20250929") + other);
  expect(reviews.length > 0).toBe(isHeld);
  expect(text.includes('MODEL = "claude-sonnet-5-5"')).toBe(!isHeld);
});

describe("a setting behind a flag that looks off", () => {
  const heldBy = async (code: string): Promise<string> => {
    const request = `import { config } from "./config.js";
const isCold = () => config.ai.on === true;
export const ask = () =>
  client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 8000, messages, ...(isCold() && { top_k: 1 }) });`;
    const { held, text } = await outcomeOf(request, {
      "config.ts": "export const config = { ai: { on: false }, ui: { on: false } };",
      "tune.ts": `import { config } from "./config.js";\n${code}`,
    });
    return held || (text.includes("top_k") ? "moved with it" : "removed");
  };

  test.each([
    "const ai = config.ai\n  , n = 1;\nai.on = true;",
    "const part = config.ai;\nfor (const key of process.argv) part[key] = true;",
    "class T { constructor(private it) {} go() { this.it.ai.on = true; } }\nexport const t = new T(config);",
    'Reflect.get(config, "ai").on = true;',
    "try { throw config; } catch (it) { it.ai.on = true; }",
  ])("is not sent to the new model after %s", async (code) => {
    expect(await heldBy(code)).not.toBe("moved with it");
  });

  test("holds nothing where the write is to another object", async () => {
    expect(await heldBy("const ui = config.ui;\nui.on = true;")).toBe("moved with it");
  });
});

test("a body that encodes itself is held", async () => {
  const body = '{ model: "claude-sonnet-4-6", max_tokens: 8000, messages, toJSON() { return encode(this); } }';
  expect((await outcomeOf(`client.messages.create(${body});`)).held).toContain("`toJSON`");
});

test("an id stays while a request whose model is made from it is held", async () => {
  const prefilled = '[...messages, { role: "assistant", content: "{" }]';
  const other = `client.messages.create({ model: MODEL.toLowerCase(), max_tokens: 8000, messages: ${prefilled} });`;
  expect((await outcomeOf(SONNET + other)).text).toContain('MODEL = "claude-sonnet-4-6"');
});
