import { expect, test } from "vitest";
import { asking, CLIENT, moved, NEW, OLD, run } from "./run.js";

const ROUTE = { "route.js": asking("options.model", "temperature: 1") };
const FIXED = { "ask.js": asking(`"${OLD}"`) };

test.each([
  [
    `<select><option value="claude-sonnet-4-5">Sonnet</option><option value="${OLD}" selected>Newer</option></select>`,
    `<select><option value="${NEW}" selected>Sonnet 5.5</option><option value="claude-sonnet-4-5">Sonnet</option><option value="${OLD}">Newer</option></select>`,
  ],
  [
    `<el-option\n  label="Sonnet 4.6"\n  value="${OLD}"\n/>`,
    `<el-option\n  label="Sonnet 5.5"\n  value="${NEW}"\n/>\n<el-option\n  label="Sonnet 4.6"\n  value="${OLD}"\n/>`,
  ],
  [
    `<select><option value="${OLD}">Sonnet 4</option></select>`,
    `<select><option value="${NEW}">Sonnet 5.5</option><option value="${OLD}">Sonnet 4</option></select>`,
  ],
  [
    `<label><input type="radio" value="${OLD}" checked> Sonnet 4.6</label>`,
    `<label><input type="radio" value="${NEW}" checked> Sonnet 5.5</label>\n<label><input type="radio" value="${OLD}"> Sonnet 4.6</label>`,
  ],
])("a choice in markup is copied whole: %s", async (before, expected) => {
  const { after, reviews } = await run({ ...ROUTE, "index.html": before });
  expect([after["index.html"], reviews]).toEqual([expected, []]);
});

test("a choice that a label elsewhere refers to needs review", async () => {
  const { reviews } = await run({ ...ROUTE, "index.html": `<input type="radio" id="s" value="${OLD}">` });
  expect(reviews).toEqual(["index.html:1"]);
});

test("a picker grows beside a held request with an id of its own, and its conditions cover the new entry", async () => {
  const page = `export const Page = ({ model }) => (
  <select title={model === "${OLD}" ? "Sonnet 4.6" : "Other"}>
    <option value="${OLD}">Sonnet 4.6</option>
  </select>
);
`;
  const held = `${CLIENT}\nclient.messages.create({ model: "${OLD}", max_tokens: 9, messages: [{ role: "assistant", content: "{" }] });\n`;
  const { after, result } = await run({ ...ROUTE, "page.jsx": page, "job.js": held });
  expect(result.requests.map(({ state }) => state)).toContain("held");
  expect(after["page.jsx"]).toContain(`<option value="${NEW}">Sonnet 5.5</option>`);
  expect(after["page.jsx"]).toContain(`model === "${NEW}" ? "Sonnet 5.5"`);
});

test("a list grows where its call also serves another provider, above the headings of old versions", async () => {
  const route = `import { generateText } from "ai";
import { anthropic } from "@ai-sdk/anthropic";
import { openai } from "@ai-sdk/openai";
export const ask = ({ isClaude, id }) => generateText({ model: isClaude ? anthropic(id) : openai(id), temperature: 1, prompt: "Hi" });
`;
  const list = `  // Claude 4.6\n  "claude-opus-4-6",\n  // Claude 4.5\n  "claude-opus-4-5",\n  "claude-sonnet-4-5",\n`;
  const { after } = await run({ "route.js": route, "list.js": `export const LIST = [\n${list}];\n` });
  expect(after["list.js"]).toContain(`  "claude-opus-5-5",\n  "${NEW}",\n${list}`);
});

test("each list of labels beside an enum stays in step with it", async () => {
  const schema = JSON.stringify(
    { enum: [OLD, "gpt-5"], enumDescriptions: ["Balanced (recommended)", "Other"] },
    null,
    2,
  );
  const { after } = await run({ ...ROUTE, "schema.json": schema });
  expect(JSON.parse(after["schema.json"] ?? "")).toEqual({
    enum: [NEW, OLD, "gpt-5"],
    enumDescriptions: ["Balanced (recommended)", "Balanced", "Other"],
  });
});

test.each([
  `export const schema = new Schema({ model: { type: String, default: "${OLD}" } });`,
  `export const help = "--model  (default: ${OLD})";\nparseArgs({ options: { model: { type: "string", default: "${OLD}" } } });`,
  `export const BEST = { openai: "gpt-5-mini", anthropic: "${OLD}" };`,
])("a default that reaches the request by saved settings moves: %s", async (code) => {
  const { after, reviews } = await run({ ...ROUTE, "settings.js": code });
  expect([after["settings.js"], reviews]).toEqual([moved(code), []]);
});

