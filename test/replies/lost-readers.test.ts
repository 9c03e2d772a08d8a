import { describe, expect, test } from "vitest";
import { CHAT, verdictOn } from "./programs.js";

const SKIP = 'if (block.type === "thinking") return;';
const FILTER = 'block.type !== "thinking"';

describe("a listener for blocks", () => {
  const listening = (subscription: string): string => `const { throttle } = await import("lodash");
const stream = client.messages.stream({ ${CHAT}, messages: asked });
${subscription}`;

  test.each(
    Object.entries({
      "wrapped by a package": 'stream.on("contentBlock", throttle((block) => { io.write(block.text.trim()); }, 50));',
      "named by a constant":
        'const EVENT = "contentBlock";\nstream.on(EVENT, (block) => { io.write(block.text.trim()); });',
      "added from a table": `const table = { text(piece) { io.write(piece); }, contentBlock(block) { io.write(block.text.trim()); } };
for (const [name, listener] of Object.entries(table)) stream.on(name, listener);`,
    }),
  )("passes over thinking when it is %s", async (_, subscription) => {
    const { code, held } = await verdictOn(listening(subscription));
    expect(held).toBe("");
    expect(code).toContain(SKIP);
    expect(code).not.toContain("piece.type");
  });
});

describe("a history that is lost on its way to the request", () => {
  const loop = (
    turns: string,
    sent: string,
    settings = "tools: [tool],",
  ): string => `const lodash = await import("lodash");
${turns.includes(".") ? "const state = { teams: { [io.team]: { users: { [io.user]: { chat: { turns: [] } } } } } };" : "const turns = [];"}
const a = (m) => b(m);
${["bc", "cd", "de", "ef", "fg"].map(([from, to]) => `function ${from}(m) { return ${to}(m); }`).join("\n")}
function g(m) { return ${sent === "a(turns)" ? "m.slice(-10)" : "m"}; }
for (;;) {
  ${turns}.push({ role: "user", content: await io.next() });
  const res = await client.messages.create({ ${CHAT}, ${settings} messages: ${sent} });
  ${turns}.push({ role: "assistant", content: res.content });
}`;
  const DEEP = "state.teams[io.team].users[io.user].chat.turns";

  test.each(
    Object.entries({
      "deep in an object": loop(DEEP, `${DEEP}.slice(-10)`),
      "behind many calls": loop("turns", "a(turns)"),
      "by a package": loop("turns", "lodash.takeRight(turns, 10)"),
    }),
  )("holds a tool loop where it is cut %s", async (_, code) => {
    expect((await verdictOn(code)).held).toMatch(/changes the earlier turns/);
  });

  test("asks for a review where nothing is seen to cut it", async () => {
    expect(await verdictOn(loop("turns", "lodash.compact(turns)"))).toMatchObject({ held: "", reviews: ["thinking"] });
  });

  test("loses its thinking where there are no tools", async () => {
    const { held, code } = await verdictOn(loop("turns", "lodash.takeRight(turns, 10)", ""));
    expect(held).toBe("");
    expect(code).toContain(FILTER);
  });
});

test("a clock is found behind a long prompt", async () => {
  const names = Array.from({ length: 320 }, (_, index) => `PART_${index}`);
  const { held } = await verdictOn(
    `const { RULES } = await import("./rules.js");
const turns = [];
for (;;) {
  const res = await client.messages.create({ ${CHAT}, tools: [tool], system: RULES + Date.now(), messages: turns });
  turns.push({ role: "assistant", content: res.content }, { role: "user", content: "More." });
}`,
    {
      "rules.js": `${names.map((name) => `const ${name} = "a";`).join("\n")}\nexport const RULES = [${names.join()}].join("");`,
    },
  );
  expect(held).toMatch(/can change while a conversation lasts/);
});

test.each([
  ["claude-opus-4-5", true],
  ["claude-opus-4-8", false],
])("turns from a file that is not found may end with a prefill on %s: %s", async (model, isHeld) => {
  const { held } = await verdictOn(`const { turnsFor } = await import("./missing.js");
await client.messages.create({ model: "${model}", max_tokens: 900, messages: turnsFor(io.question) });`);
  expect(held !== "").toBe(isHeld);
});
