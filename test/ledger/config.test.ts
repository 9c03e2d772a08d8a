import { expect, test } from "vitest";
import { CLIENT, NEW, OLD, asking, moved, run } from "./run.js";

const FROM_ENV = { "src/ask.js": asking("process.env.CHAT_MODEL") };

test.each([
  [".env.example", `# Größe\r\nCHAT_MODEL="${OLD}"\r\n`],
  [".env.sample", `# CHAT_MODEL=${OLD}\n`],
  ["Dockerfile", `FROM node\nENV CHAT_MODEL ${OLD}\n`],
  ["compose.yml", `services:\n  api:\n    environment:\n      - CHAT_MODEL=\${CHAT_MODEL:-${OLD}}\n`],
  ["k8s/app.yaml", `env:\n  - name: CHAT_MODEL\n    value: '${OLD}'\n---\nkind: Service\n`],
  ["wrangler.toml", `\uFEFFname = "é"\n[env.live.vars]\nCHAT_MODEL = "${OLD}" # the default\n`],
  ["wrangler.jsonc", `{\n\t// models\n\t"vars": { "CHAT_MODEL": "${OLD}", },\n}\n`],
  [".github/workflows/ci.yml", `jobs:\n  a:\n    steps:\n      - run: |\n          CHAT_MODEL=${OLD} npm start\n`],
  ["template.yaml", `Parameters:\n  Llm:\n    Default: ${OLD}\nVariables:\n  CHAT_MODEL: !Ref Llm\n`],
  ["main.tf", `variable "llm" {\n  default = "${OLD}"\n}\nlocals {\n  CHAT_MODEL = var.llm\n}\n`],
  ["infra/stack.ts", `new Function(this, "Api", { environment: { CHAT_MODEL: "${OLD}" } });\n`],
])("the default in %s moves, and nothing else in it", async (name, text) => {
  const { after, reviews } = await run({ ...FROM_ENV, [name]: text });
  expect(after[name]).toBe(moved(text));
  expect(reviews).toEqual([]);
});

test("a key moves only in the file that the request loads", async () => {
  const loading = `const settings = parse(readFileSync("app.yaml", "utf8"));\n${asking("settings.chat.model")}`;
  const text = `chat:\n  model: ${OLD}\n`;
  const { after, reviews, laterReviews } = await run({ "ask.js": loading, "app.yaml": text, "other.yaml": text });
  expect([after["app.yaml"], after["other.yaml"]]).toEqual([moved(text), text]);
  expect([reviews, laterReviews]).toEqual([["other.yaml:2"], ["other.yaml:2"]]);
});

test("a default stays while one request that reads it is held", async () => {
  const prefilled = asking("process.env.CHAT_MODEL", "temperature: 0").replace(
    "messages, temp",
    'messages: [{ role: "user", content: "Hi" }, { role: "assistant", content: "{" }], temp',
  );
  const { after } = await run({ ...FROM_ENV, "src/json.js": prefilled, ".env.example": `CHAT_MODEL=${OLD}\n` });
  expect(after[".env.example"]).toContain(OLD);
});

test("a Bedrock default waits for a profile", async () => {
  const files = { ...FROM_ENV, ".env.example": "CHAT_MODEL=anthropic.claude-3-5-sonnet-20240620-v1:0\n" };
  expect((await run(files)).reviews).toEqual([".env.example:1"]);
  const { after } = await run(files, { bedrockProfile: "eu" });
  expect(after[".env.example"]).toBe(`CHAT_MODEL=eu.anthropic.${NEW}\n`);
});

test("ignored, untracked and secret files are reported by key, and neither written nor quoted", async () => {
  const text = "KEY=hunter2\nCHAT_MODEL=claude-opus-4-1,hunter2\n";
  const { result, reviews } = await run(
    { ...FROM_ENV, ".gitignore": ".env\n", ".env": text, ".env.production": text },
    {},
    { "mine.yaml": "CHAT_MODEL: claude-opus-4-1\n" },
  );
  expect(reviews).toEqual([".env.production:2", ".env:2", "mine.yaml:1"]);
  expect(result.changes.map(({ file }) => file).filter((file) => file !== "src/ask.js")).toEqual([]);
  expect(JSON.stringify(result)).not.toMatch(/hunter2|opus-4-1/);
  expect(result.findings.find(({ file }) => file === ".env")?.message).toContain("`CHAT_MODEL`");
});

