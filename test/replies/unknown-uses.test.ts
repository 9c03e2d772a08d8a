import { describe, expect, test } from "vitest";
import { migrateTexts } from "../engine/project.js";
import { CHAT, create, FORCED, post, program, verdictOn } from "./programs.js";

const chat = (reader: string): string => `const res = await ${create(CHAT)};\n${reader}`;
const flat = (code: string): string => code.replace(/\s*\n\s*/g, "");
const NO_THINKING = '.filter((block) => block.type !== "thinking")';
const AT_SOURCE = `res.content = res.content${NO_THINKING}`;

describe("the blocks are filtered for", () => {
  test.each(
    Object.entries({
      "a pick by a package": "return io.lodash.first(res.content).text;",
      "JSON that is worked on": "return `Draft: ${JSON.stringify(res.content)}`;",
      "a spread over parameters": 'const show = (b) => b.type === "text" && b.text; return show(...res.content);',
      "a count by kind": "const n = {}; for (const b of res.content) n[b.type] = (n[b.type] ?? 0) + 1; return n;",
      "the first that a loop sees": 'let a; for (const b of res.content) a ??= b; return a.type === "text" && a.text;',
      "a callback without braces":
        'const all = []; res.content.forEach((b) => all.push(b.type === "text" ? b.text : 0));',
      "a column of a store": "await io.db.insert({ answer: res.content });",
      "a pattern with a rest": 'const [b, ...rest] = res.content; return b.type === "text" && rest.length;',
      "a subject": "io.blocks.next(res.content);",
      "an emitter": 'io.bus.emit("answer", res.content);',
      "a timer": "setTimeout((blocks) => io.say(blocks.length), 0, res.content);",
      "a callback that a package gave": "io.promisify((done) => done(null, { blocks: res.content }));",
      "a count in a record": "return { parts: res.content.length };",
      "a list of kinds": "return Object.values(res.content).map((b) => b.type);",
      "a counter": 'let n = 0; for (const b of res.content) { n++; if (b.type === "text") io.say(n, b.text); }',
      "an index from entries":
        'for (const [i, b] of res.content.entries()) if (b.type === "text" && i === 0) io.say(b);',
      "a search that cannot be judged": 'const b = res.content.find(io.isAnswer); return b.type === "text" && b.text;',
      "a callback that cannot be seen": "return res.content.map(io.render);",
      "a fold with a catch-all": 'return res.content.reduce((all, b) => all + (b.type === "text" ? b.text : "?"), "");',
      "a throw under a flag":
        'for (const b of res.content) if (b.type === "text") io.say(b.text); else if (io.strict) throw new Error("Odd");',
      "a list that is cached as JSON":
        "await io.redis.write(JSON.stringify(res.content)); const [b] = JSON.parse(await io.redis.read()); return b.text;",
    }),
  )("%s", async (_, reader) => {
    const { held, code } = await verdictOn(chat(reader));
    expect(held).toBe("");
    expect(flat(code)).toContain(NO_THINKING);
  });
});

describe("the whole reply is filtered for", () => {
  test.each(
    Object.entries({
      "a getter of a package": 'return io.lodash.get(res, ["content", 0, "text"]);',
      "an error that carries it":
        "try { throw new io.Incomplete(res); } catch (e) { for (const b of e.reply.content) io.say(b.text.trim()); }",
      "a computed key": "return res[io.field][0].text;",
      "a schema that picks": "return io.schema.parse(res).trim();",
      "an index that is worked out": 'const b = res.content[io.at]; return b.type === "text" ? b.text : "";',
      "a loop over the keys": "for (const i in res.content) io.say(res.content[i].text);",
      "a client": "io.response.json(res);",
      "an event, whose listener may only count": 'io.bus.dispatchEvent(new CustomEvent("reply", { detail: res }));',
      "a store, which may give it back under any key": 'await io.db.query("insert", [JSON.stringify(res)]);',
      "a schema that needs text":
        'const { z } = await import("zod"); const Block = z.object({ text: z.string() }); return z.object({ content: z.array(Block) }).parse(res).content;',
      "an observable": "return io.of(res).pipe(io.first);",
    }),
  )("%s", async (_, reader) => {
    const { held, code } = await verdictOn(chat(reader));
    expect(held).toBe("");
    expect(flat(code)).toContain(AT_SOURCE);
  });

  test("a forced call", async () => {
    const { code } = await verdictOn(`const res = await ${create(FORCED)};\nreturn io.get(res, io.path);`);
    expect(flat(code)).toContain('res.content = res.content.filter((block) => block.type === "tool_use")');
  });

  test("a model from the environment, once", async () => {
    const body = 'model: process.env.MODEL ?? "claude-opus-4-8", max_tokens: 900';
    const first = await migrateTexts(
      { "main.js": program(`const res = await ${create(body)};\nreturn io.get(res);`) },
      {},
    );
    const second = await migrateTexts(first.after, {});
    expect(flat(Object.values(first.after).join())).toContain(AT_SOURCE);
    expect(second.findings.filter(({ status }) => status === "fixed")).toEqual([]);
  });
});

