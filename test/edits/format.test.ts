/** A file that passed the project's formatter still does. */
import fc from "fast-check";
import { format, type Options } from "prettier";
import { expect, test } from "vitest";
import { formatSettingsOf } from "../../src/edits/format/settings.js";
import { applySplices, composed } from "../../src/edits/splices.js";
import type { Splice } from "../../src/model/result.js";
import { migrateTexts } from "../engine/project.js";
import { openProject } from "../syntax/project.js";

const PROGRAM = `import Anthropic from "@anthropic-ai/sdk";

const TEMPERATURE = 0.2;

const client = new Anthropic();
const properties = { label: { type: "string" } };
const tool: Anthropic.Tool = { name: "set_label", input_schema: { type: "object", properties, required: ["label"] } };

export class Labeller {
  async label(texts: string[]) {
    for (const text of texts) {
      if (!text) continue;
      const response = await client.messages.create({ model: "claude-opus-4-6", max_tokens: 1024, system: \`Trie les messages
reçus 📦\`, tools: [tool], tool_choice: { type: "tool", name: tool.name }, messages: [{ role: "user", content: text }] });
      console.log((response.content[0] as Anthropic.ToolUseBlock).input);
    }
  }
}

export const greet = (messages: []) => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 99, temperature: TEMPERATURE, messages });
`;

const configs = fc.record<Options>({
  printWidth: fc.integer({ min: 50, max: 140 }),
  tabWidth: fc.constantFrom(2, 4),
  useTabs: fc.boolean(),
  semi: fc.boolean(),
  singleQuote: fc.boolean(),
  bracketSpacing: fc.boolean(),
  trailingComma: fc.constantFrom("all", "es5", "none"),
  arrowParens: fc.constantFrom("always", "avoid"),
  endOfLine: fc.constantFrom("lf", "crlf"),
});

test("under any Prettier config, a clean file stays clean", async () => {
  const property = fc.asyncProperty(configs, async (config) => {
    const formatted = (code: string): Promise<string> => format(code, { ...config, parser: "typescript" });
    const before = await formatted(PROGRAM);
    const { changes } = await migrateTexts({ ".prettierrc": JSON.stringify(config), "a.ts": before });
    const { after, splices } = changes[0]!;
    expect(after).toMatch(/claude-opus-5-5[^]*throw new Error/);
    expect(after).toBe(await formatted(after));
    expect(applySplices(before, splices)).toBe(after);
  });
  await fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
});

test.each([
  ["^3.8.0", '=\n  | "claude-'],
  ["^3.9.0", '=\n  "claude-'],
])("a union that outgrows its line is broken as Prettier %s does", async (prettier, expected) => {
  const { after } = await migrateTexts({
    "package.json": JSON.stringify({ devDependencies: { prettier } }),
    "a.ts": `import Anthropic from "@anthropic-ai/sdk";

type ApprovedModel = "claude-haiku-4-5" | "claude-sonnet-4-6";
const model: ApprovedModel = "claude-sonnet-4-6";

export function greet(client: Anthropic) {
  return client.messages.create({ model, max_tokens: 9000, messages: [] });
}
`,
  });
  expect(after["a.ts"]).toContain(expected);
});

test("what the formatter would have changed anyway is left as it is", async () => {
  const before = (await format(PROGRAM, { parser: "typescript" }))
    .replace("max_tokens: 99,", "max_tokens:   99,")
    .replace("const client =", "const client   =");
  const { after } = await migrateTexts({ ".prettierrc": "{}", "a.ts": before });
  expect(after["a.ts"]).toMatch(/const client {3}=[^]*claude-sonnet-5-5[^]*max_tokens: {3}\d/);
});

test.each([
  [{}, undefined],
  [{ "package.json": '{ "devDependencies": { "prettier": "^2.8.0" } }' }, { trailingComma: "es5" }],
  [{ "package.json": '{ "prettier": { "semi": false } }' }, { semi: false }],
  [{ ".prettierrc": "printWidth: 90\nplugins: [a]" }, { printWidth: 90 }],
  [{ ".prettierrc.toml": "useTabs = true" }, { useTabs: true }],
  [{ ".prettierrc.json5": "// Ours\n{ singleQuote: true, }" }, { singleQuote: true }],
  [{ "prettier.config.mjs": "process.exit(1);\nexport default { tabWidth: 4 };" }, { tabWidth: 4 }],
  [{ ".prettierrc": '{ "printWidth": 90 }', "src/.prettierrc": "{}" }, {}],
  [
    {
      ".prettierrc":
        '{ "overrides": [{ "files": "*.{js,ts}", "options": { "semi": false } }, { "files": "*.md", "options": { "tabWidth": 8 } }] }',
    },
    { semi: false },
  ],
  [{ ".prettierrc": "{}", ".editorconfig": "[*]\nindent_size = 4\n[*.py]\nindent_style = tab" }, { tabWidth: 4 }],
  [{ ".oxfmtrc.json": "{}" }, { printWidth: 100 }],
  [{ "biome.json": '{ "formatter": { "enabled": false } }' }, undefined],
  [
    {
      "biome.json": '{ "formatter": { "lineWidth": 90 }, "javascript": { "formatter": { "semicolons": "asNeeded" } } }',
    },
    { printWidth: 90, useTabs: true, semi: false },
  ],
])("%j gives %j", (files, options) => {
  const { project, sandbox } = openProject({ "package.json": "{}", ...files });
  expect(formatSettingsOf(project, sandbox.path("src/a.ts"))?.options).toEqual(options);
});

test("composed splices do what their parts do in turn", () => {
  const drafts = fc.array(fc.tuple(fc.nat(4), fc.nat(3), fc.constantFrom("", "x", "yz")), { maxLength: 8 });
  const splicesIn = (text: string, draft: [number, number, string][]): Splice[] => {
    let end = 0;
    const all = draft.map(([gap, length, written]) => ({
      start: end + gap,
      end: (end += gap + length),
      text: written,
    }));
    return all.filter((splice) => splice.end <= text.length);
  };
  const text = "abcdefghijklmnopqrst";
  const property = fc.property(drafts, drafts, (one, other) => {
    const first = splicesIn(text, one);
    const between = applySplices(text, first);
    const second = splicesIn(between, other);
    expect(applySplices(text, composed(text, first, second))).toBe(applySplices(between, second));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
