import { describe, expect, it } from "vitest";
import { migrateTexts } from "../engine/project.js";

const VERSIONS = {
  "0.3.18": { "@langchain/anthropic": "^0.3.18", "@langchain/core": "^0.3.44", zod: "^3.24.2" },
  "0.3": { "@langchain/anthropic": "^0.3.34", "@langchain/core": "^0.3.80" },
  "1.3": { "@langchain/anthropic": "^1.3.29", "@langchain/core": "^1.1.49", langchain: "^1.3.5" },
  "1.6": { "@langchain/anthropic": "^1.6.12", "@langchain/core": "^1.5.7", langchain: "^1.6.16" },
};
const IMPORTS = `import { ChatAnthropic } from "@langchain/anthropic";
import { ChatBedrockConverse } from "@langchain/aws";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, initChatModel, llmToolSelectorMiddleware } from "langchain";
import { createToolCallingAgent } from "langchain/agents";
import { z } from "zod";
`;
const SONNET = 'const llm = new ChatAnthropic({ model: "claude-sonnet-4-6" });\n';
const OPUS = SONNET.replace("sonnet", "opus");

/** `code` has its white space collapsed. A second run must change nothing. */
async function run(body: string, version: keyof typeof VERSIONS = "1.6") {
  const manifest = JSON.stringify({ dependencies: VERSIONS[version] }, null, 2);
  const { after, findings } = await migrateTexts({ "package.json": manifest, "main.ts": IMPORTS + body });
  expect((await migrateTexts(after)).changes).toEqual([]);
  const reviews = findings.filter(({ status }) => status === "review").map(({ message }) => message);
  return { code: (after["main.ts"] ?? "").replaceAll(/\s+/g, " "), manifest: after["package.json"], reviews };
}

describe("settings", () => {
  it.each([
    ["0.3", SONNET, 'temperature: undefined, top_p: undefined, top_k: undefined, thinking: { type: "between_tools" }'],
    ["1.3", SONNET, 'invocationKwargs: { thinking: { type: "between_tools" } }, maxTokens: 16384'],
    ["1.3", OPUS, 'invocationKwargs: { thinking: undefined }, outputConfig: { effort: "low" }'],
    ["1.3", SONNET.replace("4-6", "5-5"), 'invocationKwargs: { thinking: { type: "between_tools" } }'],
    ["1.6", SONNET, '"claude-sonnet-5-5", thinking: { type: "between_tools" }'],
    ["1.6", 'await initChatModel("anthropic:claude-sonnet-4-6");', '5-5", { thinking: { type: "between_tools" } })'],
    [
      "1.6",
      'new ChatBedrockConverse({ model: "us.anthropic.claude-sonnet-4-6" });',
      'additionalModelRequestFields: { thinking: { type: "between_tools" } }',
    ],
  ] as const)("on %s, %s", async (version, body, expected) => {
    const { code, reviews } = await run(body, version);
    expect(code).toContain(expected);
    expect(reviews).toEqual([]);
  });

  it("leaves Haiku and other providers alone", async () => {
    const body = `new ChatAnthropic({ model: "claude-haiku-4-5", temperature: 0 }).withStructuredOutput(z.object({}));
      new ChatOpenAI({ model: "gpt-4.1", temperature: 0 }).bindTools([], { tool_choice: "any" });
      await initChatModel(process.env.MODEL, { temperature: 0 });`;
    expect((await run(body, "0.3")).code).toBe((IMPORTS + body).replaceAll(/\s+/g, " "));
  });

  it("finds a maker in a file that never names Claude", async () => {
    const { after } = await migrateTexts({
      "ids.ts": 'export const MODEL = "anthropic/claude-sonnet-4.6";\n',
      "llm.ts": `import { ChatOpenAI } from "@langchain/openai";\nimport { MODEL } from "./ids";
export const llm = new ChatOpenAI({ model: MODEL, temperature: 0 });\n`,
    });
    expect(after["ids.ts"]).toContain("anthropic/claude-sonnet-5.5");
    expect(after["llm.ts"]).toContain("({ model: MODEL })");
  });

  it("raises a version that always forces, with its peers", async () => {
    const { manifest } = await run(`${SONNET}await llm.withStructuredOutput(z.object({})).invoke("x");`, "0.3.18");
    expect(JSON.parse(manifest ?? "")).toEqual({ dependencies: { ...VERSIONS["0.3"], zod: "^3.25.76" } });
  });
});

