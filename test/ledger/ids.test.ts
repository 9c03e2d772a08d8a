import { expect, test } from "vitest";
import { CLIENT, NEW, OLD, asking, moved, run } from "./run.js";

const APP = { "src/ask.js": asking(`"${OLD}"`) };
const IMPORT = 'import { ask } from "./ask.js";';

test.each([
  ["stored with the reply", `const reply = await ask([]); await db.put({ text: reply.id, by: "${OLD}" });`],
  ["returned with it", `const { id } = await ask([]); return { id, model: "${OLD}" };`],
  ["recorded on failure", `try { await ask([]); } catch (error) { recordFailure({ error, model: "${OLD}" }); }`],
  ["in a constant", `const author = "${OLD}"; const reply = await ask([]); await db.put({ reply, author });`],
  ["in a log line", `console.log("Asking ${OLD} now"); await ask([]);`],
])("a label that is %s names the model that is called", async (_name, body) => {
  const text = `${IMPORT}\nexport async function answer(db) { ${body} }\n`;
  const { after, reviews } = await run({ ...APP, "src/answer.js": text });
  expect([after["src/answer.js"], reviews]).toEqual([moved(text), []]);
});

test.each([
  ["a further request", `const reply = await ask([]); queue.add({ model: "${OLD}", messages: reply.content });`],
  ["a bare argument", `const reply = await ask([]); await queue.send("${OLD}", reply);`],
  ["a part of a string", `queue.add(\`api/\${"${OLD}"}\`);`],
  ["an id that does not exist", 'queue.add({ model: "claude-haiku-4-6" });'],
])("%s is left, and needs review on every run", async (_name, body) => {
  const text = `${IMPORT}\nexport async function later(queue) { ${body} }\n`;
  const { after, reviews, laterReviews } = await run({ ...APP, "src/later.js": text });
  expect([after["src/later.js"], reviews, laterReviews]).toEqual([text, ["src/later.js:2"], ["src/later.js:2"]]);
});

test("a type of one id follows its values, and keeps the old id while one still has it", async () => {
  const text = `${IMPORT}
export interface Answer { id: string; model: "${OLD}" }
export async function answer(): Promise<Answer> { const { id } = await ask([]); return { id, model: "${OLD}" }; }`;
  expect((await run({ ...APP, "src/answer.ts": text })).after["src/answer.ts"]).toBe(moved(text));
  const sample = `import type { Answer } from "../answer.js";\nexport const first: Answer = { id: "1", model: "${OLD}" };`;
  const { after } = await run({ ...APP, "src/answer.ts": text, "src/samples/first.ts": sample });
  expect(after["src/answer.ts"]).toMatch(new RegExp(`"${OLD}" \\| "${NEW}"|"${NEW}" \\| "${OLD}"`));
});

test("old ids need review where no request is found", async () => {
  const { reviews } = await run({ "a.js": `export const agent = make({ model: "${OLD}" });` });
  expect(reviews).toEqual(["a.js:1"]);
  expect((await run({ "app.toml": `model = "${OLD}"` })).reviews).toEqual(["app.toml:1"]);
});

test("records, prose, comments and ignored ids stay, and need no review", async () => {
  const files = {
    "src/migrations/001.js": `export const up = (row) => { row.by ??= "${OLD}"; };`,
    "src/posts.js": `export const post = { model: "${OLD}", writtenAt: "2026-02-01" };`,
    "src/help.js": `// Tuned on ${OLD}.\nexport const tip = "For example, ${OLD} is quick.";`,
    "src/pinned.js": `// tool-migrate-ignore: a baseline\nuse({\n  model: "${OLD}",\n});`,
    "docs/run.json": `{ "model": "${OLD}" }`,
  };
  const { result, after, reviews } = await run({ ...APP, ...files });
  expect(after).toMatchObject(files);
  expect(reviews).toEqual([]);
  const hints = result.findings.filter(({ rule }) => rule === "leftover-reference");
  expect(hints.map(({ file, status }) => `${file} ${status}`)).toEqual(["src/help.js hint"]);
});

test("a comment beside a moved id follows it, unless it tells of the past or of figures", async () => {
  const models = `/** Sonnet 4.6 writes the replies. */
export const CHAT = "${OLD}"; // ${OLD}
// Sonnet 4.6, as Opus isn't out.
export const SPARE = "${OLD}";
// Sonnet 4.6 was the first that could do this.
export const SORT = "${OLD}"; // Sonnet 4.6: $3 per million
`;
  const use = (name: string): string => `import { ${name} } from "./models.js";\n${asking(name)}`;
  const { after } = await run({
    "models.js": models,
    "chat.js": use("CHAT"),
    "sort.js": use("SORT"),
    "spare.js": use("SPARE"),
  });
  expect(after["models.js"]).toBe(moved(models).replace("Sonnet 4.6 writes", "Sonnet 5.5 writes"));
});

