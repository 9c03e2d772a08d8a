import { expect, test } from "vitest";
import { verdictOn } from "./programs.js";

const send = (messages: string): string =>
  `client.messages.create({ model: "claude-opus-4-5", max_tokens: 900, messages: ${messages} })`;
const TURNS = '[{ "role": "user", "content": "List them." }, { "role": "assistant", "content": "[" }]';
const FILES = {
  "prompts/list.json": `{ "messages": ${TURNS} }\n`,
  "prompts/plain.json": '{ "messages": [{ "role": "user", "content": "List them." }] }\n',
};
const isHeld = async (code: string, files = {}): Promise<boolean> =>
  (await verdictOn(code, files)).held.includes("end with an assistant turn");

test.each([
  ["by its name", 'io.fs.readFileSync("prompts/list.json", "utf8")', "prompt.messages", true],
  [
    "by its folder",
    "await io.fs.readFile(`prompts/${io.name}.json`)",
    "prompt.messages.map((it) => ({ ...it }))",
    true,
  ],
  ["that ends with a user turn", 'io.fs.readFileSync("prompts/plain.json")', "prompt.messages", false],
  [
    "as examples before the question",
    'io.fs.readFileSync("prompts/list.json")',
    "[...prompt.messages, ...asked]",
    false,
  ],
])("a data file that is read %s", async (_, read, messages, holds) => {
  expect(await isHeld(`const prompt = JSON.parse(${read});\nreturn ${send(messages)};`, FILES)).toBe(holds);
});

const talk = (members: string): string => `class Talk {
  turns = [];
  send() { return ${send("this.turns")}; }
  note(text) { this.turns.push({ role: "assistant", content: \`Sorry: \${text}\` }); }
  ${members}
}
return new Talk();`;
const ASK =
  'async ask(q) { this.turns.push({ role: "user", content: q }); BETWEEN await this.send(); this.note("x"); }';

test.each([
  ["after the request", ASK.replace("BETWEEN", ""), false],
  ["between the question and the request", ASK.replace("BETWEEN", 'this.note("x");'), true],
  [
    "before a request that has no new question",
    `${ASK.replace("BETWEEN", "")}\n  again() { return this.send(); }`,
    true,
  ],
])("a turn that a helper adds %s", async (_, members, holds) => {
  expect(await isHeld(talk(members))).toBe(holds);
});

test("a copy for a cache breakpoint is no more a prefill than the turn that it copies", async () => {
  const { held } =
    await verdictOn(`const turns = [{ role: "user", content: "Summary." }, { role: "assistant", content: "Got it." }, ...io.recent];
const messages = turns.map((turn, index) =>
  index === turns.length - 2 ? { ...turn, content: [{ type: "text", text: turn.content, cache_control: { type: "ephemeral" } }] } : turn);
await client.messages.create({ model: "claude-opus-4-5", max_tokens: 9000, messages });`);
  expect(held).toBe("");
});

test("a canned answer that is recorded in place of a request is no prefill", async () => {
  const { held } = await verdictOn(`const session = { turns: [] };
const send = (turns) => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 900, messages: turns.slice(-9) });
async function reply(text) {
  session.turns.push({ role: "user", content: text });
  if (io.isOver()) {
    session.turns.push({ role: "assistant", content: "Time is up." });
    return;
  }
  await send(session.turns);
}
await reply(io.text);`);
  expect(held).toBe("");
});