describe("nothing is filtered for", () => {
  test.each(
    Object.entries({
      "kinds in an error": 'const kinds = res.content.map((b) => b.type).join(); throw new Error("Got " + kinds);',
      "a search by name": "return res.content.find((b) => b.name === io.name)?.input;",
      "a test of the key": 'return res.content.filter((b) => Object.hasOwn(b, "text")).map((b) => b.text.trim());',
      "a test for a list": "return Array.isArray(res.content) && res.content.length ? res.id : null;",
      "JSON that is only measured": "return JSON.stringify({ res }).length;",
      "a schema whose result is read by type":
        'const { z } = await import("zod"); const Reply = z.object({ content: z.array(z.object({ type: z.string(), text: z.string().optional() })) }); return Reply.parse(res).content.find((b) => b.type === "text");',
      "a hook that nobody gives": "const report = (reply, hook) => hook?.(reply); report(res);",
    }),
  )("%s", async (_, reader) => {
    const { held, mended } = await verdictOn(chat(reader));
    expect({ held, mended }).toEqual({ held: "", mended: false });
  });

  test("a request whose thinking is turned off", async () => {
    const quiet = create('model: "claude-sonnet-4-6", max_tokens: 900');
    const { held, mended } = await verdictOn(`return io.get(await ${quiet}, io.path);`);
    expect({ held, mended }).toEqual({ held: "", mended: false });
  });
});

test("a tool loop keeps its thinking, and is held for a reply that is lost", async () => {
  const { held } = await verdictOn(`const history = [...asked];
const res = await client.messages.create({ ${CHAT}, tools: [tool], messages: history });
history.push({ role: "assistant", content: res.content }, { role: "user", content: io.results });
return io.get(res, io.path);`);
  expect(held).toMatch(/cannot be followed from here: it goes into `io.get`/);
});

test("a stored turn that is sent again later has no thinking", async () => {
  const { code } = await verdictOn(`const turns = await io.db.load();
const res = await client.messages.create({ ${CHAT}, messages: [...turns, ...asked] });
await io.db.insert({ role: "assistant", content: res.content });`);
  expect(flat(code)).toContain(`content: res.content${NO_THINKING}`);
});

test("a stream's relayed message is followed to the client that rebuilds it", async () => {
  const client = `export async function show(MessageStream, body) {
  return (await MessageStream.fromReadableStream(body).finalMessage()).content[0].text;
}\n`;
  const relay = `return new Response(client.messages.stream({ ${CHAT}, messages: asked }).toReadableStream());`;
  expect((await verdictOn(relay, { "client.js": client })).code).toContain(".content.find(");
});

describe("a loop over a stream", () => {
  const reading = (reader: string): string =>
    `for await (const e of client.messages.stream({ ${CHAT}, messages: asked })) {\n${reader}\n}`;

  test.each([
    'if (e.type === "content_block_delta") io.write(JSON.stringify(e.delta));',
    'if (e.type === "content_block_start") io.kind ??= e.content_block.type;',
    'if (e.type === "content_block_stop") io.done();',
    'if (e.type === "content_block_stop") io.text += "\\n";',
    'if (e.type === "content_block_start") io.blocks.push({ kind: e.content_block.type });',
    'if (e.type === "content_block_start") { if (e.content_block.type === "text") io.open(); else io.startTool(); }',
  ])("passes over thinking for %s", async (reader) => {
    const { held, code } = await verdictOn(reading(reader));
    expect(held).toBe("");
    expect(code).toContain("if (e.index === thinkingIndex) continue;");
  });

  test("is held where it files blocks by their index", async () => {
    const { held } = await verdictOn(reading('if (e.type === "content_block_stop") io.ends.push(e.index);'));
    expect(held).toMatch(/first block of the stream/);
  });

  test("passes over thinking once, for a model from the environment", async () => {
    const code = reading('if (e.type === "content_block_stop") io.text += "\\n";');
    const first = await migrateTexts({ "main.js": program(code.replace("model: ", "model: process.env.M ?? ")) }, {});
    const second = await migrateTexts(first.after, {});
    expect(Object.values(first.after).join()).toContain("thinkingIndex");
    expect(second.findings.filter(({ status }) => status === "fixed")).toEqual([]);
  });
});

