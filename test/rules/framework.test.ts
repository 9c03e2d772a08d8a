import { expect, test } from "vitest";
import { FRAMEWORK_PACKAGE } from "../../src/claude/framework-packages.js";
import { expectMarked, findingsOf } from "./project.js";

const AI = `import { generateText, generateObject, streamText, wrapLanguageModel, ToolLoopAgent } from "ai";
  import { anthropic } from "@ai-sdk/anthropic";
  import { bedrock } from "@ai-sdk/amazon-bedrock";
  import { openai } from "@ai-sdk/openai";`;

test("AI SDK: a forced choice on each way to name Claude, and on no other model", async () => {
  const messages = await expectMarked("framework", {
    "a.js": `${AI}
      const wrapped = wrapLanguageModel({ model: bedrock("us.anthropic.claude-opus-4-6-v1") });
      generateText({ model: anthropic("claude-opus-5-5"), toolChoice: "required" }); //! review
      streamText({ model: wrapped, toolChoice: { type: "tool", toolName: "f" } }); //! review
      new ToolLoopAgent({ model: "anthropic/claude-sonnet-4.6", toolChoice: "required" }); //! review
      generateText({ model: anthropic("claude-opus-5"), prepareStep: () => ({ toolChoice: "required" }) }); //! review
      generateText({ model: anthropic("claude-haiku-4-5"), toolChoice: "required" }); //! hint
      generateText({ model: anthropic(process.env.MODEL), toolChoice: "required" }); //! hint
      export const any = (model) => generateText({ model, toolChoice: "required" }); //! hint
      generateText({ model: anthropic("claude-opus-5-5"), toolChoice: "auto" });
      generateText({ model: bedrock("amazon.nova-pro-v1:0"), toolChoice: "required" });
      generateText({ model: openai(process.env.MODEL), toolChoice: "required" });
      generateText({ model: "google/gemini-3-pro", toolChoice: "required" });`,
  });
  expect(messages[0]).toMatch(/claude-opus-5-5 rejects.*toolChoice: "auto"/);
});

test("AI SDK: each caller of a wrapper is judged by its own model", async () => {
  await expectMarked("framework", {
    "llm.js": `import { generateText } from "ai";
      export const ask = (options) => generateText({ maxRetries: 1, ...options });
      export const pick = (model, toolChoice) => generateText({ model, toolChoice });`,
    "a.js": `${AI}
      import { ask, pick } from "./llm.js";
      ask({ model: anthropic("claude-sonnet-5"), toolChoice: "required" }); //! review
      ask({ model: openai("gpt-5"), toolChoice: "required" });
      pick(anthropic("claude-sonnet-5"), "required"); //! review
      pick(openai("gpt-5"), "required");`,
  });
});

test.each([
  [{ ai: "^4.3.0", "@ai-sdk/anthropic": "^1.2.0" }, ["review"]],
  [{ ai: "^5.0.0", "@ai-sdk/anthropic": "^2.0.40" }, ["review"]],
  [{ ai: "^5.0.0", "@ai-sdk/anthropic": "^2.0.107" }, []],
  [{ ai: "^6.0.0", "@ai-sdk/anthropic": "^3.0.146" }, []],
])("AI SDK: generateObject with %j", async (dependencies, statuses) => {
  const findings = await findingsOf("framework", {
    "package.json": JSON.stringify({ dependencies }),
    "a.js": `${AI}
      generateObject({ model: anthropic("claude-sonnet-5"), schema });
      generateObject({ model: anthropic("claude-sonnet-5"), output: "no-schema" });
      generateObject({ model: openai("gpt-5"), schema });`,
  });
  expect(findings.map(({ status }) => status)).toEqual(statuses);
});

test("a framework's own repository is read like any other", async () => {
  await expectMarked("framework", {
    "packages/ai/package.json": '{ "name": "ai" }',
    "packages/provider/package.json": '{ "name": "@ai-sdk/provider" }',
    "packages/ai/src/index.js": "export function generateText() {}",
    "demo/a.js": `${AI}\ngenerateText({ model: anthropic("claude-sonnet-5"), toolChoice: "required" }); //! review`,
  });
});

