import { expect, test } from "vitest";
import { CLIENT, OLD, run } from "./run.js";

const VITEST = 'import { expect, test } from "vitest";\n';
const forcing = (settings: string, reader: string): string => `${CLIENT}
export async function act(api = client) {
  const reply = await client.messages.create({ model: "${OLD}", max_tokens: 300, messages: [], ${settings}, tool_choice: { type: "tool", name: "refund" } });
  ${reader}
}
`;
const TWO_TOOLS =
  'tools: [{ name: "refund", input_schema: { type: "object" } }, { name: "escalate", input_schema: { type: "object" } }]';

test.each([
  ["mock_tool", "refund"],
  ["escalate", "escalate"],
])("a call that a helper mocks as %s is named %s", async (before, after) => {
  const helper = (name: string): string =>
    `export const calling = (input) => ({ content: [{ type: "tool_use", name: "${name}", input }] });\n`;
  const result = await run({
    "act.js": forcing(TWO_TOOLS, "return reply.content[0].input;"),
    "test/helpers.js": helper(before),
    "test/act.test.js": `${VITEST}import { act } from "../act.js";
import { calling } from "./helpers.js";
test("acts", async () => expect(await act(calling(1))).toBe(1));\n`,
  });
  expect(result.after["test/helpers.js"]).toBe(helper(after));
});

test("a mocked stream with a call stops for it", async () => {
  const { after } = await run({
    "act.js": forcing(`${TWO_TOOLS}, stream: true`, "for await (const event of reply) {\n    console.log(event);\n  }"),
    "act.test.js": `${VITEST}import { act } from "./act.js";
function* calling() {
  yield { type: "content_block_delta", delta: { type: "input_json_delta", partial_json: "{}" } };
  yield { type: "message_delta", delta: { stop_reason: "end_turn" } };
}
function* talking() {
  yield { type: "message_delta", delta: { stop_reason: "end_turn" } };
}
test("acts", async () => expect(await act(calling, talking)).toBeUndefined());\n`,
  });
  expect(after["act.test.js"]?.match(/stop_reason: "\w+"/g)).toEqual([
    'stop_reason: "tool_use"',
    'stop_reason: "end_turn"',
  ]);
});

test.each([
  ['test("a", () => expect(TASKS.draft.temperature).toBe(0.7));', 1],
  ['test("a", () => expect(TASKS.draft).toMatchObject({ max_tokens: 2000 }));', 1],
  ['test.each(Object.values(TASKS))("a", (task) => expect(task.max_tokens).toBeLessThan(4096));', 1],
  ['test.each(Object.values(TASKS))("a", (task) => expect(task.max_tokens).toBeLessThan(9000));', 0],
  ['test("a", () => expect(TASKS.draft.max_tokens).toBeGreaterThan(100));', 0],
  ['test("a", () => expect(OVEN.temperature).toBe(180));', 0],
])("a test of the program's own settings, %s, leaves %i items", async (check, count) => {
  const { reviews, laterReviews } = await run({
    "tasks.js": `export const TASKS = { draft: { model: "claude-opus-4-6", max_tokens: 2000, temperature: 0.7 } };
export const OVEN = { temperature: 180 };\n`,
    "ask.js": `${CLIENT}\nimport { TASKS } from "./tasks.js";\nawait client.messages.create({ ...TASKS.draft, messages: [] });\n`,
    "tasks.test.js": `${VITEST}import { OVEN, TASKS } from "./tasks.js";\n${check}\n`,
  });
  expect([reviews.length, laterReviews.length]).toEqual([count, count]);
});
