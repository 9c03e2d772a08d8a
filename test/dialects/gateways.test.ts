import { describe, expect, it } from "vitest";
import { migrateTexts, type Texts } from "../engine/project.js";

const CLIENT = `import OpenAI from "openai";
const client = new OpenAI({ baseURL: "https://openrouter.ai/api/v1" });
const tools = [{ type: "function", function: { name: "label", description: "Labels a text", parameters: { type: "object" } } }];
`;

/** `code` is `main.ts` with its white space collapsed. A second run must change nothing. */
async function run(main: string, others: Texts = {}) {
  const { after, findings } = await migrateTexts({ "main.ts": main, ...others });
  expect((await migrateTexts(after)).changes).toEqual([]);
  const reviews = findings.filter(({ status }) => status === "review").map(({ message }) => message);
  return { code: (after["main.ts"] ?? "").replaceAll(/\s+/g, " "), reviews };
}

describe("OpenAI-shaped clients", () => {
  it("unforces, asks for the call and checks the reply", async () => {
    const { code, reviews } = await run(`${CLIENT}export async function label(text: string) {
  const reply = await client.chat.completions.create({
    model: "anthropic/claude-sonnet-4",
    temperature: 0,
    messages: [{ role: "system", content: "Label it." }, { role: "user", content: text }],
    tools,
    tool_choice: { type: "function", function: { name: "label" } },
  });
  return reply.choices[0].message.tool_calls![0];
}`);
    expect(code).toContain('model: "anthropic/claude-sonnet-5.5", messages');
    expect(code).toContain("Label it.\\n\\nRespond by calling the label tool.");
    expect(code).toContain('tool_choice: "auto", }); if (!reply.choices[0]?.message.tool_calls?.length) { throw');
    expect(reviews).toEqual([]);
  });

  it("keeps another provider's settings in a shared wrapper", async () => {
    const { code } = await run(`const ask = (model: string) =>
  fetch("https://openrouter.ai/api/v1/chat/completions", {
    method: "POST",
    body: JSON.stringify({ model, temperature: 0.2, messages: [] }),
  });
ask("openai/gpt-4o");
ask("anthropic/claude-opus-4.6");`);
    expect(code).toContain('ask("anthropic/claude-opus-5.5")');
    expect(code).toMatch(/\.\.\.\(\S*model.* && \{ temperature: 0\.2 \}\)/);
  });

  it("warns before the author's own silent fallback", async () => {
    const { code, reviews } = await run(`import axios from "axios";
export async function label() {
  const { data } = await axios.post(\`\${process.env.LITELLM_URL}/chat/completions\`, {
    model: "anthropic/claude-sonnet-4",
    messages: [{ role: "user", content: "x" }],
    tool_choice: "required",
  });
  const call = data.choices[0].message.tool_calls?.[0];
  if (!call) return null;
  return call;
}`);
    expect(code).toContain("anthropic/claude-sonnet-5-5");
    expect(code).toContain("console.warn(");
    expect(reviews).toEqual([expect.stringContaining("can now skip the call")]);
  });

  it("leaves a call that no Claude id reaches", async () => {
    const main = `${CLIENT}client.chat.completions.create({ model: process.env.MODEL, temperature: 0, tool_choice: "required" });`;
    const { changes, requests } = await migrateTexts({
      "main.ts": main,
      "ids.ts": 'export const A = "claude-sonnet-5-5";',
    });
    expect([changes, requests]).toEqual([[], []]);
  });

  it.each([
    ['stream: true, tools, tool_choice: "required", messages: []', "no check for that fits"],
    ['messages: [{ role: "assistant", content: "{" }]', "assistant turn"],
  ])("holds %s", async (settings, reason) => {
    const { code, reviews } = await run(
      `${CLIENT}client.chat.completions.create({ model: "anthropic/claude-sonnet-4.5", ${settings} });`,
    );
    expect(code).toContain("claude-sonnet-4.5");
    expect(reviews.join("\n")).toContain(reason);
  });
});

describe("the Agent SDK", () => {
  it.each([
    ["0.1.77", false],
    ["0.3.284", true],
  ])("on %s keeps a thinking budget: %s", async (version, keeps) => {
    const { code, reviews } = await run(
      `import { query } from "@anthropic-ai/claude-agent-sdk";
const agents = { critic: { prompt: "Find faults.", model: "claude-opus-4-6" }, scout: { prompt: "Look.", model: "haiku" } };
query({ prompt: "x", options: { model: "claude-sonnet-4-6", maxThinkingTokens: 4000, agents } });`,
      { "package.json": JSON.stringify({ dependencies: { "@anthropic-ai/claude-agent-sdk": version } }) },
    );
    expect(code).toMatch(/claude-opus-5-5.*"haiku".*claude-sonnet-5-5/);
    expect(code.includes("maxThinkingTokens")).toBe(keeps);
    expect(reviews).toEqual([]);
  });
});

it("reports an old id among a request's fallback models", async () => {
  const { reviews } = await run(`${CLIENT}export const ask = (messages: never) =>
  client.chat.completions.create({ model: "anthropic/claude-sonnet-4.6", models: ["openai/gpt-4o", "anthropic/claude-opus-4.6"], messages });`);
  expect(reviews).toEqual([expect.stringContaining("anthropic/claude-opus-4.6")]);
});
