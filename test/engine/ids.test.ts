import { describe, expect, test } from "vitest";
import type { Options } from "../../src/hosts/api.js";
import { migrateTexts, type Texts } from "./project.js";

const ASK = `import Anthropic from "@anthropic-ai/sdk";
const ask = (model: string) => new Anthropic().messages.create({ model, max_tokens: 8000, messages: [] });
`;
const SONNET = `const MODEL = "claude-sonnet-4-6";\nexport const reply = ask(MODEL);\n`;

/** Migrates `code` beside a function that calls Claude, and checks that a second run finds nothing to change. */
async function migrated(code: string, others: Texts = {}, options: Options = {}) {
  const result = await migrateTexts({ "main.ts": ASK + code, ...others }, options);
  expect((await migrateTexts(result.after, options)).changes).toEqual([]);
  const reasons = result.findings.flatMap(({ holds }) => holds?.reason ?? []);
  return { ...result, text: result.after["main.ts"] ?? "", reasons };
}

describe("a table gains an entry in the old one's units", () => {
  test.each([
    ["{ input: 3.00, output: 15.00 }", "{ input: 2.00, output: 10.00 }"],
    ["{ in: 3 / 1e6, out: 15 / 1e6 }", "{ in: 2 / 1e6, out: 10 / 1e6 }"],
    ["{ prompt: 0.003, completion: 0.015, cached: 0.0003 }", "{ prompt: 0.002, completion: 0.01, cached: 0.0001 }"],
    ["{ input: 0.3, output: 1.5 }", "{ input: 0.2, output: 1 }"],
    ["{ input: 3.3, output: 16.5 }", "{ input: 2.2, output: 11 }"],
    [`{ prompt: "0.000003", completion: "0.000015" }`, `{ prompt: "0.000002", completion: "0.00001" }`],
    ["[3e-6, 15e-6]", "[2e-6, 10e-6]"],
    ["perMillion(300, 1500)", "perMillion(200, 1000)"],
    [`{ label: "Sonnet 4.6 ($3/$15)", order: 3 }`, `{ label: "Sonnet 5.5 ($2/$10)", order: 3 }`],
  ])("%s", async (before, after) => {
    const table = `const PRICES = {\n  "claude-sonnet-4-6": ${before},\n};\n`;
    const { text, figures } = await migrated(`${table}${SONNET}export const price = PRICES[MODEL];\n`);
    expect(text).toContain(`  "claude-sonnet-5-5": ${after},\n  "claude-sonnet-4-6": ${before},\n`);
    expect(figures.map(({ name }) => name)).toEqual(expect.arrayContaining(["input", "output"]));
  });
});