const ROUTE = `${CLIENT}
export async function POST(request) {
  const { model, messages } = await request.json();
  return Response.json(await client.messages.create({ model, max_tokens: 8000, messages }));
}`;

test("a default in the browser moves once the route suits it, but not one for another service", async () => {
  const files = {
    "route.js": ROUTE,
    "page.jsx": `export function Page() { const [model, setModel] = useState("${OLD}"); return <Chat model={model} />; }`,
    "voice.js": `export const start = (vapi) => vapi.start({ model: "${OLD}" });`,
  };
  const { after, reviews } = await run(files);
  expect([after["page.jsx"], after["voice.js"]]).toEqual([moved(files["page.jsx"]), files["voice.js"]]);
  expect(reviews).toEqual(["voice.js:1"]);
});

test("a list of options in markup gains the new model, which takes over as the selected one", async () => {
  const page = (options: string): string => `<select>\n${options}  <option value="gpt-5">GPT-5</option>\n</select>\n`;
  const option = (id: string, label: string, extra = ""): string =>
    `  <option value="${id}"${extra}>${label}</option>\n`;
  const { after, reviews } = await run({
    "route.js": ROUTE,
    "index.html": page(option(OLD, "Sonnet 4.6", " selected")),
  });
  expect(after["index.html"]).toBe(page(option(NEW, "Sonnet 5.5", " selected") + option(OLD, "Sonnet 4.6")));
  expect(reviews).toEqual([]);
});

test("a marker needs review until it is deleted or ignored", async () => {
  const marked = `// TODO(tool-migrate): set CHAT_MODEL where it is deployed.\n${asking(`"${NEW}"`)}`;
  const { reviews } = await run({
    "a.js": marked,
    "b.js": `// tool-migrate-ignore leftover-reference: next week\n${marked}`,
  });
  expect(reviews).toEqual(["a.js:1"]);
});

test("a default in the browser takes the route's read by position along", async () => {
  const route = `${asking("(await options.json()).model")}export const POST = async (request) => (await ask([], request)).content[0].text;`;
  const page = `const DEFAULT_MODEL = "${OLD}";\nfetch("/api/chat", { body: JSON.stringify({ model: DEFAULT_MODEL }) });`;
  const { after } = await run({ "route.js": route, "page.js": page });
  expect(after["page.js"]).toContain(NEW);
  expect(after["route.js"]).not.toContain("content[0]");
});

test("a seeded model needs review only where a request takes its model from stored data", async () => {
  const seed = `await db.agents.insert({ name: "writer", model: "${OLD}" });`;
  const stored = await run({ "seed.js": seed, "ask.js": asking("(await db.agents.first()).model") });
  const written = await run({ "seed.js": seed, "ask.js": asking(`"${OLD}"`) });
  expect([stored.reviews, written.reviews]).toEqual([["seed.js:1"], []]);
});

test("an id that a statement of SQL stores after a call moves with it, and one that is searched for needs review", async () => {
  const text = `import { ask } from "./ask.js";
export async function save(db) {
  await db.query(\`INSERT INTO outputs (body, model) VALUES ($1, '${OLD}')\`, [await ask([])]);
}
`;
  const query = `export const count = (db) => db.query("SELECT count(*) FROM outputs WHERE model = '${OLD}'");`;
  const { after, reviews } = await run({ "ask.js": asking(`"${OLD}"`), "save.js": text, "count.js": query });
  expect([after["save.js"], reviews]).toEqual([moved(text), ["count.js:1"]]);
});

test("default settings move where a request takes its own from out of sight, and so does their template", async () => {
  const text = `export const defaults = { model: "${OLD}", maxTokens: 500, temperature: 0.5 };
export const template = \`
writer:
  model: ${OLD}
\`;
`;
  const taking = await run({
    "ask.js": asking("options.model", "temperature: options.temperature"),
    "config.js": text,
  });
  expect([taking.after["config.js"], taking.reviews]).toEqual([moved(text), []]);
  const other = await run({ "ask.js": asking("options.model"), "config.js": text });
  expect([other.after["config.js"], other.reviews]).toEqual([text, ["config.js:1"]]);
});

