import { describe, expect, test } from "vitest";
import { migrateTexts } from "../engine/project.js";
import { CHAT, program, verdictOn } from "./programs.js";

const TOOLS = `${CHAT}, tools: [tool]`;
const FILTER = 'block.type !== "thinking"';

describe("a stored tool loop", () => {
  const stored = (load: string, system = '"Be brief."', tidy = ""): string => `const rows = await ${load};
const messages = [...rows.map((row) => ({ role: row.role, content: row.blocks })), { role: "user", content: [{ type: "tool_result" }] }];
const res = await client.messages.create({ ${TOOLS}, system: ${system}, messages });
await io.db.insert({ role: "assistant", blocks: res.content });
${tidy}`;

  test.each(
    Object.entries({
      LIMIT: stored('io.db.query("select * from turns order by id desc limit 20")'),
      take: stored("io.db.turn.findMany({ take: -20 })"),
      "a query builder": stored("io.db.select().limit(io.size)"),
      lrange: stored('io.redis.lrange("turns", -20, -1)'),
      ltrim: stored("io.db.all()", undefined, 'await io.redis.ltrim("turns", -20, -1);'),
    }),
  )("is held where it is cut by %s", async (_, code) => {
    const verdict = await verdictOn(code);
    expect(verdict.held).toMatch(/changes the earlier turns/);
    expect(verdict.code).not.toContain(FILTER);
  });

  test.each(["`It is ${new Date().toDateString()}.`", "await io.db.prompt()"])("is held under %s", async (system) => {
    expect((await verdictOn(stored("io.db.all()", system))).held).toMatch(/can change while a conversation lasts/);
  });

  test("keeps its thinking and asks for a review where nothing is seen to change it", async () => {
    const { held, code, reviews } = await verdictOn(stored("io.db.all()"));
    expect({ held, reviews }).toEqual({ held: "", reviews: ["thinking"] });
    expect(code).not.toContain(FILTER);
  });
});

describe("a history in memory", () => {
  const session = (body: string, system: string): Record<string, string> => ({
    "session.js": `import Anthropic from "@anthropic-ai/sdk";
const tool = { name: "save", input_schema: { type: "object", properties: {} } };
const STARTED = \`Since \${new Date().toISOString()}\`;
export class Session {
  turns = [];
  notes = [];
  mode = "plan";
  constructor(name) { this.name = name; }
  act(note) { this.mode = "act"; this.notes.push(note); }
  async send(text) {
    this.turns.push({ role: "user", content: text });
    const res = await new Anthropic().messages.create({ ${body}, system: ${system}, messages: this.turns });
    this.turns.push({ role: "assistant", content: res.content });
  }
}\n`,
  });
  const CHANGING = ["`It is ${Date.now()}.`", "`Mode: ${this.mode}`", 'this.notes.join("; ")'];

  test.each(CHANGING)("with tools is held under %s", async (system) => {
    expect((await verdictOn("", session(TOOLS, system))).held).toMatch(/can change while a conversation lasts/);
  });

  test.each(CHANGING)("without tools loses its thinking under %s", async (system) => {
    const { held, code } = await verdictOn("", session(CHAT, system));
    expect(held).toBe("");
    expect(code).toContain(FILTER);
  });

  test.each(["STARTED", "`Help ${this.name}.`"])("stays as it is under %s", async (system) => {
    expect(await verdictOn("", session(TOOLS, system))).toMatchObject({ held: "", mended: false });
  });

  const loop = (before: string, system: string): string => `const messages = [...asked];
${before}
while (io.more()) {
  const res = await client.messages.create({ ${TOOLS}, system: ${system}, messages });
  messages.push({ role: "assistant", content: res.content }, { role: "user", content: io.results() });
}`;

  test("moves where one run works its prompt out once", async () => {
    expect((await verdictOn(loop("const system = `It is ${Date.now()}.`;", "system"))).held).toBe("");
  });

  test.each([
    ["", false],
    ["if (io.unlocked()) tools.push(tool);", true],
  ])("tools that are gathered once and handed to each turn, with %j: held is %s", async (change, isHeld) => {
    const { held } = await verdictOn(`const tools = [];
if (io.saves) tools.push(tool);
function send(messages, tools) {
  ${change}
  const body = { ${CHAT}, messages };
  body.tools = tools;
  return client.messages.create(body);
}
const messages = [...asked];
while (io.more()) {
  const res = await send(messages, tools);
  messages.push({ role: "assistant", content: res.content }, { role: "user", content: io.results() });
}`);
    expect(held !== "").toBe(isHeld);
  });

  test("is held where each turn works it out again", async () => {
    expect((await verdictOn(loop("", "`It is ${Date.now()}.`"))).held).toMatch(/can change while/);
  });
});