describe("withStructuredOutput", () => {
  it.each([
    ["z.object({ a: z.string().max(9), b: z.array(z.enum(['x'])).optional() })", true],
    ["z.object({ a: z.string() }).extend({ b: z.union([z.string(), z.number()]) })", true],
    ["{ type: 'object', properties: { a: { type: 'string' } }, required: ['a'] }", true],
    ["z.object({ a: z.record(z.string(), z.string()) })", false],
    ["z.object({ a: z.string().optional(), b: z.string() })", false],
    ["z.object({ a: z.string() }).passthrough()", false],
    ["JSON.parse(process.argv[2])", false],
  ])("%s is an output format: %s", async (schema, isFormat) => {
    const { code } = await run(`${SONNET}await llm.withStructuredOutput(${schema}).invoke("x");`, "1.3");
    expect(code.includes("jsonSchema")).toBe(isFormat);
    expect(code.includes("Respond by calling")).toBe(!isFormat);
    expect(code.includes("withConfig")).toBe(!isFormat);
  });
});

it("gives up on a schema whose shared parts multiply", async () => {
  const levels = Array.from({ length: 30 }, (_, it) => `const s${it + 1} = z.object({ a: s${it}, b: s${it} });\n`);
  const use = 'await llm.withStructuredOutput(s30).invoke("x");';
  const { code } = await run(`${SONNET}const s0 = z.string();\n${levels.join("")}${use}`, "1.3");
  expect(code).toContain("Respond by calling");
});

it("asks for a check where a skipped call gives `parsed: null`", async () => {
  const use = 'await llm.withStructuredOutput(z.object({ a: z.any() }), { includeRaw: true }).invoke("x");';
  expect((await run(SONNET + use, "1.3")).reviews).toEqual([expect.stringContaining("`parsed: null`")]);
});

it("moves an agent executor's model only if thinking stays off", async () => {
  const use = "createToolCallingAgent({ llm, tools: [] });";
  expect((await run(SONNET + use, "0.3")).reviews).toEqual([]);
  expect((await run(OPUS + use, "0.3")).reviews.join("\n")).toContain("`createToolCallingAgent`");
});

describe("models that share a call", () => {
  const use = 'await llm.bindTools([a], { tool_choice: "a" }).invoke("x");';
  it.each([
    [
      'const llm = process.argv[2] ? new ChatAnthropic({ model: "claude-sonnet-4-6" }) : new ChatOpenAI();',
      'llm.getName() === "ChatAnthropic" ? "auto" : "a"',
    ],
    [
      'const llm = new ChatAnthropic({ model: process.argv[2] ? "claude-sonnet-4-6" : "claude-haiku-4-5" });',
      'String(llm.model).endsWith("-5-5") ? "auto" : "a"',
    ],
    [
      'const llm = await initChatModel(process.argv[2] ? "anthropic:claude-sonnet-4-6" : "openai:gpt-4.1");',
      'llm.lc_kwargs.defaultConfig?.model?.includes("claude") ? "auto" : "a"',
    ],
  ])("%s", async (made, expected) => {
    expect((await run(`const a = { name: "a" };\n${made}\n${use}`)).code).toContain(expected);
  });
});