test.each([
  [
    "a switch",
    `export function rate(id = MODEL) {\n  switch (id) {\n    case "claude-sonnet-4-5":\n    case "claude-sonnet-4-6":\n      return [3, 15];\n  }\n}`,
    `    case "claude-sonnet-5-5":\n      return [2, 10];\n    case "claude-sonnet-4-5":`,
  ],
  [
    "a chain of tests for the family",
    `export function rates(id = MODEL) {\n  if (id.includes("sonnet")) return [3, 15];\n}`,
    `  if (id.includes("sonnet-5-5")) return [2, 10];\n  if (id.includes("sonnet")) return [3, 15];`,
  ],
  [
    "rows found by a pattern",
    `const ROWS: [RegExp, number, number][] = [\n  [/sonnet-4-[56]/, 3, 15],\n];\nROWS.find(([it]) => it.test(MODEL));`,
    `  [/sonnet-5-5/, 2, 10],\n  [/sonnet-4-[56]/, 3, 15],`,
  ],
  [
    "keys that are prefixes",
    `const P = {\n  "claude-sonnet-4": [3, 15],\n};\nObject.keys(P).find((key) => MODEL.startsWith(key));`,
    `  "claude-sonnet-5-5": [2, 10],\n  "claude-sonnet-4": [3, 15],`,
  ],
  [
    "a map that is filled later",
    `const prices = new Map();\nprices.set("claude-sonnet-4-6", [3, 15]);\nprices.get(MODEL);`,
    `prices.set("claude-sonnet-5-5", [2, 10]);\nprices.set("claude-sonnet-4-6", [3, 15]);`,
  ],
  [
    "a row that names a constant",
    `const S = { input: 3, output: 15 };\nconst P = {\n  "claude-sonnet-4-6": S,\n};\nP[MODEL];`,
    `"claude-sonnet-5-5": { input: 2, output: 10 },`,
  ],
  [
    "a count that equals a price",
    `const TRIES = {\n  "claude-sonnet-4-6": 3,\n};\nTRIES[MODEL];`,
    `"claude-sonnet-5-5": 3,`,
  ],
  [
    "a row for the family",
    `export const P = { sonnet: { input: 3, output: 15 } };`,
    `sonnet: { input: 2, output: 10 }`,
  ],
  [
    "constants beside the id",
    `const INPUT_COST = 3;\nconst OUTPUT_COST = 15;`,
    `INPUT_COST = 2;\nconst OUTPUT_COST = 10;`,
  ],
  [
    "the comments on constants",
    `// Prices of Sonnet 4.6\nconst INPUT_COST = 3; // $3.00\nconst OUTPUT_COST = 15;`,
    `// Prices of Sonnet 5.5\nconst INPUT_COST = 2; // $2.00`,
  ],
  [
    "a negated test",
    `export const isOther = (id: string) => id !== "claude-sonnet-4-6";\nisOther(MODEL);`,
    `id !== "claude-sonnet-4-6" && id !== "claude-sonnet-5-5"`,
  ],
  [
    "a test of the constant itself",
    `export const is = MODEL === "claude-sonnet-4-6";`,
    `MODEL === "claude-sonnet-5-5";`,
  ],
  [
    "a list that is read by position",
    `const IDS = ["claude-sonnet-4-6", "gpt-5"];\nexport const other = IDS.includes(MODEL) && IDS[1];`,
    `["claude-sonnet-4-6", "gpt-5", "claude-sonnet-5-5"]`,
  ],
  [
    "labels with no version",
    `export const CHOICES = [\n  { id: "claude-sonnet-4-6", label: "Sonnet" },\n];`,
    `{ id: "claude-sonnet-5-5", label: "Sonnet 5.5" },`,
  ],
])("%s follows the id", async (_, code, expected) => {
  const { text } = await migrated(`${SONNET}${code}\n`);
  expect(text).toContain(`MODEL = "claude-sonnet-5-5"`);
  expect(text).toContain(expected);
});

test("two old ids with one target add one entry", async () => {
  const table = `const P = {\n  "claude-sonnet-4-5": [3, 15],\n  "claude-sonnet-4-6": [3, 15]\n};\n`;
  const { text } = await migrated(
    `${table}for (const id of ["claude-sonnet-4-6"]) ask(id), P[id];\nask("claude-sonnet-4-5");\n`,
  );
  expect(text.match(/"claude-sonnet-5-5": /g)).toHaveLength(1);
});

test("a JSON list gains its label too, and keeps its line ends", async () => {
  const schema = (ids: string, titles: string): string =>
    `{\r\n\t"enum": [${ids}],\r\n\t"enumNames": [${titles}]\r\n}\r\n`;
  const { after } = await migrated(`import schema from "./schema.json";\n${SONNET}schema.enum.includes(MODEL);\n`, {
    "schema.json": schema(`"claude-sonnet-4-6"`, `"Sonnet 4.6"`),
  });
  expect(after["schema.json"]).toBe(schema(`"claude-sonnet-5-5", "claude-sonnet-4-6"`, `"Sonnet 5.5", "Sonnet 4.6"`));
});