test.each(
  Object.entries({
    "a pattern that drops turns": "const [first, , , ...recent] = history; history = [first, ...recent];",
    "an earlier turn that is replaced": 'history[0] = { role: "user", content: io.summary };',
    "a map that counts":
      'let seen = 0; history = history.map((turn) => (turn.role === "user" && ++seen > 1 ? io.short : turn));',
    "a loop with a budget":
      "const kept = []; for (const turn of history) { if (io.isFull(kept)) break; kept.push(turn); } history = kept;",
    "turns that are picked from the end":
      "const kept = []; for (const turn of history.toReversed()) if (io.fits(turn)) kept.unshift(turn); history = kept;",
  }),
)("a tool loop is held for %s", async (_, tidy) => {
  const { held } = await verdictOn(`let history = [...asked];
while (io.more()) {
  const res = await client.messages.create({ ${TOOLS}, messages: history });
  history.push({ role: "assistant", content: res.content }, { role: "user", content: io.results() });
  ${tidy}
}`);
  expect(held).toMatch(/changes the earlier turns/);
});

test.each([
  ["`${io.documents} ${question}`", true],
  ["question", false],
])("a history that records the question, where %s was sent, loses its thinking: %s", async (sent, isFiltered) => {
  const { code } = await verdictOn(`const history = [];
for (const question of io.questions) {
  const res = await client.messages.create({ ${CHAT}, messages: [...history, { role: "user", content: ${sent} }] });
  history.push({ role: "user", content: question }, { role: "assistant", content: res.content });
}`);
  expect(code.includes(FILTER)).toBe(isFiltered);
});

test("a tool loop in a table of conversations is held under a prompt with the time", async () => {
  const bot = `import Anthropic from "@anthropic-ai/sdk";
const tool = { name: "save", input_schema: { type: "object", properties: {} } };
const chats = new Map();
export async function answer(id, content) {
  const messages = chats.get(id);
  messages.push({ role: "user", content });
  const system = \`It is \${Date.now()}.\`;
  const res = await new Anthropic().messages.create({ ${TOOLS}, system, messages });
  messages.push({ role: "assistant", content: res.content });
}\n`;
  expect((await verdictOn("", { "bot.js": bot })).held).toMatch(/can change while/);
});

test("a message that is itself the turn is filtered for a window", async () => {
  const { code } = await verdictOn(`const history = [];
for (const content of io.questions) {
  history.push({ role: "user", content });
  const res = await client.messages.create({ ${CHAT}, messages: history.slice(-3) });
  history.push(res);
}`);
  expect(code).toContain("res.content = res.content.filter(");
});

test("a tool loop that rebuilds its blocks is not filtered", async () => {
  const { held } = await verdictOn(`const messages = [...asked];
while (io.more()) {
  const res = await client.messages.create({ ${TOOLS}, messages });
  const content = res.content.map((b) => (b.type === "tool_use" ? b : { type: "text", text: b.text }));
  messages.push({ role: "assistant", content }, { role: "user", content: [{ type: "tool_result" }] });
}`);
  expect(held).not.toBe("");
});

test("a stored call is held where another prompt answers it", async () => {
  const { held } =
    await verdictOn(`const res = await client.messages.create({ ${TOOLS}, system: "Propose.", messages: asked });
await io.db.insert({ blocks: res.content });
const { blocks } = await io.db.load();
const answer = { role: "user", content: [{ type: "tool_result" }] };
const messages = [...asked, { role: "assistant", content: blocks }, answer];
await client.messages.create({ ${TOOLS}, system: "Report.", messages });`);
  expect(held).toMatch(/`system` differs/);
});

test.each([
  ["`${5 - depth} steps are left.`", /can change while/],
  ["system", /^$/],
])("a tool loop that calls itself, under %s", async (prompt, verdict) => {
  const { held } = await verdictOn(`async function step(system, messages, depth) {
  const res = await client.messages.create({ ${TOOLS}, system: ${prompt}, messages });
  const answer = { role: "user", content: io.results() };
  if (io.more()) await step(system, [...messages, { role: "assistant", content: res.content }, answer], depth + 1);
}
await step("Be brief.", asked, 0);`);
  expect(held).toMatch(verdict);
});

test("a closing question after a tool loop changes no earlier turn", async () => {
  const { held } = await verdictOn(`const messages = [...asked];
while (io.more()) {
  const res = await client.messages.create({ ${TOOLS}, messages });
  messages.push({ role: "assistant", content: res.content }, { role: "user", content: io.results() });
}
await client.messages.create({ ${TOOLS}, messages: [...messages, { role: "user", content: "Sum up." }] });`);
  expect(held).toBe("");
});

test("a last turn without the tools gets a hint where thinking is off", async () => {
  const body = 'model: "claude-sonnet-4-6", max_tokens: 900';
  const main = program(`const res = await client.messages.create({ ${body}, tools: [tool], messages: asked });
const turns = [...asked, { role: "assistant", content: res.content }, { role: "user", content: io.results }];
await client.messages.create({ ${body}, messages: turns });`);
  const { findings } = await migrateTexts({ "main.js": main }, {});
  expect(findings.find(({ message }) => message.includes("later turn changes"))?.status).toBe("hint");
});
