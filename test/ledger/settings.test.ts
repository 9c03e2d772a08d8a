import { expect, test } from "vitest";
import { CLIENT, NEW, OLD, asking, run, type Files } from "./run.js";

const APP = {
  "model.js": `export const MODEL = "${OLD}";`,
  "ask.js": `import { MODEL } from "./model.js";\n${asking("MODEL")}`,
};

function queueing(setting: string, above = ""): Files {
  const call = `queue.add({ model: MODEL, max_tokens: 100, messages, ${setting} });`;
  return {
    "later.js": `import { MODEL } from "./model.js";\nexport function later(queue, messages) {\n${above}${call}\n}`,
  };
}

test.each([
  "temperature: 0.2",
  "topP: limits.p",
  'tool_choice: { type: "any" }',
  'providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 2000 } } }',
])("`%s` beside the id, on a way that is not followed, holds the id and no other", async (setting) => {
  const { after, result } = await run({ ...APP, ...queueing(setting), "other.js": asking('"claude-opus-4-8"') });
  expect(after["model.js"]).toContain(OLD);
  expect(after["other.js"]).toContain("claude-opus-5-5");
  expect(result.findings.filter(({ holds }) => holds).map(({ file }) => file)).toContain("later.js");
});

test("an ignore comment frees the request", async () => {
  const { after } = await run({
    ...APP,
    ...queueing("temperature: 0", "// tool-migrate-ignore leftover-reference: a mock\n"),
  });
  expect(after["model.js"]).toContain(NEW);
});

test("other providers' settings, schemas, types and data hold nothing", async () => {
  const text = `${CLIENT}
import { MODEL } from "./model.js";
interface Options { temperature: number }
const weather = { temperature: 1 };
const tools = [{ name: "set", input_schema: { type: "object", properties: { temperature: { type: "number" } } } }];
export async function both(openai, index) {
  await openai.chat.completions.create({ model: "gpt-5", messages: [], temperature: 0.2 });
  await index.query({ topK: 5 });
  return client.messages.create({ model: MODEL, max_tokens: 8000, tools, messages: [{ role: "user", content: JSON.stringify(weather) }] });
}`;
  const { after } = await run({ ...APP, "both.ts": text });
  expect(after["model.js"]).toContain(NEW);
});
