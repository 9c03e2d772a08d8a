import { describe, expect, test } from "vitest";
import { migrateTexts } from "../engine/project.js";
import { CHAT, create, verdictOn } from "./programs.js";

const CHANGES = /can change while a conversation lasts/;

describe("state in the prompt or the tools of a loop", () => {
  const loop = (before: string, settings: string, each: string): string => `${before}
const turns = [...asked];
for (;;) {
  const res = await client.messages.create({ ${CHAT}, ${settings}, messages: turns });
  turns.push({ role: "assistant", content: res.content }, { role: "user", content: [{ type: "tool_result" }] });
  ${each}
}`;
  const ENABLED = ["const enabled = new Set();", "tools: [tool].filter((it) => enabled.has(it.name))"] as const;
  const NOTES = [
    "class Notes { #all = new Set(); add(it) { this.#all.add(it); } }\nconst notes = new Notes();",
    "tools: [tool], system: `${notes}`",
  ] as const;
  const AGENTS = 'const AGENTS = { a: { prompt: "Triage." }, b: { prompt: "Bill." } };';

  test.each([
    [...ENABLED, 'enabled.add("save");'],
    [...NOTES, 'notes.add("more");'],
  ])("holds where a turn changes it: %s", async (before, settings, each) => {
    expect((await verdictOn(loop(before, settings, each))).held).toMatch(CHANGES);
    expect((await verdictOn(loop(`${before}\n${each}`, settings, ""))).held).toBe("");
  });

  test("holds where a turn picks another row of a table", async () => {
    const { held } = await verdictOn(`${AGENTS}
async function step(state) {
  const { prompt } = AGENTS[state.agent];
  const res = await client.messages.create({ ${CHAT}, tools: [tool], system: prompt, messages: state.turns });
  state.turns.push({ role: "assistant", content: res.content }, { role: "user", content: [{ type: "tool_result" }] });
  for (const block of res.content) if (block.type === "tool_use") state.agent = "b";
}
const state = { agent: "a", turns: [...asked] };
for (;;) await step(state);`);
    expect(held).toMatch(CHANGES);
  });
});

test.each([
  ["first.turns", true],
  ["[]", false],
])("a prompt made from each question, with the turns %s, loses thinking: %s", async (turns, isMended) => {
  const { held, mended } = await verdictOn(`async function answer(turns, question) {
  const messages = [...turns, { role: "user", content: question }];
  const res = await client.messages.create({ ${CHAT}, system: \`On \${question}\`, messages });
  return { turns: [...messages, { role: "assistant", content: res.content }] };
}
const first = await answer([], "Who?");
await answer(${turns}, "When?");`);
  expect({ held, mended }).toEqual({ held: "", mended: isMended });
});

test.each([
  ["const history = [];\nasync function ask(context) {", true],
  ["async function ask(context) {\nconst history = [];", false],
])("LangChain's system turn from a caller is held under %s: %s", async (head, isHeld) => {
  const { findings } = await migrateTexts({
    "main.js": `import { ChatAnthropic } from "@langchain/anthropic";
import { HumanMessage, SystemMessage } from "@langchain/core/messages";
const llm = new ChatAnthropic({ model: "claude-opus-4-6" });
${head}
  for (const question of ["Who?", "When?"]) {
    history.push(new HumanMessage(question));
    history.push(await llm.invoke([new SystemMessage(\`Use \${context}\`), ...history]));
  }
}
await ask("this");
await ask("that");`,
  });
  expect(findings.some(({ holds }) => holds?.reason.includes("`system` differs"))).toBe(isHeld);
});

test("a reader inside the helper that runs the request's callback is mended", async () => {
  const { code } = await verdictOn(`async function retry(send, isUsable) {
  for (;;) {
    const last = await send();
    if (isUsable(last)) return last;
  }
}
const { usage } = await retry(() => ${create(CHAT)}, (res) => res.content[0].text.length > 0);
console.log(usage);`);
  expect(code).toContain('res.content.find((block) => block.type === "text").text.length');
});