test("default settings with a small limit wait for room where thinking cannot be turned off", async () => {
  const text = `export const defaults = { model: "claude-opus-4-6", maxTokens: 500 };`;
  const { after, reviews } = await run({ "ask.js": asking("options.model"), "config.js": text });
  expect([after["config.js"], reviews]).toEqual([text, ["config.js:1"]]);
});

test.each([
  [".nuxt/dev/index.mjs", asking(`"${OLD}"`, "temperature: 0")],
  ["coverage/ask.js.html", `<span>model: '${OLD}'</span>`],
  ["scripts/prices.sql", `UPDATE models SET price = 3 WHERE id = 'anthropic-${OLD}';`],
  ["helpers/app-fixture.js", `export const channel = { ai: { model: "${OLD}" } };`],
])("%s is neither changed nor reported", async (path, text) => {
  const { after, reviews } = await run({ "ask.js": asking(`"${OLD}"`), [path]: text });
  expect([after[path], reviews]).toEqual([text, []]);
});

test("a variable that a schema parses is marked, although a sample of the environment has it", async () => {
  const config = `import { z } from "zod";
const schema = z.object({
  CHAT_MODEL: z.string().default("${OLD}"),
});
const config = schema.safeParse(process.env).data;
`;
  const { after } = await run({
    "ask.js": config + asking("config.CHAT_MODEL"),
    ".env.example": `CHAT_MODEL=${OLD}\n`,
  });
  expect(after["ask.js"]).toContain(`set CHAT_MODEL to ${NEW} where it is deployed`);
});

test("a switch that answers for the given task never leaves the caller with the default model", async () => {
  const code = `${CLIENT}
function modelFor(task) {
  switch (task) {
    case "sort":
    case "judge":
      return "claude-haiku-4-5";
  }
}
const ask = ({ model = "${OLD}", temperature }) => client.messages.create({ model, temperature, max_tokens: 8000, messages: [] });
export const judge = () => ask({ model: modelFor("judge"), temperature: 0 });
export const write = () => ask({});
`;
  const { result } = await run({ "ask.js": code });
  expect(result.requests.map(({ state }) => state)).toEqual(["unchanged", "migrated"]);
});

test("a record that is started before the call names the model that is called", async () => {
  const text = `import { ask } from "./ask.js";
export async function work(ctx) {
  await ctx.runMutation(start, { model: "${OLD}", startedAt: Date.now() });
  return ask([]);
}
`;
  expect((await run({ "ask.js": asking(`"${OLD}"`), "work.js": text })).after["work.js"]).toBe(moved(text));
});

const SENDS = `${CLIENT}\nconst ask = (model) => client.messages.create({ model, max_tokens: 8000, messages: [] });\n`;

test.each([
  ["RPM_CLAUDE_SONNET_4_6=50\n", "held"],
  ["RPM_CLAUDE_SONNET_5_5=50\n", "migrated"],
])("a variable that is named after the id must be listed: %s", async (sample, state) => {
  const code = `${SENDS}const MODEL = "${OLD}";
export const rpm = process.env[\`RPM_\${MODEL.toUpperCase().replaceAll("-", "_")}\`];
export const go = () => ask(MODEL);
`;
  const { result } = await run({ "ask.js": code, ".env.example": sample });
  expect(result.requests.map((it) => it.state)).toEqual([state]);
});

test("two keys of a map do not become one, and credits are no dollars", async () => {
  const code = `${SENDS}const LOW = "claude-opus-4-6";
const HIGH = "claude-opus-4-8";
export const CREDITS = new Map([[LOW, 2], [HIGH, 5]]);
export const go = () => [ask(LOW), ask(HIGH)];
`;
  const { after } = await run({ "ask.js": code });
  expect(after["ask.js"]).toContain('LOW = "claude-opus-4-6"');
  expect(after["ask.js"]).toContain("[HIGH, 5]");
});

test.each([
  ["votes.push(await ask(model));", `["${OLD}", "${NEW}"]`],
  ["try { return await ask(model); } catch {}", `["${NEW}", "${OLD}", "claude-sonnet-5"]`],
])("a vote keeps its size and its opinions, and a chain of fallbacks grows: %s", async (turn, expected) => {
  const code = `${SENDS}const MODELS = ["${OLD}", "claude-sonnet-5"];
export async function go(votes) {
  for (const model of MODELS) { ${turn} }
}
`;
  expect((await run({ "ask.js": code })).after["ask.js"]).toContain(expected);
});

test("a default that is stored and echoed moves", async () => {
  const route = `const DEFAULT_MODEL = "${OLD}";
export function reset(res) {
  setSetting("model", DEFAULT_MODEL);
  res.json({ model: DEFAULT_MODEL });
}\n`;
  const { after, reviews } = await run({ "ask.js": asking("options.model"), "reset.js": route });
  expect([after["reset.js"], reviews]).toEqual([moved(route), []]);
});