test("an enum keeps the member that stored data may hold", async () => {
  const { text } = await migrated(`enum Model {\n  SONNET_4_6 = "claude-sonnet-4-6",\n}
export const NAMES: Record<Model, string> = {\n  [Model.SONNET_4_6]: "Sonnet 4.6",\n};\nask(Model.SONNET_4_6);\n`);
  expect(text).toContain(`  SONNET_5_5 = "claude-sonnet-5-5",\n  SONNET_4_6 = "claude-sonnet-4-6",`);
  expect(text).toContain(`  [Model.SONNET_5_5]: "Sonnet 5.5",\n  [Model.SONNET_4_6]: "Sonnet 4.6",`);
  expect(text).toContain("ask(Model.SONNET_5_5)");
});

test("a constant that is named for its model is renamed in every file", async () => {
  const { after } = await migrated(`import { OPUS_4_6 } from "./ids.js";\nask(OPUS_4_6);\n`, {
    "ids.ts": `export const OPUS_4_6 = "claude-opus-4-6";\n`,
  });
  expect(after["ids.ts"]).toBe(`export const OPUS_5_5 = "claude-opus-5-5";\n`);
  expect(after["main.ts"]).not.toContain("OPUS_4_6");
});

test("a picker gains an entry, and its default moves", async () => {
  const { text } =
    await migrated(`const MODELS = [\n  { id: "claude-3-5-sonnet-latest", label: "Claude 3.5 Sonnet" },\n];
const FIRST = "claude-3-5-sonnet-latest";\nask(MODELS.find(({ id }) => id === FIRST)!.id);\n`);
  expect(text).toContain(
    `{ id: "claude-sonnet-5-5", label: "Claude Sonnet 5.5" },\n  { id: "claude-3-5-sonnet-latest"`,
  );
  expect(text).toContain(`FIRST = "claude-sonnet-5-5"`);
});

test("a map from old ids to later ones gains no entry", async () => {
  const { text } = await migrated(
    `export const NEXT = { "claude-sonnet-4-5": "claude-sonnet-4-6" };\nask("claude-sonnet-4-5");\n`,
  );
  expect(text).not.toContain(`"claude-sonnet-5-5":`);
});

test.each([
  [
    "a resale price",
    `const P = { "claude-sonnet-4-6": { input: 3.6, output: 18 } };\nP[MODEL];`,
    /3\.6 matches no published/,
  ],
  ["a resale price under a computed key", `export const PRICES = { [MODEL]: 4.5 };`, /follows the id/],
  ["a list of what is refused", `const BLOCKED = ["claude-sonnet-4-6"];\nBLOCKED.includes(MODEL);`, /has no entry/],
  ["a test that matches the new id by chance", `export const is = MODEL.includes("-5-");`, /comes out differently/],
])("%s holds the request", async (_, code, reason) => {
  const { text, reasons } = await migrated(`${SONNET}${code}\n`);
  expect(reasons).toEqual([expect.stringMatching(reason)]);
  expect(text).toContain(`MODEL = "claude-sonnet-4-6"`);
});

test("a fallback that would become its own primary stays", async () => {
  const { text, reasons } = await migrated(`const FIRST = "claude-opus-4-8", SECOND = "claude-opus-4-6";
const run = (id: string): Promise<unknown> => ask(id).catch(() => id !== SECOND && run(SECOND));\nrun(FIRST);\n`);
  expect(text).toContain(`FIRST = "claude-opus-5-5", SECOND = "claude-opus-4-6"`);
  expect(reasons).toEqual([expect.stringContaining("both would be claude-opus-5-5")]);
});

test("a Bedrock id waits for a profile that is offered", async () => {
  const code = `ask("apac.anthropic.claude-sonnet-4-20250514-v1:0");\n`;
  expect((await migrated(code)).reasons).toEqual([expect.stringContaining("`apac.`")]);
  expect((await migrated(code, {}, { bedrockProfile: "eu" })).text).toContain(`"eu.anthropic.claude-sonnet-5-5"`);
});

test("an advisor moves with its executor, and an old computer tool holds", async () => {
  const call = (tool: string): string =>
    `new Anthropic().beta.messages.create({ model: "claude-sonnet-4-6", max_tokens: 8000, tools: [${tool}], messages: [] });\n`;
  const advised = await migrated(call(`{ type: "advisor_20260301", name: "advisor", model: "claude-opus-4-7" }`));
  expect(advised.text).toContain(`model: "claude-opus-5-5"`);
  const { reasons } = await migrated(call(`{ type: "computer_20250124", name: "computer" }`));
  expect(reasons).toEqual([expect.stringContaining("computer_20250124")]);
});

