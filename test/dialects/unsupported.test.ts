import { expect, test } from "vitest";
import { migrateTexts } from "../engine/project.js";

const HEAD = `import { ChatAnthropic } from "@langchain/anthropic";
import { BedrockChat } from "@langchain/community/chat_models/bedrock";
import { ChatVertexAI } from "@langchain/google-vertexai";
import OpenAI from "openai";
const gateway = new OpenAI({ baseURL: "https://openrouter.ai/api/v1" });
`;

/** Each sends `OPTIONS`. */
const CLIENTS = {
  "a subclass": "class Traced extends ChatAnthropic {}\nnew Traced({ OPTIONS });",
  "a subclass's constructor": "class Own extends ChatAnthropic { constructor() { super({ OPTIONS }); } }\nnew Own();",
  BedrockChat: "new BedrockChat({ OPTIONS });",
  ChatVertexAI: "new ChatVertexAI({ OPTIONS });",
  "the Responses API": 'gateway.responses.create({ OPTIONS, input: "Hello." });',
};

async function outcomeOf(code: string, options: string) {
  const { requests, findings, after } = await migrateTexts({ "main.ts": HEAD + code.replace("OPTIONS", options) });
  return {
    states: requests.map(({ state }) => state),
    needsReview: findings.some(({ status }) => status === "review"),
    text: after["main.ts"],
  };
}

test.each(Object.entries(CLIENTS))("%s is held until nothing is left to change", async (_, code) => {
  const held = { states: ["held"], needsReview: true };
  expect(await outcomeOf(code, 'model: "claude-sonnet-4-6"')).toMatchObject(held);
  expect(await outcomeOf(code, 'model: "claude-sonnet-5-5", temperature: 0')).toMatchObject(held);
  expect(await outcomeOf(code, 'model: "claude-sonnet-5-5"')).toMatchObject({
    states: ["unchanged"],
    needsReview: false,
  });
});

test("an id that a subclass shares with a chat class stays", async () => {
  const code = `const MODEL = "claude-sonnet-4-6";\n${CLIENTS["a subclass"]}\nnew ChatAnthropic({ model: MODEL });`;
  const { states, text } = await outcomeOf(code, "model: MODEL");
  expect(states).toEqual(["held", "held"]);
  expect(text).toContain('MODEL = "claude-sonnet-4-6"');
});

test("structured output through such a client is held on the new model too", async () => {
  const code = "new BedrockChat({ OPTIONS }).withStructuredOutput(schema);";
  expect((await outcomeOf(code, 'model: "us.anthropic.claude-sonnet-5-5"')).states).toEqual(["held"]);
});

test("another provider's model is no request", async () => {
  const outcome = await outcomeOf(CLIENTS.ChatVertexAI, 'model: "gemini-2.5-pro", temperature: 0');
  expect(outcome).toMatchObject({ states: [], needsReview: false });
});
