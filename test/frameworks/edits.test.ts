/** What needs no installed package: holds, versions and the ways in which a model reaches a call. */
import { expect, test } from "vitest";
import type { Options } from "../../src/hosts/api.js";
import { migrateTexts, type Texts } from "../engine/project.js";

const AI4 = { ai: "^4.3.19", "@ai-sdk/anthropic": "^1.2.12" };
const AI5 = { ai: "^5.0.60", "@ai-sdk/anthropic": "^2.0.23" };
const AI6 = { ai: "^6.0.116", "@ai-sdk/anthropic": "^3.0.58" };
const SOURCE_ONLY = { paths: ["a.ts"] };

const HEAD = `import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
import { generateObject, generateText, streamObject, wrapLanguageModel } from "ai";
import { z } from "zod";

const model = anthropic("claude-sonnet-4-6");
`;

async function migrated(dependencies: object, code: string, options: Options = {}, more: Texts = {}) {
  const files = { "package.json": JSON.stringify({ dependencies }, null, "\t"), "a.ts": HEAD + code, ...more };
  const result = await migrateTexts(files, options);
  expect((await migrateTexts(result.after, options)).changes).toEqual([]);
  const reviews = result.findings.filter(({ status }) => status === "review").map(({ message }) => message);
  return { ...result, code: result.after["a.ts"] ?? "", manifest: result.after["package.json"] ?? "", reviews };
}

const TEXT = 'generateText({ model, prompt: "Hi" });\n';

test.each([
  ["^2.0.23", "^2.0.117"],
  ["~2.0.23", "~2.0.117"],
  ["2.0.23", "2.0.117"],
  ["^2.0.107", "^2.0.107"],
  ["2.0.0-beta.8", "2.0.0-beta.8"],
  ["^2.0.23 || ^3.0.0", "^2.0.23 || ^3.0.0"],
])("the range %s becomes %s", async (before, after) => {
  const { manifest, code } = await migrated({ ...AI5, "@ai-sdk/anthropic": before }, TEXT);
  expect(manifest).toBe(JSON.stringify({ dependencies: { ...AI5, "@ai-sdk/anthropic": after } }, null, "\t"));
  expect(code.includes("between_tools")).toBe(/2\.0\.1\d\d/.test(after));
});

test("peers are raised too, and the install is the project's own", async () => {
  const { manifest, nextSteps } = await migrated({ ...AI5, zod: "^4.0.5" }, TEXT, {}, { "yarn.lock": "" });
  expect(manifest).toContain('"zod": "^4.1.8"');
  expect(nextSteps).toMatchObject([{ command: "yarn install", directory: "." }]);
});

test("a raise that is not installed yet changes nothing more, and says so", async () => {
  const installed = { "node_modules/@ai-sdk/anthropic/package.json": '{ "version": "2.0.23" }' };
  const { after } = await migrated(AI5, TEXT, {}, installed);
  const { findings } = await migrateTexts(after);
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining("2.0.23 is installed")]);
});

test("nothing is raised for a model that stays", async () => {
  const files = { "a.ts": HEAD.replace("sonnet-4-6", "haiku-4-5") + TEXT };
  expect((await migrated(AI5, "", {}, files)).changes).toEqual([]);
});

test.each([
  [{ ai: "^3.3.4" }, TEXT, "Upgrade to ai@4.3.19"],
  [AI4, "streamObject({ model, schema: z.object({}) });", "Upgrade to `ai` 5"],
  [AI4, "export const f = () => generateObject({ model, schema: z.object({}) });", "Upgrade to `ai` 5"],
  [AI5, "generateObject({ model, schema: z.object({}) });", "Install @ai-sdk/anthropic@2.0.117"],
  [AI6, "generateObject({ model, schema: z.object({ a: z.record(z.string()) }) });", "`z.record`, empty"],
  [AI6, "const a = z.string().max(9);\ngenerateObject({ model, schema: z.object({ a }) });", "sends limits"],
  [AI6, "generateObject({ model, schema: z.object({ a: z.lazy(() => z.string()) }) });", "recursive"],
  [AI6, 'import { Agent } from "@voltagent/core";\nnew Agent({ model });', "gives a Claude model to `Agent`"],
  [AI6, "generateText({ model, tools: { computer: anthropic.tools.computer_20250124({}) } });", "computer_20250124"],
  [AI6, 'generateText({ model, messages: [{ role: "assistant", content: "{" }] });', "assistant turn"],
  [
    AI6,
    'generateText({ model, prepareStep: ({ stepNumber }) => (stepNumber === 3 ? { toolChoice: "required" } : {}) });',
    "on which step",
  ],
  [
    AI6,
    "const middleware = { transformParams: ({ params }) => ({ ...params, topK: 5 }) };\n" +
      "generateText({ model: wrapLanguageModel({ model, middleware }) });",
    "This middleware",
  ],
])("held: %j %s", async (dependencies, call, reason) => {
  const { code, reviews } = await migrated(dependencies, `${call}\n`, SOURCE_ONLY);
  expect(code).toContain("claude-sonnet-4-6");
  expect(reviews).toContainEqual(expect.stringContaining(reason));
});