test("a button that sets the id is labelled with the new model", async () => {
  const button = (id: string, name: string): string =>
    `export const b = <a onClick={() => setModel("${id}")}>${name}</a>;\n`;
  const { after } = await run({ ...ROUTE, "button.jsx": button(OLD, "Sonnet 4.6") });
  expect(after["button.jsx"]).toBe(button(NEW, "Sonnet 5.5"));
});

test.each([
  `export const status = () => Response.json({ ok: true, model: "${OLD}" });`,
  `export const note = (id) => console.log(id ?? "${OLD}");`,
  `${CLIENT}\nclient.beta.agents.create({ name: "Analyst", model: "${OLD}" });`,
])("an id that is sent with no settings moves: %s", async (code) => {
  const { after, reviews } = await run({ ...FIXED, "other.js": code });
  expect([after["other.js"], reviews]).toEqual([moved(code), []]);
});

test.each([
  `export const go = () => chat("${OLD}");`,
  `export const go = () => http.get("https://other.test", { params: { model: "${OLD}" } });`,
  `const id = "${OLD}";\nexport const go = () => exec(\`llm --model \${id}\`);`,
  `export const article = { text: "Once", writtenBy: "${OLD}" };`,
  `const BASELINE = "${OLD}";\nconsole.log(BASELINE);`,
])("an id that may be sent unseen, or tell of the past, stays: %s", async (code) => {
  const { after, reviews } = await run({ ...FIXED, "other.js": code });
  expect([after["other.js"], reviews.length]).toEqual([code, 1]);
});

test("a fallback that no caller leaves to the request moves with the callers' id", async () => {
  const code = `${asking(`options.model ?? "claude-sonnet-4-5"`).replace("export async", "async")}ask([], { model: "${OLD}" });\n`;
  const { after, reviews } = await run({ "ask.js": code });
  expect(after["ask.js"]).toContain(`options.model ?? "${NEW}"`);
  expect(reviews).toEqual([]);
});

test("a variable is told only the model of its own default", async () => {
  const code = asking(`options.fast ? process.env.FAST ?? "${OLD}" : process.env.DEEP ?? "claude-opus-4-6"`);
  const { result } = await run({ "ask.js": code });
  const told = result.findings.flatMap(
    ({ message }) => /`(FAST|DEEP)`.* to (\S+)\.$/.exec(message)?.slice(1).join() ?? [],
  );
  expect(told.sort()).toEqual(["DEEP,claude-opus-5-5", `FAST,${NEW}`]);
});

test("entries that are named for two routers each gain one of their own", async () => {
  const entry = (name: string, id: string): string => `  ${name}: { value: "anthropic/claude-${id}" },\n`;
  const table = entry("router_sonnet4_6", "sonnet-4.6") + entry("proxy_sonnet4_6", "sonnet-4-6");
  const { after } = await run({ ...ROUTE, "models.js": `export const MODELS = {\n${table}};\n` });
  expect(after["models.js"]).toContain(entry("router_sonnet5_5", "sonnet-5.5"));
  expect(after["models.js"]).toContain(entry("proxy_sonnet5_5", "sonnet-5-5"));
});

test("a made-up date is put right where the model stays, and its table follows", async () => {
  const id = "claude-haiku-4-5-20250901";
  const code = `const ID = "${id}";\nexport const price = { "${id}": { input: 1, output: 5 } }[ID];\n${asking("ID", "temperature: 1")}`;
  const { after } = await run({ "ask.js": code });
  expect(after["ask.js"]).toContain('ID = "claude-haiku-4-5"');
  expect(after["ask.js"]).toContain('"claude-haiku-4-5": { input: 1, output: 5 }');
  expect(after["ask.js"]).toContain("temperature: 1");
});

test("Claude 2 is called retired, not misspelt", async () => {
  const { result } = await run({ "ask.js": asking('"anthropic.claude-v2:1"') });
  expect(result.findings.map(({ message }) => message).join()).toContain("is retired");
});