test("a file outside the given paths is reported if a request reads it, and not written", async () => {
  const files = { ...FROM_ENV, ".env.example": `CHAT_MODEL=${OLD}\n`, "other/app.yaml": `model: ${OLD}\n` };
  const { after, reviews } = await run(files, { paths: ["src"] });
  expect([after[".env.example"], reviews]).toEqual([files[".env.example"], [".env.example:1"]]);
});

test("--keep-model and an ignore comment leave a default in silence", async () => {
  const kept = await run({ ...FROM_ENV, ".env.example": `CHAT_MODEL=${OLD}\n` }, { keepModel: true });
  const ignored = await run({ ...FROM_ENV, ".env.example": `# tool-migrate-ignore: pinned\nCHAT_MODEL=${OLD}\n` });
  for (const { after, reviews } of [kept, ignored])
    expect([after[".env.example"]?.includes(OLD), reviews]).toEqual([true, []]);
});

test("a script's own request moves only if nothing in it could break", async () => {
  const curl = (rest: string): string =>
    `curl https://api.anthropic.com/v1/messages -d '{"model": "claude-sonnet-5"${rest}\n`;
  const { after, reviews } = await run({
    "plain.sh": curl("}'"),
    "sampled.sh": curl(`, "temperature": 0}'`),
    "first.sh": curl("}' | jq .content[0].text"),
  });
  expect(after["plain.sh"]).toContain(NEW);
  expect(reviews).toEqual(["first.sh:1", "sampled.sh:1"]);
});

test("the default of an action's input moves", async () => {
  const action = `inputs:\n  model:\n    default: "${OLD}"\n`;
  const code = `import * as core from "@actions/core";\n${asking('core.getInput("model")')}`;
  expect((await run({ "action.yml": action, "main.js": code })).after["action.yml"]).toBe(moved(action));
});

const LOADS =
  'import { readFileSync } from "node:fs";\nimport { parse } from "yaml";\nconst agent = parse(readFileSync("app.yaml", "utf8")).writer;\n';

test.each(["...agent.params", "thinking: agent.thinking", "tools: agent.tools, tool_choice: agent.choice"])(
  "a stored id stays while its request sends %s",
  async (settings) => {
    const text = `writer:\n  model: ${OLD}\n`;
    const files = { "ask.js": LOADS + asking("agent.model", settings).replace("8000", "800"), "app.yaml": text };
    const { after, reviews } = await run(files);
    expect([after["app.yaml"], reviews]).toEqual([text, ["app.yaml:2"]]);
    expect((await run(files, { unsafe: true })).after["app.yaml"]).toBe(moved(text));
  },
);

test.each([
  [300, OLD],
  [4300, NEW],
])("a stored id whose own limit is %i ends as %s", async (limit, id) => {
  const text = `triage:\n  model: claude-haiku-4-5\n  tokens: 50\nwriter:\n  model: ${OLD}\n  tokens: ${limit}\n`;
  const { after } = await run({
    "ask.js": LOADS + asking("agent.model").replace("8000", "agent.tokens"),
    "app.yaml": text,
  });
  expect(after["app.yaml"]).toBe(text.replace(OLD, id));
});

test("an id moves at its YAML anchor", async () => {
  const text = `usual: &usual ${OLD}\nwriter:\n  model: *usual\n`;
  const { after, reviews } = await run({ "ask.js": LOADS + asking("agent.model"), "app.yaml": text });
  expect([after["app.yaml"], reviews]).toEqual([moved(text), []]);
});

test.each([
  ["", NEW],
  ["...meta", OLD],
])("front matter in a folder that the code loads, with a request that adds %j", async (spread, id) => {
  const loads = "const meta = parse(readFileSync(`prompts/${process.argv[2]}.md`));\n";
  const text = `---\nmodel: ${OLD}\ntemperature: 0\n---\nBe brief.\n`;
  const { after } = await run({
    "ask.js": loads + asking("meta.model", spread).replace("8000", "800"),
    "prompts/brief.md": text,
  });
  expect(after["prompts/brief.md"]).toContain(id);
});

test("a variable is to be set only once each request that reads it is migrated", async () => {
  const model = `process.env.CHAT_MODEL ?? "claude-opus-4-5"`;
  const prefill = 'messages: [{ role: "user", content: "Hi" }, { role: "assistant", content: "{" }], ';
  const { after } = await run({
    "ask.js": asking(model),
    "json.js": asking(model).replace("8000, messages, ", `8000, ${prefill}`),
  });
  expect(after["ask.js"]).toContain("where it is deployed, once the request in json.js is migrated too.");
});

