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