test.each([
  [
    `addChoices({ name: "Sonnet 4.6", value: "${OLD}" }, { name: "GPT", value: "gpt-5" });`,
    `{ name: "Sonnet 5.5", value: "${NEW}" }`,
  ],
  [`v.union(v.literal("${OLD}"), v.literal("gpt-5"));`, `v.literal("${NEW}"), v.literal("${OLD}")`],
  [
    `menu.addOption("${OLD}", "Sonnet 4.6").setValue(saved);`,
    `menu.addOption("${NEW}", "Sonnet 5.5").addOption("${OLD}"`,
  ],
  [`menu.addOption("${OLD}", "Sonnet 4.6");`, `menu.addOption("${NEW}", "Sonnet 5.5");\nmenu.addOption("${OLD}"`],
  [`page = \`<option value="${OLD}">Sonnet 4.6</option>\`;`, `\`<option value="${NEW}">Sonnet 5.5</option><option`],
  [`program.option("-m, --model <id>", "The model", "${OLD}");`, `"The model", "${NEW}"`],
])("a picker in code follows: %s", async (code, expected) => {
  const { after, reviews } = await run({ ...ROUTE, "picker.js": code });
  expect(after["picker.js"]).toContain(expected);
  expect(reviews).toEqual([]);
});

test("a model whose price is only compared with stays", async () => {
  const code = `const PRICES = { "claude-opus-4-1": 15 };\nexport const saved = (cost) => PRICES["claude-opus-4-1"] - cost;\n`;
  expect((await run({ ...ROUTE, "saved.js": code })).after["saved.js"]).toContain('PRICES["claude-opus-4-1"] - cost');
});

test("a request whose model is never seen to have a value is prepared for any", async () => {
  const code = `const settings = {};\n${asking("settings.model", "temperature: 1")}`;
  expect((await run({ "ask.js": code })).after["ask.js"]).not.toContain("temperature");
});

test("a list whose entries are all called gains none", async () => {
  const loop = `for (const id of ["${OLD}", "claude-haiku-4-5"]) await queue.run(id);\n`;
  const { after, reviews } = await run({ ...ROUTE, "loop.js": loop });
  expect([after["loop.js"], reviews]).toEqual([loop, ["loop.js:1"]]);
});

test("a model object that is kept in a Map holds nothing", async () => {
  const code = `import { generateText } from "ai";
import { anthropic } from "@ai-sdk/anthropic";
const cache = new Map();
const model = anthropic("${OLD}");
cache.set("chat", model);
export const ask = () => generateText({ model, prompt: "Hi" });
`;
  expect((await run({ "ask.js": code })).after["ask.js"]).toContain(`anthropic("${NEW}")`);
});

test.each([
  ["inputPer1M", "outputPer1M"],
  ["inputUsdPer1M", "outputUsdPer1M"],
  ["input_per_1m", "output_per_1m"],
  ["costPer1MInput", "costPer1MOutput"],
  ["inPerMTok", "outPerMTok"],
  ["inputPerM", "outputPerM"],
  ["in1m", "out1m"],
  ["prompt", "completion"],
])("prices named %s and %s are read", async (input, output) => {
  const row = (id: string, a: number, b: number): string => `  "${id}": { ${input}: ${a}, ${output}: ${b} },\n`;
  const { after } = await run({ ...ROUTE, "prices.js": `export const PRICES = {\n${row(OLD, 3, 15)}};\n` });
  expect(after["prices.js"]).toContain(row(NEW, 2, 10));
});

test("a page's default stays while a list that admits ids cannot gain the new one", async () => {
  const page = `export const settings = { defaultModel: "${OLD}" };\n`;
  const lists = `export const body = z.enum(["${OLD}", "claude-haiku-4-5"]);
export const PRICES = { "${OLD}": { input: 4.2, output: 19 } } as const;
`;
  const { after } = await run({ ...ROUTE, "page.ts": page, "lists.ts": lists });
  expect([after["page.ts"], after["lists.ts"]]).toEqual([page, lists]);
});

test("a call whose default is Haiku suits the models that a picker offers", async () => {
  const { after, reviews } = await run({
    "ask.js": asking('options.model || "claude-haiku-4-5"', "temperature: 0"),
    "models.js": `export const MODELS = [\n  { id: "${OLD}", label: "Sonnet 4.5" },\n];\n`,
  });
  expect(after["ask.js"]).toMatch(/=== "claude-haiku-4-5" && \{ temperature: 0 \}/);
  expect([after["models.js"], reviews]).toEqual([expect.stringContaining(`"${NEW}", label: "Sonnet 5.5"`), []]);
});

