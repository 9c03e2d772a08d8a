import { expect, test } from "vitest";
import { CHECKOUT, Sandbox } from "../support/sandbox.js";
import { CLIENT, NEW, OLD, asking, moved, run, type Files } from "./run.js";

const SORT = `${CLIENT}
export async function sort(text, api = client) {
  const reply = await client.messages.create({
    model: "${OLD}",
    max_tokens: 300,
    temperature: 0,
    system: "You sort mail.",
    tools: [{ name: "set_tray", input_schema: { type: "object", properties: { tray: { type: "string" } }, required: ["tray"] } }],
    tool_choice: { type: "tool", name: "set_tray" },
    messages: [{ role: "user", content: text }],
  });
  return reply.content[0].input;
}
`;

const HEAD = `import { expect, test, vi } from "vitest";
import { sort } from "./sort.js";
const create = vi.hoisted(() => vi.fn());
vi.mock("@anthropic-ai/sdk", () => ({ default: class { messages = { create }; } }));
async function sent() {
  create.mockResolvedValue({ content: [{ input: { tray: "in" } }] });
  expect(await sort("Hello")).toEqual({ tray: "in" });
  return create.mock.calls.at(-1)[0];
}
`;

const EXPECTATIONS = `${HEAD}
test("in parts", async () => {
  const body = await sent();
  const choice = body.tool_choice;
  expect(body.model).toBe("${OLD}");
  expect(choice.type).toBe("tool");
  expect(choice.name).toBe("set_tray");
  expect(body).toHaveProperty("temperature", 0);
  expect(body.max_tokens).toBe(300);
  expect(body.system).toBe("You sort mail.");
});
test("whole", async () => {
  await sent();
  expect(create).toHaveBeenCalledWith({
    model: "${OLD}",
    max_tokens: 300,
    temperature: 0,
    system: "You sort mail.",
    tools: [{ name: "set_tray", input_schema: { type: "object", properties: { tray: { type: "string" } }, required: ["tray"] } }],
    tool_choice: { type: "tool", name: "set_tray" },
    messages: [{ role: "user", content: "Hello" }],
  });
});
`;

const SNAPSHOTS = `${HEAD}
test("in a file", async () => {
  expect({ ...(await sent()), tools: null }).toMatchSnapshot();
});
test("inline", async () => {
  expect({ ...(await sent()), tools: null }).toMatchInlineSnapshot();
});
`;

function runVitest(sandbox: Sandbox, ...flags: string[]): string {
  const { status, stdout, stderr } = sandbox.run(
    process.execPath,
    [`${CHECKOUT}/node_modules/vitest/vitest.mjs`, "run", ...flags],
    { CI: "1" },
  );
  return status === 0 ? "passed" : stdout + stderr;
}

test(
  "expectations, mocked replies and snapshots that passed before the run pass after it",
  { timeout: 120_000 },
  async () => {
    const sandbox = new Sandbox({ "sort.js": SORT, "a.test.js": EXPECTATIONS, "b.test.js": SNAPSHOTS });
    expect(runVitest(sandbox, "--update")).toBe("passed");
    const names = ["sort.js", "a.test.js", "b.test.js", "__snapshots__/b.test.js.snap"];
    const { after, reviews } = await run(Object.fromEntries(names.map((name) => [name, sandbox.read(name)])));
    expect(after["sort.js"]).toContain(NEW);
    expect(reviews).toEqual([]);
    sandbox.write(after);
    expect(runVitest(sandbox)).toBe("passed");
  },
);

async function repaired(body: string, files: Files = {}): Promise<[before: string, after: string | undefined]> {
  const text = `import { test } from "node:test";\nimport { ask } from "./ask.js";\n${body}\n`;
  const { after } = await run({ "ask.js": asking(`"${OLD}"`), "ask.test.js": text, ...files });
  return [text, after["ask.test.js"]];
}

