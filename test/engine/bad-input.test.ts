import { expect, test } from "vitest";
import { APP, FORCED_CALL } from "../support/sandbox.js";
import { load } from "./execute.js";
import { migrateTexts } from "./project.js";

const withStatement = (code: string): string => `${FORCED_CALL.replace(/import \{ MODEL.*/, "")}const x = ${code};\n`;

test.each([
  ["does not parse", withStatement("{{"), /^does not parse \(line \d+: /],
  ["is nested past the limit", withStatement("[".repeat(1100) + "]".repeat(1100)), /nested more than/],
  ["would overflow the parser", withStatement("[\n".repeat(50_000) + "]\n".repeat(50_000)), /nested more than/],
  ["has an endless chain", withStatement("a" + "\n+ a".repeat(50_000)), /nested more than/],
])("a file that %s is named and left alone, and the rest go on", async (_, text, reason) => {
  const { skipped, changes } = await migrateTexts({ ...APP, "src/bad.ts": text });
  expect(skipped).toEqual([{ file: "src/bad.ts", reason: expect.stringMatching(reason) }]);
  expect(changes.map(({ file }) => file).sort()).toEqual(Object.keys(APP));
});

const NAMES = [
  'a"b',
  "a'b",
  "a`b",
  "${1 + 1}",
  "$&$1",
  "ends in \\",
  "\\u0041",
  "a\nb",
  "a\r\n\tb",
  "a\u2028b",
  "*/ a //",
  '"); throw 1; ("',
  "名前😀",
];

/** One for each kind of literal that a name is written into. */
const SHAPES = {
  "a new prompt and a throw": ["", ""],
  "a single-quoted prompt": ["system: 'Be brief.',", ""],
  "a template and a warning": ["system: `Be ${'brief'}.`,", "if (!call) return null;"],
};

test.each(NAMES.flatMap((name) => Object.entries(SHAPES).map(([shape, parts]) => ({ name, shape, parts }))))(
  "the tool name $name stays text in $shape",
  async ({ name, parts: [system, fallback] }) => {
    const program = `import Anthropic from '@anthropic-ai/sdk';

export async function run() {
  const response = await new Anthropic().messages.create({
    model: 'claude-sonnet-4-6',
    max_tokens: 1024,
    ${system}
    tools: [${JSON.stringify(name)}, 'other'].map((name) => ({ name, input_schema: { type: 'object' } })),
    tool_choice: { type: 'tool', name: ${JSON.stringify(name)} },
    messages: [{ role: 'user', content: 'Hello' }],
  });
  const call = response.content.find((block) => block.type === 'tool_use');
  ${fallback}
  return call?.name;
}
`;
    const execute = await load((await migrateTexts({ "main.js": program })).after, "main.js");
    const answered = await execute();
    expect(answered.requests[0]?.body.system).toContain(`calling the ${name} tool`);
    expect(answered.data).toBe(name);
    const { error, warnings } = await execute(["skip"]);
    expect(warnings[0] ?? String(error)).toContain(` ${name} call:`);
  },
);