describe("readers", () => {
  it.each([
    ['const { content } = await llm.invoke("x");', "{ text: content }"],
    ['for await (const chunk of await llm.stream("x")) console.log(chunk.content);', "chunk.text"],
    ['const r = await llm.invoke("x");\n(r.content as string).trim();', "if (!r.text) {"],
    [
      'const r = await llm.invoke("x");\ntypeof r.content === "string" ? r.content : r.content.map((b) => b.text);',
      '.filter((part) => part.type !== "thinking")',
    ],
    [
      `const call = async (state) => ({ messages: [await llm.invoke(state.messages)] });
      const graph = new StateGraph(MessagesAnnotation).addNode("a", call).compile();
      console.log((await graph.invoke({ messages: [] })).messages.at(-1).content);`,
      "messages.at(-1).text",
    ],
  ])("%s", async (body, expected) => {
    const { code, reviews } = await run(OPUS + body);
    expect(code).toContain(expected);
    expect(reviews).toEqual([]);
  });

  it("keeps `content` where thinking stays off", async () => {
    expect((await run(`${SONNET}(await llm.invoke("x")).content;`)).code).toContain(").content;");
  });

  it("does not take a mapped history for a prefill", async () => {
    const turn = '(m) => (m.role === "user" ? new HumanMessage(m.text) : new AIMessage(m.text))';
    expect((await run(`${SONNET}export const ask = (all) => llm.invoke(all.map(${turn}));`)).reviews).toEqual([]);
  });
});

describe("holds", () => {
  it.each([
    [`${SONNET}await llm.invoke([["human", "x"], ["ai", "{"]]);`, "assistant turn"],
    [`${SONNET}await ChatPromptTemplate.fromMessages([new AIMessage("{")]).pipe(llm).invoke({});`, "assistant turn"],
    [`${SONNET}llmToolSelectorMiddleware({ model: llm });`, "goes into `llmToolSelectorMiddleware`"],
    [`${SONNET}await llm.bindTools([], { tool_choice: "any" }).stream("x");`, "in this stream"],
    [`${SONNET}export const bound = llm.bindTools([], { tool_choice: "any" });`, "cannot be seen"],
    [`${SONNET}createReactAgent({ llm, tools: [], responseFormat: z.object({}) });`, "no other way"],
    [`${SONNET}createAgent({ model: llm, responseFormat: z.object({ n: z.number().min(1) }) });`, "its schema"],
    [`${OPUS}export const route = async (res) => res.json(await llm.invoke("x"));`, "goes into `res.json`"],
    [`${OPUS}(await llm.invoke("x")).content[0].text;`, "starts with a thinking block"],
    [
      `${OPUS}export const node = async (state) =>
        ({ messages: [await llm.invoke([["system", \`It is \${new Date()}\`], ...state.messages])] });`,
      "differs between the turns",
    ],
  ])("%s", async (body, reason) => {
    const { code, reviews } = await run(body);
    expect(code).toMatch(/model: "claude-\w+-4-6"/);
    expect(reviews.join("\n")).toContain(reason);
  });

  it.each([
    ["new ChatAnthropic({ temperature: 0 });", "1.6", "its own default"],
    ['createAgent({ model: "anthropic:claude-sonnet-4-6" });', "1.3", "has no options"],
    [`${OPUS}await llm.pipe(new StringOutputParser()).stream("x");`, "0.3", "Upgrade @langchain/core to 1.1.25"],
  ] as const)("%s on %s", async (body, version, reason) => {
    expect((await run(body, version)).reviews.join("\n")).toContain(reason);
  });
});

describe("a history's other turns", () => {
  it.each([
    "turn instanceof HumanMessage && turn.content[0].type === 'image_url'",
    "turn.getType() === 'tool' ? turn.content[0].id : undefined",
    "JSON.stringify(turn.content) === JSON.stringify(history[0].content)",
  ])("%s stays as it is", async (read) => {
    const { code, reviews } = await run(
      `${OPUS}const history = [new HumanMessage("Hi")];
      history.push(await llm.invoke(history));
      export const found = history.some((turn) => ${read});`,
    );
    expect(code).toContain("claude-opus-5-5");
    expect(code).toContain(read);
    expect(reviews).toEqual([]);
  });
});
