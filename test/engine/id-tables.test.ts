import { describe, expect, test } from "vitest";
import { asking, moved, NEW, OLD, run, type Files } from "../ledger/run.js";

const MAIN = `export const MODEL = "${OLD}";\n${asking("MODEL")}`;

async function withCode(code: string, others: Files = {}) {
  const { after, result, reviews } = await run({ "main.js": MAIN + code, ...others });
  return { text: after["main.js"] ?? "", after, result, reviews, states: result.requests.map(({ state }) => state) };
}

describe("a table at a rate of its own", () => {
  const table = (name: string, rows: Record<string, [number, number]>): string => {
    const lines = Object.entries(rows).map(
      ([id, [input, output]]) => `  "${id}": { input: ${input}, output: ${output} },`,
    );
    return `const ${name} = {\n${lines.join("\n")}\n};\nexport const price = ${name}[MODEL];\n`;
  };
  const EUROS: Record<string, [number, number]> = { [OLD]: [2.76, 13.8], "claude-haiku-4-5": [0.92, 4.6] };

  test("gains an entry at that rate, which is reported", async () => {
    const { text, result } = await withCode(table("EUROS", { ...EUROS, "claude-opus-4-6": [4.5, 22.5] }));
    expect(text).toContain(`"${NEW}": { input: 1.84, output: 9.2 }`);
    expect(result.findings.map(({ message }) => message).join()).toContain("times 0.92");
  });

  test.each<[string, string, Record<string, [number, number]>]>([
    ["one entry", "EUROS", { [OLD]: [2.76, 13.8] }],
    ["entries that share one published price", "EUROS", { [OLD]: [2.76, 13.8], "claude-sonnet-4-5": [2.76, 13.8] }],
    ["an entry at another rate", "EUROS", { ...EUROS, "claude-opus-4-6": [7, 35] }],
    ["what customers pay", "CUSTOMER_PRICES", EUROS],
  ])("holds with %s", async (_, name, rows) => {
    expect((await withCode(table(name, rows))).states).toEqual(["held"]);
  });
});

test.each([
  ["{ input: 3, output: 15, cheap: 3 }", "{ input: 2, output: 10, cheap: 3 }"],
  ["{ retries: 3, timeoutMs: 15 * 1000 }", "{ retries: 3, timeoutMs: 15 * 1000 }"],
  ["{ input: 3000n, output: 15000n }", "{ input: 2000n, output: 10000n }"],
  [
    "{ input: 3, output: 15, cacheWrite: 3 * 1.25, cacheRead: 3 * 0.1 }",
    "{ input: 2, output: 10, cacheWrite: 2.5, cacheRead: 0.1 }",
  ],
])("the prices in %s are read", async (before, after) => {
  const { text } = await withCode(
    `const PRICES = {\n  "${OLD}": ${before},\n};\nexport const price = PRICES[MODEL];\n`,
  );
  expect(text).toContain(`"${NEW}": ${after},`);
});

describe("a table in a data file", () => {
  const load = (name: string): string => `export const price = parse(readFileSync("${name}", "utf8")).models[MODEL];\n`;

  test.each([
    [
      "prices.yaml",
      `models:\r\n  # Sonnet 4.6\r\n  ${OLD}: &s\r\n    input: 3.00 # $3\r\n    output: 15.00\r\n`,
      `models:\r\n  ${NEW}:\r\n    input: 2.00\r\n    output: 10.00\r\n  # Sonnet 4.6\r\n  ${OLD}: &s\r\n`,
    ],
    [
      "prices.toml",
      `[models."${OLD}"]\nname = "Sonnet 4.6"\ninput = 3\noutput = 15\n`,
      `[models."${NEW}"]\nname = "Sonnet 5.5"\ninput = 2\noutput = 10\n\n[models."${OLD}"]\n`,
    ],
  ])("%s gains an entry", async (name, before, start) => {
    const { after, reviews } = await withCode(load(name), { [name]: before });
    expect(after[name]?.slice(0, start.length)).toBe(start);
    expect(reviews).toEqual([]);
  });

  test("holds where the entry has a setting", async () => {
    const files = { "models.yaml": `models:\n  ${OLD}:\n    temperature: 0.5\n` };
    expect((await withCode(load("models.yaml"), files)).states).toEqual(["held"]);
  });
});

describe("a counter that is read by the old id", () => {
  const counter = `const calls = new Map();\ncalls.set(MODEL, 1);\nexport const count = () => calls.get("${OLD}");\n`;

  test("is read by the new one", async () => {
    expect((await withCode(counter)).text).toContain(moved(counter));
  });

  test("holds while another request stays on that id", async () => {
    const stays = `// tool-migrate-ignore: kept\nclient.messages.create({ model: "${OLD}", max_tokens: 9, messages: [] });\n`;
    expect((await withCode(counter + stays)).text).toContain(`MODEL = "${OLD}"`);
  });
});

test("a key that cannot be computed holds nothing where the table has both ids, and its fallback row stays", async () => {
  const code = `const RATES = { "${NEW}": 2, "${OLD}": 3 };
export function rate(id = MODEL) {
  const parts = id.split("-");
  for (let n = parts.length; n > 1; n--) if (RATES[parts.slice(0, n).join("-")]) return 1;
  return RATES["${OLD}"];
}
`;
  const { text, states, reviews } = await withCode(code);
  expect([states, reviews]).toEqual([["migrated"], []]);
  expect(text).toContain(code);
});

test("a table in another program holds nothing, unless the two are linked", async () => {
  const files = {
    "app/package.json": "{}",
    "app/main.js": `${MAIN}export const price = (prices) => prices[MODEL];\n`,
    "shop/package.json": "{}",
    "shop/prices.js": `export const PRICES = { "${OLD}": { input: 4.25, output: 19 } };\n`,
  };
  const apart = await run(files);
  expect([apart.result.requests[0]?.state, apart.reviews]).toEqual(["migrated", ["shop/prices.js:1"]]);
  const linked = await run({ ...files, "shop/index.js": 'import "../app/main.js";\nimport "./prices.js";\n' });
  expect(linked.result.requests[0]?.state).toBe("held");
});

test("a test that expects a whole list, or its length, expects the new entry", async () => {
  const list = `export const MODELS = ["${OLD}", "gpt-5"];\nexport const isKnown = MODELS.includes(MODEL);\n`;
  const tests = (ids: string, length: number): string => `import { MODELS } from "./main.js";
expect(MODELS).toEqual([${ids}]);
test("b", () => expect(MODELS.length).toBe(${length}));
`;
  const { after } = await withCode(list, { "main.test.js": tests(`"${OLD}", "gpt-5"`, 2) });
  expect(after["main.test.js"]).toBe(tests(`"${NEW}", "${OLD}", "gpt-5"`, 3));
});

test("a schema that admits only the old id holds the request", async () => {
  const { states, reviews } = await withCode(`export const saved = z.object({ model: z.literal("${OLD}") });\n`);
  expect([states, reviews]).toEqual([["held"], []]);
});

test("a comment beside a price follows it", async () => {
  const costs = (input: number, output: number): string =>
    `const INPUT_COST = ${input}; // $${input} per 1M\nconst OUTPUT_COST = ${output}; // $${output} per 1M\n`;
  expect((await withCode(costs(3, 15))).text).toContain(costs(2, 10));
});