test("`ai` 4: only Claude's hidden temperature changes in a call that two providers share", async () => {
  const call = `export async function ask(request: Request) {
  const { provider } = await request.json();
  return generateText({
    model: provider === "openai" ? openai("gpt-4o") : model,
    prompt: "Hi",
  });
}
`;
  const { code, reviews } = await migrated(AI4, call);
  expect(reviews).toEqual([]);
  expect(code).toMatch(/\.\.\.\(isClaude5\(\w+\) && \{ temperature: 1/);
});

test("the author's own check stays, and a silent one gains a warning", async () => {
  const call = (branch: string): string => `export async function ask(tools) {
  const { toolCalls } = await generateText({ model, tools, toolChoice: "required" });
  const [first] = toolCalls;
  if (!first) ${branch}
  return first.input;
}
`;
  expect((await migrated(AI5, call('throw new Error("None");'))).code).not.toContain("No tool call");
  expect((await migrated(AI5, call("return null;"))).code).toContain("console.warn(");
});

test("a wrapper asks for the call, and checks it, only for the callers that force", async () => {
  const wrapper = `async function ask(toolChoice?: "required") {
  return generateText({
    model,
    tools: {},
    toolChoice,
  });
}
ask("required");
ask();
`;
  const { code } = await migrated(AI6, wrapper);
  expect(code).toMatch(/toolChoice === "required" && \{\s*system: "Respond by calling/);
  expect(code).toContain('toolChoice === "required" && result.toolCalls.length === 0');
});

test("a request that is on 5.5 already loses what its provider would send in vain", async () => {
  const files = { "a.ts": `${HEAD.replace("4-6", "5-5")}generateText({ model, topK: 5, prompt: "Hi" });\n` };
  expect((await migrated(AI6, "", SOURCE_ONLY, files)).code).toContain('generateText({ model, prompt: "Hi" });');
  expect((await migrated({ ...AI6, "@ai-sdk/anthropic": "^3.0.146" }, "", {}, files)).changes).toEqual([]);
});

test.each([
  ["anthropic/claude-sonnet-4-6", "anthropic/claude-sonnet-5-5"],
  ["openrouter/anthropic/claude-sonnet-4.6", "openrouter/anthropic/claude-sonnet-5.5"],
])("Mastra spells %s as %s", async (before, after) => {
  const agent = `import { Agent } from "@mastra/core/agent";\nexport const agent = new Agent({ model: "${before}" });\n`;
  expect((await migrated({ "@mastra/core": "^1.80.0" }, "", {}, { "a.ts": agent })).code).toContain(`"${after}"`);
});

test("a default moves where the provider drops the sampling that a run-time model is sent", async () => {
  const call = 'generateText({ model: anthropic(process.env.CHAT_MODEL), temperature: 0.5, prompt: "Hi" });\n';
  const files = { "a.ts": HEAD.replace(/const model.*/, "") + call, ".env.example": "CHAT_MODEL=claude-sonnet-4-6\n" };
  const { after } = await migrated({ ...AI6, "@ai-sdk/anthropic": "^3.0.146" }, "", {}, files);
  expect(after[".env.example"]).toBe("CHAT_MODEL=claude-sonnet-5-5\n");
});

test("a picker gains the new model, and Haiku keeps its temperature", async () => {
  const picker = `const MODELS = [
  { id: "claude-haiku-4-5", label: "Haiku 4.5" },
  { id: "claude-sonnet-4-6", label: "Sonnet 4.6" },
];
export function ask(wanted: string) {
  const choice = MODELS.find(({ id }) => id === wanted) ?? MODELS[0];
  return generateText({ model: anthropic(choice.id), temperature: 0.5, prompt: "Hi" });
}
`;
  const { code } = await migrated(AI6, "", SOURCE_ONLY, { "a.ts": HEAD.replace(/const model.*/, "") + picker });
  expect(code).toContain('{ id: "claude-sonnet-5-5", label: "Sonnet 5.5" }');
  expect(code).toMatch(/choice\.id .* && \{ temperature: 0\.5 \}/);
});