test("a body that goes into the project's own logger holds nothing", async () => {
  const log = `const logger = { info: (text, data) => console.log(\`\${text} \${format(data)}\`) };
const format = (data) => JSON.stringify(data);
logger.info("Sending", { model: MODEL, prompt: "Hi" });
`;
  const { after } = await run({ "ask.js": `const MODEL = "${OLD}";\n${asking("MODEL")}${log}` });
  expect(after["ask.js"]).toContain(NEW);
});

test("a body that is only logged holds nothing", async () => {
  const log = `console.error(JSON.stringify({ model: MODEL, prompt: "Hi" }));`;
  const { after } = await run({ "ask.js": `const MODEL = "${OLD}";\n${asking("MODEL")}${log}` });
  expect(after["ask.js"]).toContain(NEW);
});

test("the old option keeps its label when the picker's default moves", async () => {
  const old = `<Item value="${OLD}">Sonnet 4.6</Item>`;
  const page = `export const Page = () => (\n  <Select name="model" defaultValue="${OLD}">\n    ${old}\n  </Select>\n);\n`;
  const { after } = await run({ ...ROUTE, "page.jsx": page });
  expect(after["page.jsx"]).toContain(`defaultValue="${NEW}"`);
  expect(after["page.jsx"]).toContain(old);
});

test("a default moves although a Haiku caller shares its wrapper", async () => {
  const page = `export const settings = { defaultModel: "${OLD}" };\n`;
  const client = `${CLIENT}
export class Chat {
  constructor(options) { this.model = options.model || "${OLD}"; }
  ask(messages) { return client.messages.create({ model: this.model, max_tokens: 8000, temperature: 0, messages }); }
}
export const cheap = new Chat({ model: "claude-haiku-4-5" });
export const chosen = new Chat(JSON.parse(process.argv[2]));
`;
  const { after, reviews } = await run({ "chat.js": client, "page.js": page });
  expect([after["page.js"], reviews]).toEqual([moved(page), []]);
});

test("a Svelte picker gains an entry, and its bound default may be any of them", async () => {
  const page = `<script>
const models = [
  { id: "${OLD}", name: "Sonnet 4.6" },
  { id: "claude-haiku-4-5", name: "Haiku 4.5" },
];
let model = "${OLD}";
const send = (messages) =>
  fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify({ model, max_tokens: 8000, messages }) });
</script>
<select bind:value={model}>{#each models as it}<option value={it.id}>{it.name}</option>{/each}</select>
`;
  const { after, result } = await run({ "Chat.svelte": page });
  expect(result.findings.filter(({ status }) => status === "review")).toEqual([]);
  expect(after["Chat.svelte"]).toContain(`{ id: "${NEW}", name: "Sonnet 5.5" }`);
  expect(after["Chat.svelte"]).toContain(`let model = "${NEW}"`);
  expect(after["Chat.svelte"]).toContain(`model === "${NEW}" && { thinking`);
});

test("limits under `input` and `output` are no prices", async () => {
  const row = (id: string, input: number): string => `  "${id}": { maxTokens: { input: ${input}, output: 4096 } },\n`;
  const { after } = await run({
    ...ROUTE,
    "limits.js": `export const MODELS = {\n${row("claude-sonnet-4-5", 200000)}};\n`,
  });
  expect(after["limits.js"]).toContain(row(NEW, 1000000));
});

test.each([
  "new OpenAI().chat.completions.create({ model: MODELS[name], temperature: 0, messages })",
  'fetch("https://api.openai.com/v1/chat/completions", { body: JSON.stringify({ model: MODELS[name], temperature: 0, messages }) })',
])("OpenAI's own address is no way to Claude: %s", async (call) => {
  const other = `import OpenAI from "openai";\nimport { MODELS } from "./models.js";\nexport const other = (name, messages) => ${call};\n`;
  const models = `export const MODELS = { anthropic: "${OLD}", openai: "gpt-4o" };\n`;
  const ask = `import { MODELS } from "./models.js";\n${asking("MODELS.anthropic")}`;
  const { after } = await run({ "ask.js": ask, "other.js": other, "models.js": models });
  expect([after["other.js"], after["models.js"]]).toEqual([other, moved(models)]);
});

