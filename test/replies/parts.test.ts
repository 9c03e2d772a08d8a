/** Readers of what frameworks make of a reply. */
import { describe, expect, test } from "vitest";
import { migrateTexts, type Texts } from "../engine/project.js";

async function migrated(dependencies: object, code: string, more: Texts = {}) {
  const files = { "package.json": JSON.stringify({ dependencies }), "a.ts": code, ...more };
  const { after, findings } = await migrateTexts(files, {});
  expect((await migrateTexts(after, {})).changes).toEqual([]);
  return {
    code: Object.values(after)
      .join("\n")
      .replace(/\s*\n\s*/g, ""),
    held: findings.flatMap(({ holds }) => holds?.reason ?? []).join(" "),
  };
}

describe("the AI SDK", () => {
  const AI6 = { ai: "^6.0.116", "@ai-sdk/anthropic": "^3.0.58" };
  const SKIPS = '.filter((part) => part.type !== "reasoning")';
  const run = (code: string, more?: Texts, id = "claude-opus-4-6") =>
    migrated(
      AI6,
      `import { anthropic } from "@ai-sdk/anthropic";
import { generateText, streamText } from "ai";
export async function run(io: any) {\n${code.replace("ASK", `model: anthropic("${id}"), prompt: "Hi"`)}\n}\n`,
      more,
    );
  const CATCH_ALL =
    'const { content } = await generateText({ ASK });\nreturn content.map((p) => (p.type === "text" ? p.text : "?"));';

  test.each([
    CATCH_ALL,
    'const { steps } = await generateText({ ASK });\nreturn steps.map((s) => s.content.every((p) => p.type === "text"));',
    "return (await generateText({ ASK })).content.length;",
    "streamText({ ASK, onFinish: ({ content }) => io.save(content[0]) });",
  ])("skips reasoning in %s", async (reader) => {
    const { code, held } = await run(reader);
    expect(held).toBe("");
    expect(code).toContain(SKIPS);
  });

  test.each([
    'return (await generateText({ ASK })).content.filter((p) => p.type === "text");',
    'for await (const p of streamText({ ASK }).fullStream) if ("text" in p) io.write(p.text);',
    "for await (const p of streamText({ ASK }).fullStream) io.send(p);",
  ])("leaves %s", async (reader) => {
    const { code, held } = await run(reader);
    expect({ held, skips: code.includes(SKIPS) }).toEqual({ held: "", skips: false });
  });

  test("leaves a catch-all where thinking is turned off", async () => {
    expect((await run(CATCH_ALL, {}, "claude-sonnet-4-6")).code).not.toContain(SKIPS);
  });

  test("passes over reasoning for a stream's reader that throws on parts it does not know", async () => {
    const { code } = await run(`for await (const p of streamText({ ASK }).fullStream) {
  if (/^(start|finish|text)/.test(p.type)) io.send(p);
  else throw new Error("Unknown part");
}`);
    expect(code).toContain('if (p.type.startsWith("reasoning")) continue;');
  });

  test("holds where reasoning is sent back in a window of the history", async () => {
    const { held } = await run(`const turns = [];
for (const content of io.questions) {
  turns.push({ role: "user", content });
  const { response } = await generateText({ model: anthropic("claude-opus-4-8"), messages: turns.slice(-5) });
  turns.push(...response.messages);
}`);
    expect(held).toMatch(/changes the earlier turns/);
  });

  test.each([
    ['m.parts.flatMap((p) => ("text" in p ? [p.text] : []))', true],
    ["m.parts[1]", true],
    ['m.parts.map((p) => (p.type === "text" ? p.text : null))', false],
  ])("in a client, %s skips reasoning: %s", async (reader, skips) => {
    const client = {
      "b.ts": `import type { UIMessage } from "ai";\nexport const show = (m: UIMessage) => ${reader};\n`,
    };
    const { code, held } = await run("return streamText({ ASK }).toUIMessageStreamResponse();", client);
    expect({ held, skips: code.includes(SKIPS) }).toEqual({ held: "", skips });
  });
});

describe("LangChain", () => {
  const run = (reader: string) =>
    migrated(
      { "@langchain/anthropic": "^1.6.12", "@langchain/core": "^1.5.7" },
      `import { ChatAnthropic } from "@langchain/anthropic";
import { HumanMessage } from "@langchain/core/messages";
export async function run(asked: HumanMessage) {
  const reply = await new ChatAnthropic({ model: "claude-opus-4-6" }).invoke([asked]);
  return ${reader};
}\n`,
    );

  test.each([
    "reply.content.toString()",
    'typeof reply.content === "string" ? reply.content : JSON.stringify(reply.content)',
  ])("%s becomes the text alone", async (reader) => {
    expect((await run(reader)).code).toContain("return reply.text;");
  });

  test("a user's message that is searched for keeps its content", async () => {
    const reader = "[asked, reply].find((m) => m instanceof HumanMessage)?.content";
    expect(await run(reader)).toEqual({ held: "", code: expect.stringContaining(reader) as string });
  });
});
