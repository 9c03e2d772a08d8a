import { describe, expect, test } from "vitest";
import { create, FORCED, post, verdictOn } from "./programs.js";

const onMissing = (answer: string): string => `const res = await ${create(FORCED)};
const call = res.content.find((b) => b.type === "tool_use");
if (!call) {
  ${answer}
}
return call.input;`;

describe("the author's answer to a missing call", () => {
  test.each([
    'console.error("No call"); return null;',
    'io.logger.warn("No call"); return [];',
    'return io.res.status(502).json({ message: "Try again" });',
    'return new Response("No call", { status: 500 });',
    "return { success: false };",
    'return io.next(new Error("No call"));',
    'io.setError("Try again"); return;',
  ])("needs no warning where it is %s", async (answer) => {
    const { code, reviews, held } = await verdictOn(onMissing(answer));
    expect({ held, reviews, warns: code.includes("No save call") }).toEqual({ held: "", reviews: [], warns: false });
  });

  test.each(["return [];", "return { error: null, items: [] };", 'if (io.debug) console.log("No call"); return null;'])(
    "gets a warning where it is %s",
    async (answer) => {
      const { code, reviews } = await verdictOn(onMissing(answer));
      expect(reviews).toEqual(["missing-tool-call"]);
      expect(code).toContain("No save call");
    },
  );
});

const GUARDED: Record<string, string> = {
  "a recursive agent": `async function step(history) {
  const res = await client.messages.create({ ${FORCED.replace(/\{ type: "tool".*/, '{ type: "any" }')}, messages: history });
  const calls = res.content.filter((b) => b.type === "tool_use");
  if (calls.some((call) => call.input.a)) return calls;
  const results = calls.map((call) => ({ type: "tool_result", tool_use_id: call.id, content: "Done." }));
  return step([...history, { role: "assistant", content: res.content }, { role: "user", content: results }]);
}
return step(asked);`,
  "a reply in a pattern of a callback": `return ${create(FORCED)}.then(({ content: [{ input }] }) => input);`,
  "a reply beside its response": `const { data } = await ${create(FORCED)}.withResponse();\nreturn data.content[0].input;`,
  "a fetched reply in a pattern": `const { content } = await (await ${post(FORCED)}).json();\nreturn content[0].input;`,
  "one of several replies": `const [res] = await Promise.all([${create(FORCED)}, io.load()]);\nreturn res.content[0].input;`,
  "a stream that is read by listeners": `const stream = client.messages.stream({ ${FORCED}, messages: asked });
stream.on("inputJson", io.progress);
const res = await stream.finalMessage();
return res.content[0].input;`,
  "a stream that a helper gathers": `async function gather(stream) {
  let json = "";
  for await (const event of stream) {
    if (event.delta?.type === "input_json_delta") json += event.delta.partial_json;
  }
  return json;
}
return gather(await ${create(`${FORCED}, stream: true`)});`,
  "a stream that a generator hands on": `async function* pieces() {
  for await (const event of await ${create(`${FORCED}, stream: true`)}) {
    if (event.delta?.type === "input_json_delta") yield event.delta.partial_json;
  }
}
return pieces();`,
  "a stream that is read into another": `const stream = await ${create(`${FORCED}, stream: true`)};
return new ReadableStream({
  async start(controller) {
    for await (const event of stream) {
      if (event.delta?.type === "input_json_delta") controller.enqueue(event.delta.partial_json);
    }
    controller.close();
  },
});`,
  "a parsed stream that ends at a marker": `const res = await ${post(`${FORCED}, stream: true`)};
let json = "";
for (const line of (await res.text()).split("\\n")) {
  if (line === "data: [DONE]") return json;
  try {
    const event = JSON.parse(line.slice(6));
    json += event.delta?.partial_json ?? "";
  } catch {}
}
return json;`,
};

describe("a guard is placed for", () => {
  test.each(Object.entries(GUARDED))("%s", async (_, program) => {
    const { held, code } = await verdictOn(program);
    expect(held).toBe("");
    expect(code).toMatch(/No complete (save|tool) call/);
  });
});

test("a stream that is passed on unread is held", async () => {
  const { held } = await verdictOn(`return new Response((await ${post(`${FORCED}, stream: true`)}).body);`);
  expect(held).toMatch(/no check can be added/);
});
