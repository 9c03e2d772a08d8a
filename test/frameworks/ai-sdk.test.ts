import { beforeAll, expect, test } from "vitest";
import { expectMigrated, install, INSTALL_TIMEOUT } from "./harness.js";

beforeAll(() => install("ai4", "ai5", "ai5-raised", "ai5-latest", "ai6", "ai7"), INSTALL_TIMEOUT);

/** A program that imports `names` from `ai`, and has a Claude `model` and Zod at hand. */
function main(names: string, body: string, id = "claude-sonnet-4-6"): Record<string, string> {
  const imports = [
    'import { anthropic } from "@ai-sdk/anthropic";',
    `import { ${names} } from "ai";`,
    ...(body.includes("z.") ? ['import { z } from "zod";'] : []),
  ];
  return { "src/main.ts": `${imports.join("\n")}\n\nconst model = anthropic("${id}");\n${body}\n` };
}

function toolsFor(set: string): string {
  const schema = set === "ai4" ? "parameters" : "inputSchema";
  return `
const tools = {
  refund: tool({ ${schema}: z.object({ order: z.string() }) }),
  escalate: tool({ ${schema}: z.object({ team: z.string() }) }),
};`;
}

const LINES: [string, string?][] = [
  ["ai4", undefined],
  ["ai5", undefined],
  ["ai5", "ai5-raised"],
  ["ai6", undefined],
  ["ai7", undefined],
];

test.each(LINES)("%s %s: a forced tool is still called, and a skipped call throws", async (set, raisedTo) => {
  const body = `${toolsFor(set)}
export async function run() {
  const { toolCalls } = await generateText({
    model,
    tools,
    toolChoice: { type: "tool", toolName: "escalate" },
    temperature: 0.2,
    prompt: "My parcel is lost.",
  });
  return toolCalls.map((call) => call.toolName);
}`;
  const { value, program } = await expectMigrated(set, main("generateText, tool", body), { raisedTo });
  expect(value).toEqual(["escalate"]);
  expect((await program.run("skip")).error).toMatch(/No escalate call|ToolChoiceViolation/);
});

test.each(["ai4", "ai5", "ai6", "ai7"])("%s: a skipped call puts an error into a stream", async (set) => {
  const body = `${toolsFor(set)}
export async function run() {
  const result = streamText({
    model,
    tools,
    toolChoice: "required",
    onError: () => {},
    prompt: "My parcel is lost.",
  });
  const seen: string[] = [];
  for await (const part of result.fullStream) {
    if (part.type === "tool-call" || part.type === "error") seen.push(part.type);
  }
  return seen;
}`;
  const { program } = await expectMigrated(set, main("streamText, tool", body));
  expect((await program.run("skip")).value).toEqual(["error"]);
});

test.each(LINES.toSpliced(1, 1))("%s %s: an object comes without a forced tool", async (set, raisedTo) => {
  const body = `
const schema = z.object({ city: z.string(), nights: z.number() });

export async function run() {
  const result = await generateObject({ model, schema, prompt: "A weekend away." });
  return result.object;
}`;
  const { value } = await expectMigrated(set, main("generateObject", body, "claude-opus-4-6"), { raisedTo });
  expect(value).toEqual({ city: "sample", nights: 1 });
});

test("`ai` is raised too where the provider's own tools must fit it", async () => {
  const body = `
export async function run() {
  const tools = { bash: anthropic.tools.bash_20250124({ execute: async () => "" }) };
  return (await generateText({ model, tools, prompt: "Hello" })).text;
}`;
  const { requests } = await expectMigrated("ai5", main("generateText", body), { raisedTo: "ai5-latest" });
  expect(requests[0]?.thinking).toEqual({ type: "between_tools" });
});

test("a call that is forced on the first step only", async () => {
  const body = `
export async function run() {
  const { steps } = await generateText({
    model,
    tools: { lookUp: tool({ inputSchema: z.object({ id: z.string() }), execute: async () => "found" }) },
    stopWhen: stepCountIs(3),
    prepareStep: ({ stepNumber }) => {
      if (stepNumber === 0) return { toolChoice: { type: "tool", toolName: "lookUp" } };
      return {};
    },
    prompt: "Where is my order?",
  });
  return steps.map((step) => step.toolCalls.length);
}`;
  const { value, program } = await expectMigrated("ai6", main("generateText, stepCountIs, tool", body));
  expect(value).toEqual([1, 0]);
  expect((await program.run("skip")).error).toContain("No lookUp call");
});

test("another provider keeps its settings, and `content[0]` stays the text", async () => {
  const { requests, others } = await expectMigrated("ai6", {
    "src/models.ts": `import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";

export const models = { fast: openai.chat("gpt-4.1"), good: anthropic("claude-sonnet-4-6"), best: anthropic("claude-opus-4-6") };
`,
    "src/main.ts": `import { generateText } from "ai";
import { models } from "./models";

async function ask(name: keyof typeof models) {
  const result = await generateText({
    model: models[name],
    temperature: 0.4,
    maxOutputTokens: 300,
    prompt: "Hello",
  });
  return result.content[0].type;
}

export const run = async () => [await ask("fast"), await ask("good"), await ask("best")];
`,
  });
  expect(others).toMatchObject([{ temperature: 0.4, max_tokens: 300 }]);
  expect(requests.map((body) => body.max_tokens)).toEqual([4000, 4000]);
});

test("settings in middleware are found", async () => {
  const body = `
const tuned = wrapLanguageModel({
  model,
  middleware: defaultSettingsMiddleware({
    settings: {
      topK: 5,
      providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 2000 } } },
    },
  }),
});
const app = customProvider({ languageModels: { chat: tuned } });

export const run = async () => (await generateText({ model: app.languageModel("chat"), prompt: "Hello" })).text;`;
  const names = "customProvider, defaultSettingsMiddleware, generateText, wrapLanguageModel";
  const { requests } = await expectMigrated("ai6", main(names, body));
  expect(requests[0]?.thinking).toEqual({ type: "adaptive" });
});