test("each model of a table gets a constant of its own where the SDK's types lack the key", async () => {
  const code = `${CLIENT}
const MODELS = {
  "claude-3.5-sonnet": { id: "claude-3-5-sonnet-latest" },
  "claude-3-opus": { id: "claude-3-opus-20240229" },
  "gpt-4o": { id: "gpt-4o" },
};
export const ask = (name: keyof typeof MODELS) =>
  client.messages.create({ model: MODELS[name].id, max_tokens: 8000, temperature: 0, messages: [] });
`;
  const { after } = await run({
    "package.json": '{ "dependencies": { "@anthropic-ai/sdk": "0.33.1" } }',
    "ask.ts": code,
  });
  expect(after["ask.ts"]?.match(/^const [A-Z_]+ = \{ \w+/gm)?.sort()).toEqual([
    "const LOW_EFFORT = { output_config",
    "const NO_THINKING = { thinking",
  ]);
  expect(after["ask.ts"]).toContain('{ id: "claude-3-5-sonnet-latest" }');
  expect(after["ask.ts"]).not.toContain("temperature");
});

const LIST = `export const MODELS = [\n  { id: "${OLD}", label: "Sonnet 4.6" },\n];\n`;

test("a read by position is mended where only a picker gains a model that thinks", async () => {
  const code = `${asking("options.model")}export const text = async (it) => (await ask([], it)).content[0].text;`;
  const { after } = await run({ "ask.js": code, "models.js": LIST });
  expect(after["models.js"]).toContain(NEW);
  expect(after["ask.js"]).not.toContain("content[0].text");
});

test("a state of ticked models moves in place", async () => {
  const page = `const [selectedModels] = useState({ "gpt-4o": true, "${OLD}": true });\n`;
  expect((await run({ ...ROUTE, "page.js": page })).after["page.js"]).toBe(moved(page));
});

test("a router's call with a picked model is prepared, and its picker grows", async () => {
  const code = `export async function POST(request) {
  const { model, messages } = await request.json();
  return fetch("https://openrouter.ai/api/v1/chat/completions", { body: JSON.stringify({ model, messages, temperature: 0.7 }) });
}
`;
  const { after, reviews } = await run({
    "route.js": code,
    "models.js": LIST.replace(OLD, "anthropic/claude-sonnet-4.6"),
  });
  expect([after["models.js"], reviews]).toEqual([expect.stringContaining("anthropic/claude-sonnet-5.5"), []]);
  expect(after["route.js"]).toContain('!model.includes("claude") && { temperature: 0.7 }');
});

test("a call with a default for each provider suits a pick, though Claude's is Haiku", async () => {
  const defaults = 'const DEFAULTS = { anthropic: "claude-haiku-4-5", ollama: "llama3.2" };\n';
  const { after, reviews } = await run({
    "ask.js": defaults + asking("options.model ?? DEFAULTS[options.provider]", "temperature: 0"),
    "menu.js": `export const CHOICES = ["claude-haiku-4-5", "${OLD}"];\n`,
  });
  expect([after["menu.js"], reviews]).toEqual([expect.stringContaining(NEW), []]);
  expect(after["ask.js"]).toMatch(/=== "claude-haiku-4-5".*temperature/s);
});

test("the new entry is not described as an old one", async () => {
  const { after } = await run({
    "ask.js": asking("options.model"),
    "menu.js": `export const CHOICES = [{ id: "${OLD}", about: "Previous generation, good at code" }, { id: "gpt-4o" }];\n`,
  });
  expect(after["menu.js"]).toContain(`{ id: "${NEW}", about: "Good at code" }`);
});

test("a row with an id for each platform keeps them all beside its copy", async () => {
  const row = (id: string, routed: string): string =>
    `  { id: "${id}", direct: "${id}", routed: "anthropic/${routed}" },\n`;
  const list = (rows: string): string =>
    `const ROWS = [\n${rows}  { id: "gpt-4o", direct: "gpt-4o", routed: "openai/gpt-4o" },\n];\n`;
  const old = row(OLD, "claude-sonnet-4.6");
  const { after } = await run({ "ask.js": list(old) + asking("ROWS.find(({ id }) => id === options.id).direct") });
  expect(after["ask.js"]).toContain(list(row(NEW, "claude-sonnet-5.5") + old));
});

test("a list that starts with the current choice keeps its entries", async () => {
  const { after } = await run({
    "ask.js": asking("options.model"),
    "menu.js": `export const choices = (current) => [current, "${OLD}", "claude-haiku-4-5"];\n`,
  });
  expect(after["menu.js"]?.match(/claude-[\w-]+/g)).toEqual([NEW, OLD, "claude-haiku-4-5"]);
});