test("a chain of fallbacks that a class is given tries no model twice", async () => {
  const main = `${CLIENT}
class Chain {
  constructor(private name: string, private models: string[]) {}
  async ask(messages) {
    for (const model of this.models) {
      try {
        return await client.messages.create({ model, max_tokens: 8000, messages });
      } catch {}
    }
  }
}
export const chain = new Chain("Claude", ["${OLD}", "claude-sonnet-4-5"]);\n`;
  const { after } = await run({ "main.ts": main });
  expect(after["main.ts"]?.split("new Chain")[1]?.match(/claude-[\w-]+/g)).toEqual([NEW, OLD, "claude-sonnet-4-5"]);
});

test.each([
  ["Ollama's body", "fetch(url, { body: JSON.stringify({ model, messages, options: { num_predict: 9 } }) })"],
  [
    "Ollama's address",
    'fetch(url || "http://localhost:11434/api/chat", { body: JSON.stringify({ model, messages }) })',
  ],
  ["the application's own function", 'db.functions.invoke("chat", { model, messages })'],
  ["the application's own action", "useAction(url)({ model, messages })"],
])("an id that also goes to %s moves", async (_name, call) => {
  const main = `import { useAction } from "convex/react";
const model = "${OLD}";
${asking("model")}export const other = (db, url, messages) => ${call};\n`;
  expect((await run({ "main.js": main })).after["main.js"]).toContain(`model = "${NEW}"`);
});

test("an example of a command line that is printed needs no review", async () => {
  expect((await run({ ...APP, "help.js": `console.log(grey("chat --model ${OLD}"));\n` })).reviews).toEqual([]);
});

test("a test of the application's own key follows its picker, though it is moved to a line of its own", async () => {
  const { after } = await run({
    "ask.js": asking(`options.pick === "claude-3-5-sonnet" ? "${OLD}" : "claude-3-5-haiku-20241022"`),
    "page.jsx": 'export const Menu = () => <select><option value="claude-3-5-sonnet">Sonnet</option></select>;\n',
  });
  expect(after["ask.js"]).toContain(`const model = options.pick === "claude-3-5-sonnet" || options.pick === "${NEW}"`);
});

test.each([
  ['"/api/ask"', NEW],
  ["route", NEW],
  ['"/api/python"', OLD],
])("an id that is posted to %s with a temperature is %s", async (url, id) => {
  const { after } = await run({
    "app/api/ask/route.js": asking("options.model", "temperature: options.temperature"),
    "page.js": `const route = "/api/ask";
export const send = (prompt) => fetch(${url}, { body: JSON.stringify({ prompt, model: "${OLD}", temperature: 0 }) });\n`,
  });
  expect(after["page.js"]).toContain(id);
});

test.each([
  ["a budget", "messages, thinking: { type: 'enabled', budget_tokens: 2000 }"],
  ["a prefill", "messages: [{ role: 'user', content: 'Hi' }, { role: 'assistant', content: '{' }]"],
])("a default stays while a call that falls back on Haiku sends %s", async (_name, settings) => {
  const ask = asking('options.model ?? "claude-haiku-4-5"').replace("8000, messages, ", `8000, ${settings}`);
  const { after, reviews } = await run({ "ask.js": ask, "routes.js": `export const ROUTE = { modelId: "${OLD}" };\n` });
  expect([after["routes.js"], reviews]).toEqual([expect.stringContaining(OLD), ["routes.js:1"]]);
});

test("of the chunks of a build, only the one that names Claude needs review", async () => {
  const chunk = (code: string): string => `${code}${"var a=1;".repeat(2000)}\n`;
  const { result } = await run({
    ...APP,
    "site/index-B7.min.js": chunk(`export const m="${OLD}";`),
    "site/card-D4.min.js": chunk('import{m}from"./index-B7.min.js";'),
  });
  const unread = result.findings.filter(({ message }) => message.includes("was not read"));
  expect(unread.map(({ file }) => file)).toEqual(["site/index-B7.min.js"]);
});

test("a policy that names the old model says what the new one needs", async () => {
  const arn = "arn:aws:bedrock:us-west-2::foundation-model/anthropic.claude-3-sonnet-20240229-v1:0";
  const { result } = await run({ ...APP, "stack.js": `grant({ resources: ["${arn}"] });\n` });
  expect(result.findings.find(({ file }) => file === "stack.js")?.message).toContain("its inference profile");
});