describe("a tool loop", () => {
  const loop = (
    before: string,
    settings: string,
    each = "",
    sent = "turns",
  ): string => `const question = { role: "user", content: [] };
const turns = [question];
${before}
for (let round = 0; ; round++) {
  const res = await client.messages.create({ ${CHAT}, tools: [tool], ${settings} messages: ${sent} });
  turns.push({ role: "assistant", content: res.content }, { role: "user", content: [{ type: "tool_result" }] });
  ${each}
}`;
  const MEMORY = {
    "memory.js": `const facts = [];
export const remember = (fact) => facts.push(fact);
export const recall = () => facts.join();
export function count(session) { session.stats.reads++; }`,
  };
  const USES_MEMORY =
    'const { count, recall, remember } = await import("./memory.js");\nconst session = { stats: { reads: 0 } };';

  test.each(
    Object.entries({
      "a list that a handler fills": loop(USES_MEMORY, "system: recall(),", "remember(res.id);"),
      "a count that a helper raises": loop(USES_MEMORY, "system: `Read ${session.stats.reads}`,", "count(session);"),
      "a first turn that tells the round": loop("", "", "", '[{ role: "user", content: `Round ${round}` }, ...turns]'),
      "a note on the last turn": loop(
        "",
        "",
        "",
        'turns.map((it) => (it === turns.at(-1) ? { ...it, note: "Cite." } : it))',
      ),
      "a question that loses its attachment": loop("", "", "question.content = question.content.slice(-1);"),
    }),
  )("is held for %s", async (_, code) => {
    expect((await verdictOn(code, MEMORY)).held).toMatch(
      /can change while a conversation lasts|changes the earlier turns/,
    );
  });

  test.each(
    Object.entries({
      "a list that is filled before it": loop(`${USES_MEMORY}\nremember("a");`, "system: recall(),"),
      "a first turn that stays the same": loop("", "", "", '[{ role: "user", content: `On ${io.topic}` }, ...turns]'),
    }),
  )("moves with %s", async (_, code) => {
    expect((await verdictOn(code, MEMORY)).held).toBe("");
  });
});

test("tools that are registered before a kept history starts hold nothing", async () => {
  const { held } = await verdictOn(`class Agent {
  turns = [];
  all = new Map();
  register(it) { this.all.set(it.name, it); }
  async ask() {
    const res = await client.messages.create({ ${CHAT}, tools: [...this.all.values()], messages: this.turns });
    this.turns.push({ role: "assistant", content: res.content }, { role: "user", content: [{ type: "tool_result" }] });
  }
}
const agent = new Agent();
agent.register(tool);
await agent.ask();`);
  expect(held).toBe("");
});

test.each([
  ["opus", '({ stepNumber }) => (stepNumber > 0 ? { system: "Answer." } : {})', true],
  ["opus", '({ stepNumber }) => ({ activeTools: stepNumber > 0 ? ["a"] : ["b"] })', true],
  ["opus", "({ messages }) => ({ messages: messages.slice(-10) })", true],
  ["opus", "({ messages }) => ({ messages })", false],
  ["opus", '() => ({ activeTools: ["a"] })', false],
  ["sonnet", '({ stepNumber }) => (stepNumber > 0 ? { system: "Answer." } : {})', false],
])("on %s, the step %s holds: %s", async (family, step, isHeld) => {
  const { findings } = await migrateTexts({
    "main.js": `import { anthropic } from "@ai-sdk/anthropic";
import { generateText } from "ai";
await generateText({ model: anthropic("claude-${family}-4-6"), prompt: "Tides?", prepareStep: ${step} });`,
  });
  expect(findings.some(({ holds }) => holds)).toBe(isHeld);
});

test.each([
  ["[search, cite]", true],
  ["[search]", false],
])("LangChain's second run, with %s, holds: %s", async (tools, isHeld) => {
  const { findings } = await migrateTexts({
    "main.js": `import { ChatAnthropic } from "@langchain/anthropic";
const llm = new ChatAnthropic({ model: "claude-opus-4-6" });
export async function run(search, cite) {
  const messages = [["human", "Tides?"]];
  messages.push(await llm.bindTools([search]).invoke(messages), ["human", "More."]);
  return (await llm.bindTools(${tools}).invoke(messages)).text;
}`,
  });
  expect(findings.some(({ holds }) => holds?.reason.includes("`tools` differs"))).toBe(isHeld);
});

test("a prompt that is worked out once for each call of a loop holds nothing, whatever its tools write", async () => {
  const { held } = await verdictOn(`const facts = [];
const remember = (fact) => facts.push(fact);
async function chat(system, model) {
  const turns = [...asked];
  const send = () => client.messages.create({ model, max_tokens: 900, tools: [tool], system, messages: turns });
  for (;;) {
    const res = await send();
    remember(res.id);
    turns.push({ role: "assistant", content: res.content }, { role: "user", content: [{ type: "tool_result" }] });
  }
}
await chat(\`Known: \${facts.join()}\`, "claude-opus-4-8");
await chat("Be brief.", "claude-opus-4-7");`);
  expect(held).toBe("");
});