test.each([
  ["a file", `${LOADS}const same = agent;\n`, "agent.model", "same.model", "app.yaml", `writer:\n  model: ${OLD}\n`],
  ["a variable", "", "process.env.CHAT_MODEL", "process.env.CHAT_MODEL", ".env.example", `CHAT_MODEL=${OLD}\n`],
])("what depends on an id in %s follows it, or keeps it", async (_, head, model, again, name, text) => {
  const using = (code: string) => run({ "ask.js": head + asking(model) + code, [name]: text });
  const tested = await using(`export const seesImages = () => ${again}.startsWith("claude-sonnet-4");`);
  expect(tested.after[name]).toBe(moved(text));
  expect(tested.after["ask.js"]).toContain(`startsWith("${NEW}")`);

  const resold = await using(
    `const PRICES = { "${OLD}": { input: 4.2, output: 19 } };\nexport const cost = () => PRICES[${again}].input;`,
  );
  expect(resold.after[name]).toBe(text);
  expect(resold.reviews).toContainEqual(expect.stringContaining(name));
});

test("a read by position is mended where only a stored id moves", async () => {
  const text = `writer:\n  model: ${OLD}\n`;
  const reading = `${LOADS}${asking("agent.model")}export const text = async () => (await ask([])).content[0].text;`;
  const { after } = await run({ "ask.js": reading, "app.yaml": text });
  expect(after["app.yaml"]).toBe(moved(text));
  expect(after["ask.js"]).not.toContain("content[0]");
});

test.each([
  ["  input_price: 3\n  output_price: 15\n", "  input_price: 2\n  output_price: 10\n"],
  ["  pricing:\n    input: 0.003\n    output: '0.015'\n", "  pricing:\n    input: 0.002\n    output: '0.01'\n"],
  ["  openai_input_price: 3\n  max_cost_tokens: 15\n", "  openai_input_price: 3\n  max_cost_tokens: 15\n"],
])("the prices beside a stored id move with it: %j", async (before, expected) => {
  const text = `writer:\n  model: ${OLD}\n`;
  const { after, reviews } = await run({ "ask.js": LOADS + asking("agent.model"), "app.yaml": text + before });
  expect([after["app.yaml"], reviews]).toEqual([moved(text) + expected, []]);
});

test("the prices in a sample environment move with its model", async () => {
  const text = `MODEL=${OLD}\nINPUT_COST_PER_1M=3.00\nOUTPUT_COST_PER_1M=15.00\n`;
  const { after } = await run({ "ask.js": asking("process.env.MODEL"), ".env.example": text });
  expect(after[".env.example"]).toBe(`MODEL=${NEW}\nINPUT_COST_PER_1M=2.00\nOUTPUT_COST_PER_1M=10.00\n`);
});

test.each(["  input_price: 4.2\n", "  backup: claude-haiku-4-5\n  input_price: 3\n"])(
  "a stored id stays with prices that may not be its published ones: %j",
  async (rest) => {
    const text = `writer:\n  model: ${OLD}\n${rest}`;
    const { after, reviews } = await run({ "ask.js": LOADS + asking("agent.model"), "app.yaml": text });
    expect([after["app.yaml"], reviews]).toEqual([text, ["app.yaml:2"]]);
  },
);

test("a stored id stays if the code looks up a resale price by the reply's model", async () => {
  const text = `writer:\n  model: ${OLD}\n`;
  const code = `const PRICES = { "${OLD}": { input: 4.2, output: 19 } };\nconsole.log(PRICES[(await ask([])).model].input);`;
  const { after, reviews } = await run({ "ask.js": LOADS + asking("agent.model") + code, "app.yaml": text });
  expect(after["app.yaml"]).toBe(text);
  expect(reviews).toContain("app.yaml:2");
});

test("a stream's reader that stops at the first block is mended where only a stored id moves", async () => {
  const code = 'for await (const event of await ask([])) if (event.type === "content_block_stop") break;';
  const files = {
    "ask.js": LOADS + asking("agent.model", "stream: true") + code,
    "app.yaml": `writer:\n  model: ${OLD}\n`,
  };
  const { after } = await run(files);
  expect([after["app.yaml"], after["ask.js"]]).toEqual([
    moved(files["app.yaml"]),
    expect.stringContaining('"thinking"'),
  ]);
});

