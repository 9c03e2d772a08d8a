import { expect, test } from "vitest";
import { verdictOn } from "./programs.js";

const AWS =
  'const { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand, InvokeModelWithResponseStreamCommand } = await import("@aws-sdk/client-bedrock-runtime");';
const MODEL = 'modelId: "us.anthropic.claude-opus-4-8"';
const TOOLS =
  'toolConfig: { tools: [{ toolSpec: { name: "save", inputSchema: { json: {} } } }], toolChoice: { tool: { name: "save" } } }';
const send = (command: string, input: string): string =>
  `${AWS}\nconst res = await new BedrockRuntimeClient({}).send(new ${command}({ ${MODEL}, ${input} }));\n`;
const MESSAGES = 'messages: [{ role: "user", content: [{ text: "Hello." }] }]';

test("a Converse reader that takes every block for text skips reasoning", async () => {
  const { code } = await verdictOn(
    `${send("ConverseCommand", MESSAGES)}return res.output.message.content.map((b) => b.text.trim());`,
  );
  expect(code).toContain(".filter((block) => !block.reasoningContent).map(");
});

test("a Converse stream that tests for text moves as it is", async () => {
  const reader =
    "for await (const e of res.stream) if (e.contentBlockDelta?.delta?.text) io.say(e.contentBlockDelta.delta.text);";
  const { held, mended } = await verdictOn(send("ConverseStreamCommand", MESSAGES) + reader);
  expect({ held, mended }).toEqual({ held: "", mended: false });
});

test("a Converse stream that adds up every delta gets a default", async () => {
  const reader =
    'let out = ""; for await (const e of res.stream) if (e.contentBlockDelta) out += e.contentBlockDelta.delta.text; return out;';
  expect((await verdictOn(send("ConverseStreamCommand", MESSAGES) + reader)).code).toContain('delta.text ?? ""');
});

test("a forced Converse stream is guarded", async () => {
  const reader =
    'let json = "";\nfor await (const e of res.stream) {\n  json += e.contentBlockDelta?.delta?.toolUse?.input ?? "";\n}\nreturn json;';
  const { code } = await verdictOn(send("ConverseStreamCommand", `${MESSAGES}, ${TOOLS}`) + reader);
  expect(code).toContain('outcome.stopReason !== "tool_use"');
});

test("the chunks of an invoked model's stream are followed through their decoding", async () => {
  const body = 'body: JSON.stringify({ anthropic_version: "bedrock-2023-05-31", max_tokens: 900, messages: asked })';
  const reader = `for await (const { chunk } of res.body) {
    const e = JSON.parse(new TextDecoder().decode(chunk.bytes));
    if (e.type === "content_block_delta") io.say(e.delta.text);
  }`;
  const { code } = await verdictOn(send("InvokeModelWithResponseStreamCommand", body) + reader);
  expect(code).toContain('e.delta.type === "text_delta"');
});
