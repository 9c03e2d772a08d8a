/** What only served a removed setting leaves with it. */
import { expect, test } from "vitest";
import { migrateTexts, type Texts } from "../engine/project.js";

const CLIENT = 'import Anthropic from "@anthropic-ai/sdk";\n';
const request = (lines: string): string => `new Anthropic().messages.create({
  model: "claude-opus-5-5",
${lines}
  messages: [],
});
`;

/** `«»` enclose what must go, and `‹›` what must come. */
async function expectEdits(marked: string, others: Texts = {}): Promise<void> {
  const before = CLIENT + marked.replace(/‹[^›]*›|[«»]/g, "");
  const { after } = await migrateTexts({ "a.ts": before, ...others });
  expect(after["a.ts"]).toBe(CLIENT + marked.replace(/«[^»]*»|[‹›]/g, ""));
}

test.each([
  "«  // Keep answers deterministic.\n  temperature: 0,\n»  max_tokens: 9000,",
  "«  temperature: 0, // See the evals.\n»  max_tokens: 9000,",
  "«  /**\n   * See the evals.\n   */\n  temperature: 0,\n»  // The longest report.\n  max_tokens: 9000,",
  "  // Tuning\n«  temperature: 0,\n»  max_tokens: 9000,",
  "  // A low temperature, and few max tokens.\n«  temperature: 0,\n»  max_tokens: 9000,",
  "  // TODO: try another temperature\n«  temperature: 0,\n»  max_tokens: 9000,",
  "  // top_k: 5,\n«  temperature: 0,\n»\n  max_tokens: 9000,",
  "  // Tuning\n«  // eslint-disable-next-line no-magic-numbers\n  temperature: 0.3,\n»  max_tokens: 9000,",
  "  max_tokens: 9000,« temperature: 0,» // Both from the evals.",
  "\n«  temperature: 0,\n  top_p: 0.5,\n\n»  max_tokens: 9000,",
])("comments in %j", (lines) => expectEdits(request(lines)));

const USE = request("«  temperature: heat,\n»  max_tokens: 9000,");

test.each([
  `«// How bold the answers are.\nconst heat = 0.2;\n»\n${USE}`,
  `«const base = 0.1, heat = base * 2;\n»${USE}`,
  `«const heat = Number(process.env.HEAT ?? 0.2);\n»${USE}`,
  `«const heatOf = (id: string) => id.length;\n»${USE.replace("heat", "heatOf")}`,
  `«const heat = »await loadHeat();\n${USE}`,
  `const heat = 0.2;\nconsole.log(heat);\n${USE}`,
  `import config«, { heat }» from "./plain.js";\nconsole.log(config);\n${USE}`,
  `«import { heat } from "./plain.js";\n»${USE}`,
  `import «{ heat } from »"./loads.js";\n${USE}`,
  `function ask(text: string«, heat = 0.2») {\n${USE}}\nask("a"«, 0.5»);\nask("b");\n`,
  `export function ask(text: string, ‹_›heat = 0.2) {\n${USE}}\n`,
  `export function ask({ text«, heat = 0.2» }: { text: string; heat?: number }) {\n${USE}}\n`,
  `export class A {\n«  private heat: number;\n»  constructor() {\n    start();\n«    this.heat = 0.2;\n»  }\n  ask() {\n${USE.replace("heat", "this.heat")}  }\n}\n`,
])("declarations in %j", (marked) =>
  expectEdits(marked, {
    "plain.ts": "export const heat = 0.2;\nexport default 1;",
    "loads.ts": 'import "dotenv/config";\nexport const heat = 0.2;',
  }),
);

test("a parameter that only a test passes stays", () =>
  expectEdits(`export function ask(text: string, ‹_›heat = 0.2) {\n${USE}}\nask("a");\n`, {
    "a.test.ts": 'import { test } from "vitest";\nimport { ask } from "./a.js";\ntest("asks", () => ask("a", 1));\n',
  }));