test.each([
  `test("uses ${OLD}", () => assert.equal(sent().model, "${OLD}"));`,
  `const ID = "${OLD}";\ntest("a", () => { mock({ [ID]: 1 }); expect(sent().model).to.equal(ID); });`,
  `const body = { model: "${OLD}" };\ntest("a", (t) => t.like(sent(), body));`,
  `test("a", () => { reply({ model: "${OLD}", stop_reason: "end_turn" }); expect(saved().by).toBe("${OLD}"); });`,
])("an id that comes from the code moves: %s", async (body) => {
  const [before, after] = await repaired(body);
  expect(after).toBe(moved(before));
});

test.each([
  `test("a", () => expect(save({ by: "${OLD}" }).by).toBe("${OLD}"));`,
  `const row = () => ({ by: "${OLD}" });\ntest("a", () => expect(save(row()).by).toBe("${OLD}"));`,
  `test("a", () => expect(priceOf("${OLD}")).toBe(3));`,
  'test("with OpenAI", () => expect(sent().temperature).toBe(0.2));',
])("a test's own data stays: %s", async (body) => {
  const [before, after] = await repaired(body);
  expect(after).toBe(before);
});

test("a test of a request that stays is left alone", async () => {
  const text =
    'import "./sort.js";\nimport { rate } from "./rate.js";\ntest("a", () => expect(rate().tool_choice).toEqual({ type: "tool", name: "set_rate" }));';
  const rate = SORT.replace(OLD, "claude-haiku-4-5")
    .replaceAll("set_tray", "set_rate")
    .replace("function sort", "function rate");
  const { after, reviews } = await run({ "sort.js": SORT, "rate.js": rate, "a.test.js": text });
  expect([after["a.test.js"], reviews]).toEqual([text, []]);
});

test("a test that enters below the request's caller sees the edits there, with the id that it passes", async () => {
  const expecting = (model: string, choice: string): string =>
    `test("a", async () => { await sort("Hi", "${model}"); expect(sent().tool_choice).toEqual(${choice}); });`;
  const forced = '{ type: "tool", name: "set_tray" }';
  const file = (choice: string): string =>
    ['import { sort } from "./sort.js";', expecting(OLD, choice), expecting("claude-haiku-4-5", forced)].join("\n");
  const { after } = await run({
    "sort.js": SORT.replace(`model: "${OLD}"`, "model").replace("api = client", "model"),
    "main.js": `import { sort } from "./sort.js";\nawait sort("a", "${OLD}");\nawait sort("b", "claude-haiku-4-5");`,
    "a.test.js": file(forced),
  });
  expect(after["a.test.js"]?.replace(NEW, OLD)).toBe(file('{ type: "auto" }'));
});

test("a test's own copy of a constant that moved is reported", async () => {
  const { reviews } = await run({
    "ask.js": `const MODEL = "${OLD}";\n${asking("MODEL")}`,
    "a.test.js": `import { ask } from "./ask.js";\nconst MODEL = "${OLD}";\ntest("a", () => expect(ask()).toEqual(priced(MODEL)));`,
  });
  expect(reviews).toEqual(["a.test.js:2"]);
});

test.each([
  ["a test pins", "a.test.js", 'test("a", () => expect(LIMIT).toBe(500));'],
  [
    "another provider is sent",
    "other.js",
    'await fetch("https://example.com/chat", { body: JSON.stringify({ model: "small", max_tokens: LIMIT }) });',
  ],
])("a limit that %s is raised at the request", async (_, file, use) => {
  const head = 'import { LIMIT } from "./limit.js";\n';
  const { after } = await run({
    "limit.js": "export const LIMIT = 500;",
    "ask.js": head + asking('"claude-opus-4-6"').replace("8000", "LIMIT"),
    [file]: head + use,
  });
  expect(after["limit.js"]).toBe("export const LIMIT = 500;");
  expect(after["ask.js"]).toContain("max_tokens: LIMIT + 4000");
});

test.each([
  `test.each([[1, "${OLD}"]])("a", (n, id) => expect(ask(n).model).toBe(id));`,
  `test.each([{ n: 1, id: "${OLD}" }])("a", ({ n, id }) => expect(ask(n).model).toBe(id));`,
  `const rows = [{ n: 1, wants: { id: "${OLD}" } }];\nfor (const row of rows) test("a", () => expect(ask(row.n).model).toBe(row.wants.id));`,
  `[[1, "${OLD}"]].forEach(([n, id]) => test("a", () => expect(ask(n).model).toBe(id)));`,
])("an id that a table of cases expects moves: %s", async (body) => {
  const [before, after] = await repaired(`;${body}`);
  expect(after).toBe(moved(before));
});

