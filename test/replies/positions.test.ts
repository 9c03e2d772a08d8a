import { describe, expect, test } from "vitest";
import { migrateTexts } from "../engine/project.js";
import { CHAT, create, FORCED, post, verdictOn } from "./programs.js";

describe("the start of a block in a stream", () => {
  const reading = (code: string): string => `const open = new Map();
for await (const event of await ${create(`${CHAT}, stream: true`)}) {
  if (event.type === "content_block_start") {
    ${code}
  }
}`;

  test.each(["io.send(event.content_block.type);", "open.set(event.index, 1);\nio.newParagraph();"])(
    "is not signalled for thinking by %s",
    async (code) => {
      expect(await verdictOn(reading(code))).toMatchObject({
        held: "",
        code: expect.stringContaining("thinkingIndex"),
      });
    },
  );

  test("may be filed under its index", async () => {
    expect(await verdictOn(reading("open.set(event.index, 1);"))).toMatchObject({ held: "", mended: false });
  });
});

test("a delta without text makes no empty frame, where its type has no `type`", async () => {
  const { after } = await migrateTexts({
    "main.ts": `export async function run(asked: string[], send: (frame: string) => void) {
  const response = await ${post(`${CHAT}, stream: true`)};
  for (const line of (await response.text()).split("\\n")) {
    const event: { type: string; delta: { text: string } } = JSON.parse(line);
    if (event.type === "content_block_delta") send(\`0:\${JSON.stringify(event.delta.text)}\`);
  }
}`,
  });
  expect(after["main.ts"]).toContain('event.type === "content_block_delta" && event.delta.text)');
});

test("a position that depends on a thinking budget becomes a search", async () => {
  const thinking = '...(io.thinks && { thinking: { type: "enabled", budget_tokens: 1024 } })';
  const { code } =
    await verdictOn(`const res = await ${create(`model: "claude-sonnet-4-6", max_tokens: 9000, ${thinking}`)};
return res.content[io.thinks ? 1 : 0].text;`);
  expect(code).toContain('res.content.find((block) => block.type === "text").text');
});

describe("one read of the first block for a forced request and a chat", () => {
  const helper = (read: string, chatTools = "undefined"): string => `async function ask(tools, forced) {
  const res = await ${create(`${CHAT}, tools, ...(forced && { tool_choice: { type: "tool", name: "save" } })`)};
  const block = res.content[0];
  return ${read};
}
return [await ask([tool], true), await ask(${chatTools}, false)];`;

  test.each(['block.type === "tool_use" ? block.input : block.text', "block.input ?? block.text"])(
    "serves both: %s",
    async (read) => {
      const { held, code } = await verdictOn(helper(read));
      expect(held).toBe("");
      expect(code).toContain('.type === "tool_use") ?? res.content[0];');
      expect(code).toMatch(/res\.content = res\.content\.filter\(.*!== "thinking"/);
    },
  );

  test("is held where the chat may call a tool after its text", async () => {
    expect((await verdictOn(helper("block.input ?? block.text", "[tool]"))).held).not.toBe("");
  });
});

test("a typed reader of a batch's results file skips thinking", async () => {
  const { after } = await migrateTexts({
    "submit.ts": `import Anthropic from "@anthropic-ai/sdk";
export const submit = () => new Anthropic().messages.batches.create({ requests: [{ custom_id: "a", params: { ${CHAT}, messages: [] } }] });`,
    "collect.ts": `export function textOf(line: string) {
  const { result } = JSON.parse(line);
  return result.message.content[0].text;
}`,
  });
  expect(after["submit.ts"]).toContain("claude-opus-5-5");
  expect(after["collect.ts"]).toContain('block.type !== "thinking").text');
});

test("a cache breakpoint on a copy of the last turn leaves the history as it was", async () => {
  const loop = (last: string): string => `const turns = [...asked];
for (;;) {
  const last = turns.at(-1);
  const messages = [...turns.slice(0, -1), { role: last.role, content: ${last} }];
  const res = await client.messages.create({ ${CHAT}, tools: [tool], messages });
  turns.push({ role: "assistant", content: res.content }, { role: "user", content: [{ type: "tool_result" }] });
}`;
  const marked = 'last.content.map((it) => ({ ...it, cache_control: { type: "ephemeral" } }))';
  expect((await verdictOn(loop(marked))).held).toBe("");
  expect((await verdictOn(loop('[...last.content, { type: "text", text: "Hurry." }]'))).held).not.toBe("");
});

test.each([
  ["if (io.isDue()) await io.message.edit(text);", true],
  ["if (text && io.isDue()) await io.message.edit(text);", false],
])("the text so far is not posted while it is empty: %s", async (edit, isMended) => {
  const { held, mended } = await verdictOn(`let text = "";
for await (const event of await ${create(`${CHAT}, stream: true`)}) {
  if (event.type !== "content_block_delta") continue;
  text += event.delta.text || "";
  ${edit}
}`);
  expect({ held, mended }).toEqual({ held: "", mended: isMended });
});

test("the guard for a loop without braces comes after that loop", async () => {
  const { code } = await verdictOn(`for await (const event of await ${create(`${FORCED}, stream: true`)}) io.count++;`);
  expect(code).toMatch(/io\.count\+\+;\n\}\nif \(outcome\.stop_reason/);
});
