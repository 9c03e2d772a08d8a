import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

const range = (length: number) => Array.from({ length }, (_, index) => index);

/** Each layer hands on one of three changed copies, so the routes to a setting multiply. */
const LAYERS = range(9).map(
  (n) => `function layer${n}(o) {
  if (o.a${n}) return layer${n + 1}({ ...o, a: 1 });
  return o.b${n} ? layer${n + 1}({ ...o, b: 1 }) : layer${n + 1}({ ...o, c: 1 });
}`,
);
const CLIENT = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const TANGLE = `${CLIENT}const MODEL = "claude-sonnet-4-6";
${LAYERS.join("\n")}
const layer9 = (o) => o;
const ask = (o) => client.messages.create({ model: MODEL, max_tokens: 100, messages: [], ...layer0(o) });
${range(30)
  .map((n) => `export const caller${n} = (o) => ask({ ...o, temperature: 0 });`)
  .join("\n")}
export const sharing = () => client.messages.create({ model: MODEL, max_tokens: 100, messages: [] });
export const apart = () => client.messages.create({ model: "claude-sonnet-4-5", max_tokens: 100, messages: [] });
`;

test("a call that is too tangled holds what shares its id, and nothing else, on every run", async () => {
  const { findings, after } = await migrateTexts({ "main.js": TANGLE });
  expect(findings.flatMap(({ holds }) => holds?.reason ?? [])).toContainEqual(expect.stringMatching(/more code than/));
  expect(after["main.js"]).toContain('const MODEL = "claude-sonnet-4-6"');
  expect(after["main.js"]).toMatch(/apart = .*\s*model: "claude-sonnet-5-5"/);
  expect((await migrateTexts(after)).changes).toEqual([]);
});

test("a computed member of a type may be any key", async () => {
  const { after } = await migrateTexts({
    "main.ts": `import Anthropic from "@anthropic-ai/sdk";
const KEYS = { heat: "temperature" } as const;
type Tuning = { [KEYS.heat]: number };
export const ask = (tuning: Tuning) =>
  new Anthropic().messages.create({ model: "claude-sonnet-4-6", max_tokens: 100, messages: [], temperature: tuning.temperature });
`,
  });
  expect(after["main.ts"]).not.toContain("temperature: tuning");
});

test("a tool that also goes to a call whose callers are lost does not become strict", async () => {
  const sharing = `const TOOLS = [{ name: "pick", input_schema: { type: "object", properties: { n: { type: "number" } }, required: ["n"] } }];
${range(9)
  .map((n) => `const wrap${n} = (o) => ${n === 0 ? "client.messages.create" : `wrap${n - 1}`}({ ...o });`)
  .join("\n")}
export const deep = () => wrap8({ model: "claude-sonnet-4-20250514", max_tokens: 9, messages: [], tools: TOOLS });
export const plain = () => client.messages.create({ model: "claude-opus-4-5", max_tokens: 100, messages: [], tools: TOOLS });
`;
  const { after } = await migrateTexts({ "main.js": CLIENT + sharing });
  expect(after["main.js"]).toContain("claude-opus-5-5");
  expect(after["main.js"]).not.toContain("strict");
});