test("a row that supplies the id keeps it, and the row beside it expects the new default", async () => {
  const rows = (fallback: string): string =>
    `test.each([["${OLD}", "${OLD}"], [undefined, "${fallback}"]])("a", (given, id) => expect(pick(given)).toBe(id));`;
  const [, after] = await repaired(rows(OLD));
  expect(after).toContain(rows(NEW));
});

test.each([
  ["toMatch(/sonnet-4/)", "toMatch(/sonnet-5-5/)"],
  ["toMatch(/^claude-sonnet-4-6$/i)", "toMatch(/^claude-sonnet-5-5$/i)"],
  ['toContain("sonnet-4-6")', 'toContain("sonnet-5-5")'],
  ["toEqual(expect.stringContaining('claude-sonnet-4'))", "toEqual(expect.stringContaining('claude-sonnet-5-5'))"],
])("a part of the id that is expected with %s follows it", async (before, expected) => {
  const text = `import { ask } from "./ask.js";\ntest("a", () => expect(ask().model).${before});`;
  const { after, reviews } = await run({ "ask.js": asking(`"${OLD}"`), "a.test.js": text });
  expect([after["a.test.js"], reviews]).toEqual([text.replace(before, () => expected), []]);
});

test("a pattern for an id that the test supplies stays", async () => {
  const text = `import { label } from "./ask.js";\ntest("a", () => expect(label("${OLD}")).toMatch(/sonnet-4/));`;
  const { after, reviews } = await run({ "ask.js": asking(`"${OLD}"`), "a.test.js": text });
  expect([after["a.test.js"], reviews]).toEqual([text, []]);
});

test("a choice that the tested module sets for another client is still expected", async () => {
  const forced = 'tools: [{ name: "t", input_schema: { type: "object" } }], tool_choice: { type: "tool", name: "t" }';
  const text = `import { job } from "./job.js";\ntest("a", () => expect(job().tool_choice).toEqual({ type: "tool", name: "t" }));`;
  const { after } = await run({
    "ask.js": `${asking(`"${OLD}"`, forced)}export const NAME = "t";\n`,
    "job.js":
      'import { NAME } from "./ask.js";\nexport const job = () => ({ tool_choice: { type: "tool", name: NAME } });',
    "a.test.js": text,
  });
  expect(after["ask.js"]).toContain(NEW);
  expect(after["a.test.js"]).toBe(text);
});

test.each([
  ["toMatch(/(opus-3|sonnet-4)/)", ["a.test.js:2"]],
  ["toMatch(/sonnet-[45]/)", []],
  ["not.toMatch(/sonnet-4/)", []],
  ["toMatch(/haiku-4/)", []],
])("a part of the id that is expected with %s is reported if the new id lacks it", async (matcher, expected) => {
  const text = `import { ask } from "./ask.js";\ntest("a", () => expect(ask().model).${matcher});`;
  expect((await run({ "ask.js": asking(`"${OLD}"`), "a.test.js": text })).reviews).toEqual(expected);
});

test.each([
  ['cost("sonnet")).toBeCloseTo(0.018)', ["a.test.js:2"]],
  ['cost("haiku")).toBeCloseTo(0.006)', []],
  ['cost("sonnet")).toBeGreaterThan(0.001)', []],
  ['cost("other")).toBe(0)', []],
  ["cost().searchCost).toBe(0.05)", []],
])("a cost that was worked out from prices which change needs review: %s", async (assertion, expected) => {
  const prices = `export const MODELS = {
  sonnet: { id: "${OLD}", inputPrice: 3.0, outputPrice: 15.0 },
  haiku: { id: "claude-haiku-4-5", inputPrice: 1, outputPrice: 5 },
};
export const cost = (name) => (MODELS[name] ? (MODELS[name].inputPrice + MODELS[name].outputPrice) / 1000 : 0);
`;
  const text = `import { cost } from "./ask.js";\ntest("a", () => expect(${assertion});`;
  expect((await run({ "ask.js": prices + asking("MODELS.sonnet.id"), "a.test.js": text })).reviews).toEqual(expected);
});