test("--to and --from decide whether the forcing is in the way", async () => {
  const call = `${AI}\ngenerateText({ model: anthropic("claude-haiku-4-5"), toolChoice: "required" });`;
  await expectMarked("framework", { "a.js": `${call} //! review` }, { to: "claude-sonnet-5-5" });
  await expectMarked("framework", { "a.js": `${call} //! hint` }, { to: "claude-sonnet-5-5", from: ["claude-opus-5"] });
});

test("LangChain", async () => {
  const messages = await expectMarked("framework", {
    "a.js": `import { ChatAnthropic } from "@langchain/anthropic";
      import { ChatBedrockConverse } from "@langchain/aws";
      import { ChatOpenAI } from "@langchain/openai";
      const llm = new ChatAnthropic({ model: "claude-opus-4-8" });
      llm.withRetry().withStructuredOutput(schema); //! review
      new ChatBedrockConverse({ model: "anthropic.claude-opus-5" }).withStructuredOutput(schema); //! review
      llm.bindTools(tools, { tool_choice: "lookup" }); //! review
      llm.bindTools(tools).invoke("Hi", { tool_choice: "any" }); //! review
      new ChatOpenAI({ model: "anthropic/claude-opus-5" }).withStructuredOutput(schema); //! hint
      llm.bindTools(tools, { tool_choice: "auto" });
      llm.withStructuredOutput(schema, { method: "jsonSchema" });
      new ChatAnthropic({ model: "claude-opus-5", thinking: { type: "adaptive" } }).withStructuredOutput(schema);
      new ChatBedrockConverse({ model: "anthropic.claude-opus-5", supportsToolChoiceValues: ["auto"] }).withStructuredOutput(schema);
      new ChatOpenAI({ model: "gpt-5" }).withStructuredOutput(schema);`,
  });
  expect(messages[0]).toContain('method: "jsonSchema"');
  expect(messages[1]).toContain("supportsToolChoiceValues");
});

test("agent-kit: an agent's own model, else its network's", async () => {
  await expectMarked("framework", {
    "a.js": `import { anthropic, openai, createAgent, createNetwork } from "@inngest/agent-kit";
      const claude = anthropic({ model: "claude-sonnet-4-6" });
      const own = createAgent({ model: openai({ model: "gpt-5" }), tool_choice: "any" });
      const inherits = createAgent({ tool_choice: "plan" }); //! review
      const later = createAgent({ model: claude });
      later.tool_choice = "finish"; //! review
      createNetwork({ agents: [own, inherits, later], defaultModel: claude });`,
  });
});

test("OpenAI-shaped requests get a hint only where the id is Claude's", async () => {
  await expectMarked("framework", {
    "a.js": `import OpenAI from "openai";
      const { completions } = new OpenAI({ baseURL: "https://gateway.example/v1" }).chat;
      const named = { type: "function", function: { name: "f" } };
      completions.create({ model: "anthropic/claude-opus-5.5", tool_choice: named }); //! hint
      fetch(url, { body: JSON.stringify({ model: "claude-sonnet-5", tool_choice: "required" }) }); //! hint
      completions.create({ model: "gpt-5", tool_choice: named });
      completions.create({ model: process.env.MODEL, tool_choice: "required" });`,
  });
});

test("a project that never names Claude gets nothing", async () => {
  await expectMarked("framework", {
    "a.js":
      'import { generateText } from "ai";\nexport const f = (model) => generateText({ model, toolChoice: "required" });',
  });
});

test("package names match whole", () => {
  const names = ["ai", "ai/rsc", "@langchain/core/tools", "airtable", "openai-tokens", "@anthropic-ai/sdk"];
  expect(names.filter((name) => FRAMEWORK_PACKAGE.test(name))).toEqual(names.slice(0, 3));
});
