import { beforeAll, describe, expect, test } from "vitest";
import { expectMigrated, install, INSTALL_TIMEOUT, Program } from "./harness.js";

const SETS = ["langchain03", "langchain13", "langchain16"];
const SLOW = { timeout: 180_000 };

beforeAll(() => install(...SETS), INSTALL_TIMEOUT);

const TOOLS = `import { tool } from "@langchain/core/tools";
import { z } from "zod";

export const route = tool(async ({ to }) => to, {
  name: "route",
  description: "Routes a ticket",
  schema: z.object({ to: z.string() }),
});
export const close = tool(async () => "closed", { name: "close", description: "Closes it", schema: z.object({}) });
export const Grade = z.object({ isRelevant: z.boolean(), reason: z.string().max(80) });
export const Labels = z.object({ note: z.string().optional(), team: z.string() });
`;

const FACTORY = `import { ChatAnthropic } from "@langchain/anthropic";

export const make = (model: string) => new ChatAnthropic({ model, temperature: 0 });
`;

const USES = `import { HumanMessage } from "@langchain/core/messages";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { make } from "./llm";
import { close, Grade, Labels, route } from "./tools";

const prompt = ChatPromptTemplate.fromTemplate("Answer {question}");

export async function run() {
  const sonnet = make("claude-sonnet-4-6");
  const opus = make("claude-opus-4-6");
  const routed = await sonnet.bindTools([close, route], { tool_choice: "route" }).invoke([new HumanMessage("Help")]);
  const grade = await sonnet.withStructuredOutput(Grade).invoke("Grade this.");
  const labels = await prompt.pipe(sonnet.withStructuredOutput(Labels)).invoke({ question: "this" });
  const { content } = await opus.invoke("Hello");
  const parsed = await prompt.pipe(opus).pipe(new StringOutputParser()).invoke({ question: "this" });
  let streamed = "";
  for await (const chunk of await opus.stream("Hello")) streamed += chunk.content;
  return [routed.tool_calls?.[0]?.args, grade, labels, content, parsed, streamed];
}
`;

test.each(SETS)("%s: one factory, two models and each kind of use", SLOW, async (set) => {
  // The API version that 1.6 sends takes no sampling on any model.
  const factory = set === "langchain16" ? FACTORY.replace(", temperature: 0", "") : FACTORY;
  const { program } = await expectMigrated(set, { "src/tools.ts": TOOLS, "src/llm.ts": factory, "src/main.ts": USES });
  expect((await program.run("skip")).error).toContain("Expected a call to route");
  expect((await program.run("answer", "answer", "skip")).error).toMatch(/tool call/i);
});

describe.each(SETS.slice(1))("%s", (set) => {
  test("an agent with a response format", SLOW, async () => {
    const main = `import { ChatAnthropic } from "@langchain/anthropic";
import { createAgent, toolStrategy } from "langchain";
import { z } from "zod";

const agent = createAgent({
  model: new ChatAnthropic({ model: "claude-sonnet-4-6" }),
  responseFormat: toolStrategy(z.object({ team: z.string() })),
});

export const run = async () => (await agent.invoke({ messages: [{ role: "user", content: "Help" }] })).structuredResponse;
`;
    expect((await expectMigrated(set, { "src/main.ts": main })).value).toEqual({ team: "sample" });
  });

  test("a Haiku that shares the calls is sent as before", SLOW, async () => {
    const main = `import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { initChatModel } from "langchain";
import { Grade, Labels, route } from "./tools";

const load = async (name: string): Promise<BaseChatModel> => await initChatModel(name, { maxTokens: 8000 });

async function ask(model: string) {
  const labels = await (await load(model)).withStructuredOutput(Labels).invoke("Label this.");
  const llm = new ChatAnthropic({ model });
  const routed = await llm.bindTools([route], { tool_choice: "route" }).invoke("Help");
  return [labels, routed.tool_calls?.[0]?.args, await llm.withStructuredOutput(Grade).invoke("Grade this.")];
}

export const run = async () => [await ask("claude-sonnet-4-6"), await ask("claude-haiku-4-5")];
`;
    const program = new Program(set, { "src/tools.ts": TOOLS, "src/main.ts": main });
    const before = await program.run();
    await program.migrate();
    expect(program.typeErrors()).toBe("");
    const after = await program.run();
    expect([after.rejections, after.error, after.value]).toEqual([[], undefined, before.value]);
    expect(after.requests.slice(0, 3).map(({ model }) => model)).toEqual(Array(3).fill("claude-sonnet-5-5"));
    expect(after.requests.slice(3)).toEqual(before.requests.slice(3));
  });
});

test("a graph's state is read as text, and OpenAI's requests stay", SLOW, async () => {
  const main = `import { ChatAnthropic } from "@langchain/anthropic";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { z } from "zod";

function make(provider: string): BaseChatModel {
  if (provider === "openai") return new ChatOpenAI({ model: "gpt-4", temperature: 0 });
  return new ChatAnthropic({ model: "claude-opus-4-6" });
}

async function ask(provider: string) {
  const llm = make(provider);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("reply", async (state) => ({ messages: [await llm.invoke(state.messages)] }))
    .addEdge("__start__", "reply")
    .compile();
  const { messages } = await graph.invoke({ messages: [{ role: "user", content: "Hello" }] });
  const grade = await llm.withStructuredOutput(z.object({ isKind: z.boolean() })).invoke("Grade this.");
  return [messages.at(-1)?.content, grade ?? null];
}

export const run = async () => [await ask("anthropic"), await ask("openai")];
`;
  expect((await expectMigrated("langchain16", { "src/main.ts": main })).others).toHaveLength(2);
});

test("the openai package sends a gateway no forced tool, and a skipped call throws", SLOW, async () => {
  const main = `import OpenAI from "openai";

const client = new OpenAI({ baseURL: "https://openrouter.ai/api/v1" });
const tools = ["route", "close"].map((name) => ({ type: "function" as const, function: { name } }));

export async function run() {
  const reply = await client.chat.completions.create({
    model: "anthropic/claude-sonnet-4.6",
    temperature: 0,
    messages: [{ role: "user", content: "Help" }],
    tools: [tools[0], tools[1]],
    tool_choice: { type: "function", function: { name: "route" } },
  });
  return reply.choices[0].message.tool_calls;
}
`;
  const program = new Program("langchain16", { "src/main.ts": main });
  await program.migrate();
  expect(program.typeErrors()).toBe("");
  const { others, error } = await program.run();
  expect(others).toEqual([
    {
      model: "anthropic/claude-sonnet-5.5",
      messages: expect.arrayContaining([{ role: "user", content: "Respond by calling the route tool." }]),
      tools: expect.any(Array),
      tool_choice: "auto",
    },
  ]);
  expect(error).toContain("Expected a call to route");
});
