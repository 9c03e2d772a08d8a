import { describe, expect, test } from "vitest";
import { migrateTexts } from "../engine/project.js";
import { verdictOn } from "./programs.js";

describe("providers that share one call", () => {
  const providers = (more = ""): string => `class Provider {
  async extract(text) {
    const body = JSON.stringify({ temperature: 0, ...this.body(text) });
    const res = await fetch(this.url, { method: "POST", body });
    return this.parse(await res.json());
  }
}
class Claude extends Provider {
  url = "https://api.anthropic.com/v1/messages";
  body(text) {
    const tools = [{ name: "save", input_schema: { type: "object" } }];
    return { model: "claude-sonnet-4-6", max_tokens: 900, tools, tool_choice: { type: "tool", name: "save" }, messages: [text] };
  }
  parse(raw) {
    return raw.content[0].input;
  }
}
class Gpt extends Provider {
  url = "https://api.openai.com/v1/chat/completions";
  body(text) {
    return { model: "gpt-4o", messages: [text] };
  }
  parse(raw) {
    return raw.choices[0];
  }
}
await new Claude().extract("a");
await new Gpt().extract("a");
${more}`;

  test("get the guard and the setting in Claude's own methods", async () => {
    const { after } = await migrateTexts({ "main.js": providers() });
    expect(after["main.js"]).toContain("JSON.stringify({ temperature: 0, ...this.body(text) })");
    expect(after["main.js"]).toMatch(
      /"claude-sonnet-5-5"[^]*temperature: undefined[^]*parse\(raw\) \{[^]*No complete save call[^]*class Gpt/,
    );
    expect((await migrateTexts(after)).changes).toEqual([]);
  });

  test("are held where that reader is also given other data", async () => {
    const { after } = await migrateTexts({ "main.js": providers("new Claude().parse(globalThis.cached);") });
    expect(after["main.js"]).toContain('"claude-sonnet-4-6"');
  });
});

test.each([
  ["supportsPrefill", false],
  ["prefills", true],
])("a prefill behind the entry's flag %s holds: %s", async (flag, isHeld) => {
  const { held, code } = await verdictOn(
    `const { CATALOG, DEFAULT_ID } = await import("./catalog.js");
const entry = CATALOG.find((it) => it.id === DEFAULT_ID);
const messages = [...asked];
if (entry.${flag}) messages.push({ role: "assistant", content: "Answer:" });
await client.messages.create({ model: entry.id, max_tokens: 9000, messages });`,
    {
      "catalog.js": `export const CATALOG = [
  { id: "claude-haiku-4-5", ${flag}: true },
  { id: "claude-opus-4-5", ${flag}: true },
];
export const DEFAULT_ID = "claude-opus-4-5";`,
    },
  );
  expect(held.includes("end with an assistant turn")).toBe(isHeld);
  expect(code.includes(`{ id: "claude-opus-5-5", ${flag}: false }`)).toBe(!isHeld);
});

test("a prefill behind a flag holds where the id moves in place", async () => {
  const { held } = await verdictOn(`const config = { model: "claude-opus-4-5", supportsPrefill: true };
const messages = [...asked];
if (config.supportsPrefill) messages.push({ role: "assistant", content: "Answer:" });
await client.messages.create({ model: config.model, max_tokens: 9000, messages });`);
  expect(held).toMatch(/end with an assistant turn/);
});

describe.each([
  ["grows", 'this.log.push({ role: "assistant", content: res.content });'],
  ["is copied", 'this.log = [...this.log, { role: "assistant", content: res.content }];'],
])("a history in a field that %s", (_, record) => {
  const calling = (second: string): string => `class Session {
  log = [...asked];
  async next(tools) {
    const res = await client.messages.create({ model: "claude-opus-4-8", max_tokens: 900, tools, messages: this.log });
    ${record}
  }
}
const [session, other] = [new Session(), new Session()];
await session.next([tool]);
await ${second}.next([{ ...tool, name: "report" }]);`;

  test("is held where its calls send other tools", async () => {
    expect((await verdictOn(calling("session"))).held).toMatch(/`tools` differs between the turns/);
  });

  test("is not one conversation with another instance's", async () => {
    expect((await verdictOn(calling("other"))).held).toBe("");
  });
});

test.each([
  ['await session.send("Plan.");\nawait session.send("Act.");', true],
  ['await session.send("Plan.");\nawait other.send("Act.");', false],
])("a history in a field loses its thinking where one instance gets two prompts: %s", async (calls, isMended) => {
  const { held, mended } = await verdictOn(`class Session {
  log = [...asked];
  async send(system) {
    const res = await client.messages.create({ model: "claude-opus-4-8", max_tokens: 900, system, messages: this.log });
    this.log.push({ role: "assistant", content: res.content }, { role: "user", content: "More." });
  }
}
const [session, other] = [new Session(), new Session()];
${calls}`);
  expect({ held, mended }).toEqual({ held: "", mended: isMended });
});
