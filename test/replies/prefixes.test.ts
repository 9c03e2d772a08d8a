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