test.each(["const head = (list) => list[0];", "const head = (list) => { for (const it of list) return it; };"])(
  "%s is left for other lists",
  async (helper) => {
    const { code } = await verdictOn(chat(`${helper}\nreturn [head(res.content).text, head([null])];`));
    expect(code).toContain(helper);
    expect(flat(code)).toContain(`head(res.content${NO_THINKING})`);
  },
);

test("a first block that the author names gets no second name", async () => {
  const { code } = await verdictOn(
    chat("const first = res.content[0];\nio.say(first.text);\nreturn res.content[0].text;"),
  );
  expect(code).toContain("const first = res.content.find(");
});

test("a count and a first block share one filter, which a second run accepts", async () => {
  const reader = "if (res.content.length !== 1) throw new Error('Odd');\nreturn res.content[0].text;";
  const first = await migrateTexts({ "main.js": program(chat(reader)) }, {});
  const code = Object.values(first.after).join();
  expect(flat(code)).toContain(AT_SOURCE);
  expect(code).toContain(reader);
  expect((await migrateTexts(first.after, {})).findings).toEqual([]);
});

test("a first block behind tests that it is there is selected once", async () => {
  const { code } = await verdictOn(
    chat("if (res.content && res.content[0] && res.content[0].text) return res.content[0].text;"),
  );
  expect(code).toContain("if (res.content && textBlock && textBlock.text) return textBlock.text;");
});

test("a fetched reply that is passed on in place gets a name and a filter", async () => {
  const { code } = await verdictOn(
    `const upstream = await ${post(CHAT)};\nreturn Response.json(await upstream.json());`,
  );
  expect(flat(code)).toContain("const reply = await upstream.json();reply.content = reply.content?.filter(");
});

test("a body that is passed on unparsed asks for a review", async () => {
  const { reviews } = await verdictOn(`const upstream = await ${post(CHAT)};\nreturn new Response(upstream.body);`);
  expect(reviews).toEqual(["content-index"]);
});

test("a listener for blocks returns early, as no filter of the reply reaches it", async () => {
  const { code } = await verdictOn(`const stream = client.messages.stream({ ${CHAT}, messages: asked });
stream.on("contentBlock", (b) => { io.say(b.text.trim()); });
await stream.finalMessage();`);
  expect(code).toContain('if (b.type === "thinking") return;');
});

test("a stream is held where an index is used on a list of calls alone", async () => {
  const { held } = await verdictOn(`const calls = [];
for await (const e of client.messages.stream({ ${CHAT}, tools: [tool], messages: asked })) {
  if (e.type === "content_block_start" && e.content_block.type === "tool_use") calls.push({ json: "" });
  if (e.delta?.type === "input_json_delta") calls[e.index].json += e.delta.partial_json;
}`);
  expect(held).toMatch(/first block of the stream/);
});

test("an iterator that is stepped by hand is followed", async () => {
  const { code } = await verdictOn(`const events = (await ${create(`${CHAT}, stream: true`)})[Symbol.asyncIterator]();
const { value: e } = await events.next();
if (e.type === "content_block_delta") io.text += e.delta.text;`);
  expect(code).toContain('e.delta.type === "text_delta"');
});

test("a helper that posts to any address gets no guard", async () => {
  const { held, code } = await verdictOn(`const service = (base) => ({
  post: (path, body) => fetch(base + path, { method: "POST", body: JSON.stringify(body) }).then((r) => r.json()).then((data) => ({ data })),
});
return service("https://api.anthropic.com/v1")
  .post("/messages", { ${FORCED}, messages: asked })
  .then(({ data }) => data.content[0].input);`);
  expect(held).toBe("");
  expect(code).toContain(".then((data) => ({ data }))");
  expect(code).toContain("No complete save call");
});

test("text stays out of the project's own parts where the first is taken for the call", async () => {
  const { code } = await verdictOn(`const res = await ${create(FORCED)};
const parts = [];
for (const b of res.content) {
  if (b.type === "text") parts.push({ said: b.text });
  if (b.type === "tool_use") parts.push({ args: b.input });
}
return parts[0].args;`);
  expect(flat(code)).toContain('of res.content.filter((block) => block.type === "tool_use")');
});
