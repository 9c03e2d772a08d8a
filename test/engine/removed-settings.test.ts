/** A rejected setting must be found however it is written, and its removal must break nothing else. */
import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const model = "claude-sonnet-4-6";
const messages = [{ role: "user" as const, content: "Hello." }];
`;
const SEND = "export const reply = client.messages.create({ model, max_tokens: 8000, messages, ...extra });";

async function outcomeOf(code: string) {
  const { findings, after } = await migrateTexts({ "main.ts": HEAD + code });
  return { held: findings.flatMap(({ holds }) => holds?.reason ?? []).join(" "), text: after["main.ts"] ?? "" };
}

test.each([
  ["a spread argument", "function tune(...all) { for (const it of all) it.top_k = 1; } tune(...[extra]);"],
  ["a Map", 'for (const [, it] of new Map([["a", extra]])) Object.assign(it, { temperature: 0 });'],
])("a write by way of %s holds the request", async (_, write) => {
  const { held } = await outcomeOf(`const extra = {};\n${write}\n${SEND}`);
  expect(held).toContain("the way there could not be followed");
});

test("a write by way of a table's entries is removed", async () => {
  const write = "for (const [, it] of Object.entries({ extra })) if (process.pid) it.top_p = 1;";
  const { held, text } = await outcomeOf(`const extra = {};\n${write}\n${SEND}`);
  expect(held).toBe("");
  expect(text).not.toContain("top_p");
});

test("a write that the author rules out, or makes to another object, holds nothing", async () => {
  const { held, text } = await outcomeOf(`const extra = {};
function tune(it) { if (!model.startsWith("claude")) it.temperature = 0; }
tune(extra);
for (const it of [{}]) it.temperature = 1;
${SEND}`);
  expect(held).toBe("");
  expect(text).toContain("claude-sonnet-5-5");
});

test.each([
  ["in place", "let tries = 0;", "tries++ / 10"],
  ["in a function", "let tries = 0; const next = () => (tries += 1) / 10;", "next()"],
])("a value that counts %s is not removed", async (_, setup, value) => {
  const { held } = await outcomeOf(`${setup}\nconst extra = { temperature: ${value} };\n${SEND}`);
  expect(held).toContain("changes a variable");
});

test.each([
  ["`typeof`", "export const warm: typeof extra = { temperature: 1, stream: false };"],
  ["a key passed beside it", 'declare function pick<T>(of: T, key: keyof T): void; pick(extra, "temperature");'],
  ["a parameter that requires it", "function show(_: { temperature: number }) {} show(extra);"],
])("a key that %s needs stays in its literal", async (_, use) => {
  const { held, text } = await outcomeOf(`const extra = { temperature: 0, stream: false };\n${use}\n${SEND}`);
  expect(text).toContain("const extra = { temperature: 0, stream: false };");
  expect(held).toContain("rejects `temperature`");
});

test("a loop's variable that loses its last use is marked as unused", async () => {
  const { text } = await outcomeOf(`const extra = {};\nfor (const it of [extra]) it.temperature = 0;\n${SEND}`);
  expect(text).toContain("for (const _it of [extra]) {}");
});

test("a command that is loaded by a computed path may call the wrapper that it is handed", async () => {
  const { changes, requests } = await migrateTexts({
    "commands/joke.js": "exports.run = (bot) => bot.ask({ top_k: 5 });",
    "main.js": `const client = new (require("@anthropic-ai/sdk"))();
const bot = { ask: (options) => client.messages.create({ model: "claude-opus-4-6", max_tokens: 8000, messages: [], ...options }) };
bot.ask({});
exports.start = (name) => require(\`./commands/\${name}\`).run(bot);`,
  });
  expect(requests.map(({ state }) => state)).toContain("held");
  expect(changes.map(({ after }) => after).join()).not.toContain('"claude-opus-5-5"');
});

test("a setting that `Required` asks for is not removed", async () => {
  const { held } = await outcomeOf(`const extra: Required<{ temperature?: number }> = { temperature: 0 };\n${SEND}`);
  expect(held).toContain("`temperature`");
});