describe("what keeps a setting from the new model stays shut", () => {
  const request = (settings: string): string =>
    `const MODEL: string = "claude-sonnet-4-6";
new Anthropic().messages.create({ model: MODEL, max_tokens: 8000, ...${settings}, messages: [] });\n`;

  test.each([
    [`const WARM = { temperature: 1.0, top_k: 3 };`, `(MODEL.includes("sonnet-4") ? WARM : {})`],
    [`const WARM = ["claude-sonnet-4-6"];`, `(WARM.includes(MODEL) && { top_k: 3 })`],
    [
      `function of(id: string) {\n  switch (id) {\n    case "claude-sonnet-4-6":\n      return { top_k: 3 };\n  }\n}`,
      "of(MODEL)",
    ],
  ])("%s", async (code, settings) => {
    const { text } = await migrated(`${code}\n${request(settings)}`);
    expect(text.match(/sonnet-5-5/g)).toHaveLength(1);
  });

  test.each([
    [`const WARM = { "claude-sonnet-4-6": true };`, "(WARM[MODEL] && { top_k: 3 })"],
    [`const WARM = { "claude-sonnet-4-6": { top_k: 3 } };`, "WARM[MODEL]"],
  ])("%s holds", async (code, settings) => {
    const { requests } = await migrated(`${code}\n${request(settings)}`);
    expect(requests.at(-1)).toMatchObject({ state: "held", to: "claude-sonnet-4-6" });
  });
});

test("the new model's entry names its fallback as the run leaves it", async () => {
  const { text } = await migrated(`const NEXT = {\n  "claude-opus-4-6": "claude-sonnet-4-6",\n};
const run = (id: string): Promise<unknown> => ask(id).catch(() => run(NEXT[id]));\nrun("claude-opus-4-6");\n`);
  expect(text).toContain(`"claude-opus-5-5": "claude-sonnet-5-5",`);
});

test("a label that names a role goes over to the new entry", async () => {
  const { text } = await migrated(`const MODELS = [\n  { id: "claude-opus-4-6", label: "Best" },\n] as const;
export const run = (chosen = "claude-opus-4-6") => ask(MODELS.find(({ id }) => id === chosen)!.id);\n`);
  expect(text).toContain(
    `{ id: "claude-opus-5-5", label: "Best" },\n  { id: "claude-opus-4-6", label: "Best (Opus 4.6)" },`,
  );
  expect(text).toContain(`chosen = "claude-opus-5-5"`);
});

test("the record of one call is no price table", async () => {
  const { text } = await migrated(
    `${SONNET}export const record = (id: string) => ({ id, model: MODEL, costPence: 1 });\n`,
  );
  expect(text).toContain(`MODEL = "claude-sonnet-5-5"`);
});

test("an entry that stays on its model does not keep a picker from growing", async () => {
  const { text } =
    await migrated(`const MODELS = [\n  { id: "claude-haiku-4-5" },\n  { id: "claude-sonnet-4-6" },\n] as const;
export const run = (chosen: string) =>
  new Anthropic().messages.create({
    model: MODELS.find(({ id }) => id === chosen)!.id,
    max_tokens: 8000,
    temperature: 0.5,
    messages: [],
  });\n`);
  expect(text).toContain(`{ id: "claude-sonnet-5-5" },\n  { id: "claude-sonnet-4-6" },`);
});

test("a router's tests for other providers hold nothing", async () => {
  const { text } = await migrated(`function route(id: string) {
  if (id.startsWith("claude")) return ask(id);
  else if (id.startsWith("gpt") || id.startsWith("o3")) return undefined;\n}\nroute("claude-opus-4-6");\n`);
  expect(text).toContain(`route("claude-opus-5-5")`);
});