const LAYERS = {
  "claude.js": `${CLIENT}
import { record } from "./usage.js";
export const claude = {
  async chat(messages, { temperature, limit }) {
    const reply = await client.messages.create({ model: "${OLD}", max_tokens: limit, temperature, messages });
    record({ metadata: { max_tokens: limit }, temperature: 0.2 });
    return reply.stop_reason;
  },
};
`,
  "usage.js": "export function record(row) {\n  return JSON.stringify(row);\n}\n",
  "write.js": `import { claude } from "./claude.js";
export function write(messages, llm = claude) {
  const options = { temperature: 0.2, limit: 900 };
  console.log(options.temperature);
  return llm.chat(messages, options);
}
`,
};

test.each([
  [
    "a fake provider",
    "const llm = { chat: spy };",
    "const [, options] = spy.mock.calls[0];\nexpect(options?.temperature).toBe(0.2);",
  ],
  [
    "a replaced method",
    'const chat = vi.spyOn(llm, "chat");',
    "expect(chat).toHaveBeenCalledWith([], { temperature: 0.2, limit: 900 });",
  ],
  [
    "a function that it hands in",
    "const llm = providerAround(spy);",
    "expect(spy.mock.calls[0][1].temperature).toBe(0.2);",
  ],
  [
    "a usage log",
    'vi.mock("./usage.js", () => ({ record: (...all) => spy(...all) }));',
    "expect(spy).toHaveBeenCalledWith({ metadata: { max_tokens: 900 }, temperature: 0.2 });",
  ],
])("what a test expects of %s stays, where only the request changes", async (_name, setup, check) => {
  const text = `import { write } from "./write.js";\nconst spy = vi.fn();\n${setup}
test("writes", async () => {\nawait write([], llm);\n${check}\n});\n`;
  const { after, reviews } = await run({ ...LAYERS, "write.test.js": text });
  expect(after["claude.js"]).toContain(NEW);
  expect([after["write.test.js"], reviews]).toEqual([text, []]);
});

test.each([
  ["toBeLessThanOrEqual(300)", "toBeLessThanOrEqual(400)", []],
  ["toBeLessThanOrEqual(500)", "toBeLessThanOrEqual(500)", []],
  ["toBeLessThan(350)", "toBeLessThan(350)", ["sort.test.js:10"]],
])("a bound on the limit, %s, still holds or is reported", async (before, after, reviews) => {
  const check = `test("is cheap", async () => expect((await sent()).max_tokens).${before});\n`;
  const result = await run({ "sort.js": SORT, "sort.test.js": HEAD + check });
  expect(result.after["sort.test.js"]).toContain(after);
  expect(result.reviews).toEqual(reviews);
});

test.each([
  ["create.mockResolvedValue({ content: [] });\n  expect(await sort('a')).toBeUndefined();", 1],
  ["answer([{ type: 'text', text: 'No.' }]);\n  expect(await sort('a')).toBeUndefined();", 1],
  ["answer([]);\n  await expect(sort('a')).rejects.toThrow();", 0],
  ["expect(await Promise.all([])).toEqual([]);", 0],
])("a test that mocks no call and expects a result keeps the check red: %s", async (body, count) => {
  const check = `const answer = (content) => create.mockResolvedValue({ content });
test("falls back", async () => {\n  ${body}\n});\n`;
  const sort = SORT.replace("content[0].input", "content[0]?.input");
  const { reviews, laterReviews } = await run({ "sort.js": sort, "sort.test.js": HEAD + check });
  expect([reviews.length, laterReviews.length]).toEqual([count, count]);
});

test("what a test reads back from its own literal stays", async () => {
  const text = `${HEAD}test("settings", async () => {
  await sent();
  const settings = { options: { temperature: 0 } };
  expect(settings.options?.temperature).toBe(0);
});\n`;
  const { after } = await run({ "sort.js": SORT, "sort.test.js": text });
  expect(after["sort.test.js"]).toContain("expect(settings.options?.temperature).toBe(0);");
});
