import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

const FIND = `response.content.find((b) => b.type === "tool_use")`;

function program({
  read = `return ${FIND}?.input;`,
  choice = `{ type: "tool", name: "save" }`,
  extra = "",
} = {}): string {
  return `import Anthropic from "@anthropic-ai/sdk";

export async function city(messages) {
  const response = await new Anthropic().messages.create({
    model: "claude-opus-4-6",
    max_tokens: 500,
    tools: [
      {
        name: "save",
        description: "Saves the city.",${extra}
        input_schema: {
          type: "object",
          properties: { city: { type: "string" } },
          required: ["city"],
        },
      },
    ],
    tool_choice: ${choice},
    messages,
  });
  ${read}
}
`;
}

async function converted(code: string): Promise<string> {
  return (await migrateTexts({ "a.js": code }, { structuredOutput: true })).after["a.js"] ?? "";
}

test("without the option, a request that suits it is only counted", async () => {
  const { requests, after } = await migrateTexts({ "a.js": program(), "b.js": program({ read: "return response;" }) });
  expect(requests.map((it) => it.suitsStructuredOutput)).toEqual([true, undefined]);
  expect(after["a.js"]).not.toContain("json_schema");
});

test("the settings for `verify` have the format, the effort and no tool", async () => {
  const { requests } = await migrateTexts({ "a.js": program() }, { structuredOutput: true, settings: true });
  expect(requests[0]?.settings).toEqual({
    model: "claude-opus-5-5",
    max_tokens: expect.any(Number),
    output_config: {
      effort: "low",
      format: {
        type: "json_schema",
        schema: {
          type: "object",
          description: "Saves the city.",
          properties: { city: { type: "string" } },
          required: ["city"],
          additionalProperties: false,
        },
      },
    },
  });
});

test("line ends, tabs and quotes follow the file", async () => {
  const restyled = (code: string): string => code.replaceAll("\n", "\r\n").replaceAll("  ", "\t").replaceAll('"', "'");
  expect(await converted(restyled(program()))).toBe(restyled(await converted(program())));
});

test("the two steps of a rollout end with one `output_config`", async () => {
  const first = await migrateTexts({ "a.js": program() }, { structuredOutput: true, keepModel: true });
  const code = await converted(first.after["a.js"] ?? "");
  expect(code.match(/output_config|json_schema|effort: "low"|claude-opus-[\d-]+/g)?.toSorted()).toEqual([
    "claude-opus-5-5",
    'effort: "low"',
    "json_schema",
    "output_config",
  ]);
});

test.each([
  ["cache_control", { extra: `\n        cache_control: { type: "ephemeral" },` }],
  [
    "several calls",
    {
      choice: `{ type: "any" }`,
      read: `const all = [];\n  for (const b of response.content) if (b.type === "tool_use") all.push(b.input);\n  return all;`,
    },
  ],
  [
    "more than the call's input",
    {
      read: `for (const b of response.content) {\n    if (b.type === "tool_use") return b.input;\n    throw new Error("Odd block");\n  }`,
    },
  ],
  [
    "cut-off call",
    { read: `if (response.stop_reason === "max_tokens") return { partial: ${FIND}.input };\n  return null;` },
  ],
  ["no plain form", { read: `const call = ${FIND};\n  ((b) => (b.input.city = "x"))(call);\n  return call.input;` }],
  [
    "stored before",
    {
      read: `const seen = {};\n  seen.last = response;\n  return seen.last.content.find((b) => b.type === "tool_use").input;`,
    },
  ],
  ["ordinary end of turn", { read: `return response.stop_reason === "end_turn" ? null : ${FIND}.input;` }],
])("a request keeps its tool, and the hint says: %s", async (why, parts) => {
  const { findings, after } = await migrateTexts({ "a.js": program(parts) }, { structuredOutput: true });
  expect(after["a.js"]).not.toContain("json_schema");
  expect(findings.find(({ message }) => message.includes("gets no output format"))?.message).toContain(why);
});