test("what a request and several of its defaults all need is written once", async () => {
  const code = `const PRICES = { "${OLD}": { input: 3, output: 15 } };
export async function text() {
  const reply = await ask([]);
  console.log(PRICES[reply.model], PRICES[agent.model]);
  return reply.content[0].type === "text" ? reply.content[0].text : "";
}`;
  const text = `writer:\n  model: ${OLD}\neditor:\n  model: ${OLD}\njudge:\n  model: claude-opus-4-6\n`;
  for (const settings of ["", "temperature: 0"]) {
    const { after, reviews } = await run({
      "ask.js": LOADS + asking("agent.model", settings) + code,
      "app.yaml": text,
    });
    expect([after["app.yaml"], reviews]).toEqual([text.replaceAll("4-6", "5-5"), []]);
    expect(after["ask.js"]?.match(/\.find\(|claude-sonnet-5-5/g)).toHaveLength(2);
  }
});

test("a model in a sample of code is prose in JSON, and a setting in a workflow's script", async () => {
  const { reviews } = await run({
    "ask.js": asking(`"${OLD}"`),
    "lesson.json": JSON.stringify({ code: `import llm\nllm.ask(model="${OLD}")` }),
    "job.yml": `run: |\n  printf 'a\\n'\n  llm --model ${OLD}\n`,
  });
  expect(reviews).toEqual(["job.yml:3"]);
});

test("front matter that only a comment or an import seems to name is prose", async () => {
  const code = `// See prompts/brief.md.\nimport { BRIEF } from "./prompts/brief.js";\n${asking(`"${OLD}"`)}`;
  const files = { "prompts/brief.js": 'export const BRIEF = "";', "prompts/brief.md": `---\nmodel: ${OLD}\n---\n` };
  expect((await run({ "ask.js": code, ...files })).reviews).toEqual([]);
});

test.each([
  ['cfg = load("app.yaml")\nAnthropic().messages.create(model=cfg["writer"]["model"])', OLD, ["app.yaml:2"]],
  ['cfg = load("other.yaml")\nAnthropic()', NEW, []],
])("a stored id stays only if a program in another language reads it: %s", async (program, id, expected) => {
  const files = { "ask.js": LOADS + asking("agent.model"), "app.yaml": `writer:\n  model: ${OLD}\n` };
  const { after, reviews } = await run({ ...files, "worker.py": program });
  expect([after["app.yaml"], reviews]).toEqual([`writer:\n  model: ${id}\n`, expected]);
});

test.each([
  [OLD, "config/default.json:1"],
  [NEW, "config/production.json:1"],
])("layers of settings that are spread into a request on %s keep the check red", async (id, place) => {
  const code = `${CLIENT}
const load = (name) => JSON.parse(readFileSync(\`config/\${name}.json\`, "utf8"));
export const ask = (messages) => client.messages.create({ ...load("default").llm, ...load(stage).llm, messages });
`;
  const { reviews } = await run({
    "ask.js": code,
    "config/default.json": `{ "llm": { "model": "${id}", "max_tokens": 8000 } }`,
    "config/production.json": '{ "llm": { "temperature": 0.2 }, "oven": { "temperature": 1 } }',
  });
  expect(reviews).toEqual([place]);
});

const SAMPLE = { ".env.example": `CHAT_MODEL=${OLD}\n` };

test.each([
  [
    "a schema",
    'import { z } from "zod";\nconst config = z.object({}).parse({ model: process.env.CHAT_MODEL });',
    "config.model",
  ],
  [
    "a graph's state",
    "export const load = () => ({ llm: { modelId: process.env.CHAT_MODEL } });",
    "options.llm.modelId",
  ],
  ["a dotted key", "export default () => ({ llm: { model: process.env.CHAT_MODEL } });", 'options.get("llm.model")'],
  ["Nest's service", 'import { ConfigService } from "@nestjs/config";', 'options.get("CHAT_MODEL")'],
])("a variable is found behind %s", async (_name, setup, model) => {
  const { after, result } = await run({ ...SAMPLE, "ask.js": `${setup}\n${asking(model, "temperature: 0")}` });
  expect(after[".env.example"]).toContain(NEW);
  const reviews = result.findings.filter(({ status }) => status === "review").map(({ message }) => message);
  expect(reviews).toEqual([expect.stringContaining("comes from `CHAT_MODEL`")]);
});

test.each([
  ["{ image: { modelId: process.env.CHAT_MODEL } }", "options.llm.modelId"],
  ["{ model: process.env.CHAT_MODEL }", "options.model"],
])("the variable in %s is not that of %s", async (config, model) => {
  const { reviews } = await run({ ...SAMPLE, "ask.js": `export const other = ${config};\n${asking(model)}` });
  expect(reviews).toEqual([".env.example:1"]);
});

test("a variable that no request reads follows its default in the code", async () => {
  const models = `const MODELS = { chat: "${OLD}", spare: process.env.CHAT_MODEL ?? "${OLD}" };`;
  const { after, reviews } = await run({ ...SAMPLE, "ask.js": `${models}\n${asking("MODELS.chat")}` });
  expect([after[".env.example"], reviews]).toEqual([`CHAT_MODEL=${NEW}\n`, []]);
});

test.each([
  ["", NEW],
  ["date: 2026-03-01\n", OLD],
])("front matter with %j in any folder that the code loads", async (extra, id) => {
  const loads = 'const meta = parse(readFileSync(join("profiles", process.argv[2])));\n';
  const text = `---\nmodel: ${OLD}\n${extra}---\nBe brief.\n`;
  const { after } = await run({ "ask.js": loads + asking("meta.model"), "profiles/brief.md": text });
  expect(after["profiles/brief.md"]).toContain(id);
});

test.each([
  ["config/writer.json", NEW],
  ["data/writer.json", OLD],
])("a key of %s, which code loads that shares no import with the request", async (path, id) => {
  const loader = `export const load = () => JSON.parse(readFileSync("${path}", "utf8"));\n`;
  const { after } = await run({
    "ask.js": asking("options.model"),
    "load.js": loader,
    [path]: `{ "model": "${OLD}" }`,
  });
  expect(after[path]).toContain(id);
});

test("a model that is tidied comes from each source inside", async () => {
  const { after } = await run({
    "ask.js": asking("String(process.env.CHAT_MODEL || options.model).trim()", "temperature: 0"),
    "settings.js": `export const DEFAULT_MODEL = "${OLD}";\nexport const save = (it) => ({ ...it, id: it.id ?? DEFAULT_MODEL });\n`,
  });
  expect(after["ask.js"]).toContain(`set CHAT_MODEL to ${NEW}`);
  expect(after["settings.js"]).toContain(NEW);
});

test.each([
  ['process.env.CHAT_MODEL ?? "gpt-4o"', "hint", "If `CHAT_MODEL` names Claude"],
  ["process.env.OPENAI_MODEL", "hint", "If `OPENAI_MODEL` names Claude"],
  ["process.env[`${options.agent}_MODEL`]", "review", "comes from `*_MODEL`"],
])("the model %s gets a %s", async (model, status, words) => {
  const { result } = await run({ "ask.js": asking(model, "temperature: 0") });
  const advice = result.findings.filter((it) => it.rule === "model" && it.status !== "fixed");
  expect(advice).toMatchObject([{ status, message: expect.stringContaining(words) }]);
});

test("a dated result that the program wrote keeps its id", async () => {
  const result = `{ "runDate": "2026-07-16", "model": "${OLD}" }\n`;
  const code = `${asking(`process.env.MODEL ?? "${OLD}"`)}writeFileSync("bench-results/latest.json", report);\n`;
  const { after, reviews } = await run({ "ask.js": code, "bench-results/latest.json": result });
  expect([after["bench-results/latest.json"], reviews]).toEqual([result, []]);
  expect(after["ask.js"]).toContain(NEW);
});

test.each([
  `blankAsAbsent(z.string().min(1).default("${OLD}"))`,
  `z.string().default("${OLD}").describe("The model")`,
  `nonEmpty.default("${OLD}")`,
])("a schema's default in %s is the request's model", async (schema) => {
  const env = `import { z } from "zod";
const nonEmpty = z.string().min(1);
const blankAsAbsent = (schema) => z.preprocess((value) => value || undefined, schema);
const env = z.object({ CHAT_MODEL: ${schema} }).parse(process.env);\n`;
  const { result } = await run({ "ask.js": env + asking("env.CHAT_MODEL") });
  expect(result.requests).toMatchObject([{ from: OLD, to: NEW }]);
});
