import { describe, expect, test } from "vitest";
import { CHAT, create, FORCED, post, verdictOn } from "./programs.js";

const chat = (reader: string): string => `const res = await ${create(CHAT)};\n${reader}`;
const forced = (reader: string): string => `const res = await ${create(FORCED)};\n${reader}`;
const events = (body: string, reader: string): string =>
  `const stream = await ${create(`${body}, stream: true`)};\nlet out = "";\nfor await (const e of stream) {\n${reader}\n}\nreturn out;`;
const parsed = (reader: string): string => `const res = await ${post(`${CHAT}, stream: true`)};
const reader = res.body.getReader();
const decoder = new TextDecoder();
let buffer = "";
let out = "";
while (true) {
  const { done, value } = await reader.read();
  if (done) break;
  buffer += decoder.decode(value, { stream: true });
  const lines = buffer.split("\\n");
  buffer = lines.pop();
  for (const line of lines) {
    const e = JSON.parse(line.replace(/^data: /, "").trim());
    ${reader}
  }
}
return out;`;
const agent = (stored: string, tidy = ""): string => `let history = [...asked];
for (const question of io.questions) {
  history.push({ role: "user", content: question });
  ${tidy}
  const res = await client.messages.create({ ${CHAT}, messages: history });
  history.push({ role: "assistant", content: ${stored} });
}`;

const FILTERED_TURN = 'content: res.content.filter((block) => block.type !== "thinking")';

const COPES: Record<string, string> = {
  "a search by type": chat('return res.content.find((b) => b.type === "text")?.text;'),
  "a filter and a join": chat('return res.content.filter((b) => b.type === "text").map((b) => b.text).join("\\n");'),
  "a join that drops what is missing": chat('return res.content.map((b) => b.text).join("");'),
  "a default and a trim": chat('return res.content.map((b) => b.text ?? "").join("\\n").trim();'),
  "a skip": chat(
    'let out = ""; for (const b of res.content) { if (b.type !== "text") continue; out += b.text; } return out;',
  ),
  "a test of the key": chat('let out = ""; for (const b of res.content) if ("text" in b) out += b.text; return out;'),
  "a destructured block": chat(
    'let out = ""; for (const { type, text } of res.content) if (type === "text") out += text; return out;',
  ),
  "a named predicate": chat(
    'const isText = (b) => b.type === "text"; return res.content.filter(isText).map((b) => b.text.trim());',
  ),
  "a set of kinds": chat(
    'const kinds = new Set(["text"]); return res.content.filter((b) => kinds.has(b.type)).map((b) => b.text.trim());',
  ),
  "an enum of kinds": chat(
    'const Kind = { Text: "text" }; return res.content.filter((b) => b.type === Kind.Text).map((b) => b.text.trim());',
  ),
  "an index loop": chat(
    'let out = ""; for (let i = 0; i < res.content.length; i++) if (res.content[i].type === "text") out += res.content[i].text; return out;',
  ),
  "an index that is searched for": chat(
    'const at = res.content.findIndex((b) => b.type === "text"); return res.content[at].text.trim();',
  ),
  "a switch that logs the rest": chat(
    'for (const b of res.content) switch (b.type) { case "text": io.say(b.text); break; default: console.warn("unknown", b); }',
  ),
  "a reduce with a test": chat('return res.content.reduce((all, b) => (b.type === "text" ? all + b.text : all), "");'),
  "a flatMap": chat('return res.content.flatMap((b) => (b.type === "text" ? [b.text] : []));'),
  "the last block": chat("return res.content.at(-1).text;"),
  "a log and the usage": chat(
    "console.log(JSON.stringify(res.content), res.content.map((b) => b.text)); return res.usage;",
  ),
  "a test for an empty reply": chat('if (res.content.length === 0) throw new Error("Empty"); return res.id;'),
  "a string or a list": chat(
    'const c = res.content; return typeof c === "string" ? c.trim() : c.find((b) => b.type === "text").text;',
  ),
  "text as the fallback": forced(
    'const call = res.content.find((b) => b.type === "tool_use"); if (call) return call.input; const text = res.content.find((b) => b.type === "text"); if (text) throw new Error(text.text);',
  ),
  "text beside the call": forced(
    'let note = "", data; for (const b of res.content) { if (b.type === "text") note += b.text; else if (b.type === "tool_use") data = b.input; } return { note, data };',
  ),
  "the call or else text, in a helper": forced(
    'const pick = (m) => m.content.find((b) => b.type === "tool_use")?.input ?? m.content.find((b) => b.type === "text")?.text; return pick(res);',
  ),
  "a handler that may be missing": chat("const on = { text: () => 1 }; for (const b of res.content) on[b.type]?.();"),
  "a turn that is rebuilt from text and calls": forced(
    'const turn = []; for (const b of res.content) { if (b.type === "text") turn.push({ type: "text", text: b.text }); if (b.type === "tool_use") turn.push({ type: "tool_use", input: b.input }); } return turn;',
  ),
  "deltas by type": events(
    CHAT,
    'if (e.type === "content_block_delta" && e.delta.type === "text_delta") out += e.delta.text;',
  ),
  "deltas by key": parsed("const text = e.delta?.text; if (text) out += text;"),
  "a switch over events": events(
    CHAT,
    'switch (e.type) { case "content_block_delta": { const { delta } = e; if (delta.type === "text_delta") out += delta.text; break; } case "message_stop": return out; default: break; }',
  ),
  "a whole history": agent("res.content"),
  "a trimmed history without thinking": agent(
    'res.content.filter((b) => b.type !== "thinking")',
    "history = history.slice(-5);",
  ),
};

const MENDED: Record<string, [code: string, written: string]> = {
  "a position in a copy": [
    chat('const rest = res.content.filter((b) => b.type !== "tool_use"); return rest[0].type === "text";'),
    'res.content.filter((block) => block.type !== "thinking")',
  ],
  "the first of the blocks that a stream opens": [
    `const stream = await ${create(`${CHAT}, stream: true`)}; const blocks = []; for await (const e of stream) if (e.type === "content_block_start") blocks.push(e.content_block); return blocks[0].text;`,
    "thinkingIndex",
  ],
  "an end at the first block": [
    events(
      CHAT,
      'if (e.delta?.type === "text_delta") out += e.delta.text; if (e.type === "content_block_stop") break;',
    ),
    "thinkingIndex",
  ],
  "a throw for other deltas": [
    parsed(
      'if (e.type === "content_block_delta") { if (e.delta.type !== "text_delta") throw new Error("Odd"); out += e.delta.text; }',
    ),
    "thinkingIndex",
  ],
  "a sum of texts": [
    chat('let out = ""; for (const b of res.content) out += b.text; return out;'),
    'of res.content.filter((block) => block.type !== "thinking"))',
  ],
  "a reduce": [chat('return res.content.reduce((all, b) => all + b.text, "");'), '!== "thinking").reduce('],
  "a join by line": [
    chat('return res.content.map((b) => (b.type === "text" ? b.text : "")).join("\\n");'),
    '!== "thinking").map(',
  ],
  "an else for calls": [
    chat('res.content.forEach((b) => { if (b.type === "text") io.say(b.text); else io.call(b.name, b.input); });'),
    '!== "thinking").forEach(',
  ],
  "a throw for other kinds": [
    chat('for (const b of res.content) { if (b.type !== "text") throw new Error("Odd"); io.say(b.text); }'),
    '!== "thinking"))',
  ],
  "a catch-all that shows JSON": [
    chat('return res.content.map((b) => b.text ?? JSON.stringify(b)).join("");'),
    '!== "thinking").map(',
  ],
  "a flag for anything else": [
    chat('let acts = false; for (const b of res.content) if (b.type !== "text") acts = true; return acts;'),
    '!== "thinking"))',
  ],
  "a test of all blocks": [chat('return res.content.every((b) => b.type === "text");'), '!== "thinking").every('],
  "a search for what is no call": [
    chat('return res.content.find((b) => b.type !== "tool_use").text;'),
    '!== "thinking").find(',
  ],
  "a loop that stops at once": [
    chat('for (const b of res.content) { if (b.type === "text") io.say(b.text); break; }'),
    '!== "thinking"))',
  ],
  "a block for code that cannot be seen": [chat("for (const b of res.content) io.render(b);"), '!== "thinking"))'],
  "a test of the index": [
    chat('res.content.forEach((b, i) => { if (b.type === "text") io.say(b.text, i === 0); });'),
    '!== "thinking").forEach(',
  ],
  "a first block of either kind": [
    chat('const b = res.content[0]; return b.type === "tool_use" ? b.input : b.text;'),
    '!== "thinking")',
  ],
  "a promise that is made by hand": [
    `const res = await new Promise((resolve) => ${create(CHAT)}.then(resolve)); return res.content[0].text;`,
    "res.content.find(",
  ],
  "a generator of replies": [
    `async function* turns() { yield await ${create(CHAT)}; } for await (const m of turns()) io.say(m.content[0].text);`,
    "m.content.find(",
  ],
  "a tool runner's messages": [
    `for await (const m of client.beta.messages.toolRunner({ ${CHAT}, tools: [], messages: asked })) io.say(m.content[0].text);`,
    "m.content.find(",
  ],
  "a reply from a store": [
    chat('await io.store.set("k", JSON.stringify(res)); return JSON.parse(await io.store.get("k")).content[0].text;'),
    ".content.find(",
  ],
  "a table of handlers": [
    chat("const icons = { text: { sign: 1 } }; return res.content.reduce((n, b) => n + icons[b.type].sign, 0);"),
    '!== "thinking").reduce(',
  ],
  "an assertion": [chat('for (const b of res.content) io.assert.equal(b.type, "text");'), '!== "thinking"))'],
  "a delta in a variable": [
    events(CHAT, 'const { delta } = e; if (e.type !== "content_block_delta") continue; io.say(delta.text);'),
    'delta.text ?? ""',
  ],
  "all blocks as calls": [forced("return res.content.map((b) => b.input);"), '=== "tool_use").map('],
  "a pattern in a callback": [
    `return ${create(CHAT)}.then(({ content: [{ text }] }) => text);`,
    "const [{ text }] = content.filter(",
  ],
  "a listener's block": [
    `const s = client.messages.stream({ ${CHAT}, messages: asked }); const show = (m) => io.say(m.content[0].text); s.on("error", io.fail).once("finalMessage", show);`,
    "m.content.find(",
  ],
  "a field that is read later": [
    `class Talk { async ask() { this.last = await ${create(CHAT)}; } get text() { return this.last.content[0].text; } } return new Talk();`,
    "this.last.content.find(",
  ],
  "a callback of the project": [
    `const ask = async (done) => done(await ${create(CHAT)}); await ask((m) => io.say(m.content[0].text));`,
    "m.content.find(",
  ],
  "a batch's results": [
    `await client.messages.batches.create({ requests: [{ custom_id: "a", params: { ${CHAT}, messages: asked } }] }); for await (const r of await client.messages.batches.results(io.id)) io.say(r.result.message.content[0].text);`,
    "message.content.find(",
  ],
  "each delta as text": [
    parsed('if (e.type === "content_block_delta") io.say(e.delta.text);'),
    '&& e.delta.type === "text_delta"',
  ],
  "a count": [chat('if (res.content.length > 1) throw new Error("Odd"); return res.id;'), '"thinking").length > 1'],
  "a count against the calls": [
    forced(
      'const calls = res.content.filter((b) => b.type === "tool_use"); return calls.length === res.content.length;',
    ),
    '"tool_use").length',
  ],
  "a window on the history": [agent("res.content", "history = history.slice(-5);"), FILTERED_TURN],
  "the oldest turn dropped": [agent("res.content", "while (history.length > 9) history.shift();"), FILTERED_TURN],
  "old results cleared": [
    agent(
      "res.content",
      'for (const turn of history) for (const b of turn.content) if (b.type === "tool_result") b.content = "Cleared.";',
    ),
    FILTERED_TURN,
  ],
  "each delta in a switch": [
    events(CHAT, 'switch (e.type) { case "content_block_delta": out += e.delta.text; }'),
    'e.delta.text ?? ""',
  ],
};

const HELD: Record<string, [code: string, reason: RegExp]> = {
  "each block that a stream finishes": [
    `client.messages.stream({ ${CHAT}, messages: asked }).on("contentBlock", (b) => io.say(b.text.trim()));`,
    /reads `text`/,
  ],
  "the first index": [
    events(CHAT, 'if (e.index === 0 && e.delta?.type === "text_delta") out += e.delta.text;'),
    /first block of the stream/,
  ],
  "texts by index": [
    `const stream = await ${create(`${CHAT}, stream: true`)}; const texts = []; for await (const e of stream) if (e.delta?.type === "text_delta") texts[e.index] = (texts[e.index] ?? "") + e.delta.text; return texts[0];`,
    /first block of the stream/,
  ],
  "events from a parser of the project": [
    `async function* sse(body) { for await (const chunk of body) for (const line of chunk.toString().split("\\n")) yield JSON.parse(line.slice(6)); } const res = await ${post(`${CHAT}, stream: true`)}; const all = []; for await (const { type, delta } of sse(res.body)) if (type === "content_block_delta") all.push(delta.text.trim()); return all;`,
    /to bring `text`/,
  ],
  "events from a parser package": [
    `const res = await ${post(`${CHAT}, stream: true`)}; const parser = io.createParser({ onEvent(m) { const e = JSON.parse(m.data); if (e.delta) io.say(e.delta.text.trim()); } }); for await (const chunk of res.body) parser.feed(io.decode(chunk));`,
    /to bring `text`/,
  ],
  "JSON at each block's end": [
    events(
      FORCED,
      'if (e.delta?.type === "input_json_delta") out += e.delta.partial_json; if (e.type === "content_block_stop") io.save(JSON.parse(out));',
    ),
    /first block of the stream/,
  ],
  "text and JSON in one buffer": [
    events(FORCED, 'if (e.type === "content_block_delta") out += e.delta.partial_json ?? e.delta.text ?? "";'),
    /held no text/,
  ],
  "text ahead of the call in a loop": [
    forced(
      'for (const b of res.content) { if (b.type === "text") return JSON.parse(b.text); if (b.type === "tool_use") return b.input; }',
    ),
    /held no text/,
  ],
  "joined text ahead of the call": [
    forced(
      'const text = res.content.filter((b) => b.type === "text").map((b) => b.text).join(""); if (text.trim()) return text; return res.content.find((b) => b.type === "tool_use").input;',
    ),
    /held no text/,
  ],
  "text and input in one string": [
    forced('return res.content.map((b) => (b.type === "text" ? b.text : JSON.stringify(b.input))).join("");'),
    /held no text/,
  ],
  "text that is parsed on the way": [
    forced(
      'let data; for (const b of res.content) { if (b.type === "text") data = JSON.parse(b.text); if (b.type === "tool_use") data = b.input; } return data;',
    ),
    /held no text/,
  ],
  "a table of delta handlers": [
    events(CHAT, 'const on = { text_delta: io.say }; if (e.type === "content_block_delta") on[e.delta.type](e.index);'),
    /end up here/,
  ],
  "text or else the call": [
    forced(
      'return res.content.find((b) => b.type === "text")?.text ?? res.content.find((b) => b.type === "tool_use").input;',
    ),
    /held no text/,
  ],
  "whichever comes first": [
    forced(
      'const b = res.content.find((it) => it.type === "text" || it.type === "tool_use"); return b.type === "text" ? JSON.parse(b.text) : b.input;',
    ),
    /held no text/,
  ],
  "a window on a history that already held thinking": [
    agent("res.content", "history = history.slice(-5);").replace(CHAT, `${CHAT}, thinking: { type: "adaptive" }`),
    /earlier turns/,
  ],
  "thinking without its signature": [
    agent('res.content.map((b) => (b.type === "thinking" ? { type: "thinking", thinking: b.thinking } : b))'),
    /signature/,
  ],
  "thinking that may not come": [
    `const res = await ${create('model: "claude-sonnet-4-6", max_tokens: 9000, thinking: { type: "enabled", budget_tokens: 2000 }')}; return res.content.find((b) => b.type === "thinking").thinking;`,
    /whether to think/,
  ],
};

describe("a reader that copes is left alone", () => {
  test.each(Object.entries(COPES))("%s", async (_, code) => {
    const { held, mended } = await verdictOn(code);
    expect({ held, mended }).toEqual({ held: "", mended: false });
  });
});

describe("a reader is rewritten", () => {
  test.each(Object.entries(MENDED))("%s", async (_, [code, written]) => {
    const verdict = await verdictOn(code);
    expect(verdict.held).toBe("");
    expect(verdict.code.replace(/\s*\n\s*/g, "")).toContain(written);
  });
});

describe("a reader holds the request", () => {
  test.each(Object.entries(HELD))("%s", async (_, [code, reason]) => {
    expect((await verdictOn(code)).held).toMatch(reason);
  });
});

test("a read still finds a made-up block that has no type", async () => {
  const mock = { "main.test.js": 'export const reply = { content: [{ text: "Hello." }] };\n' };
  expect((await verdictOn(chat("return res.content[0].text;"), mock)).code).toContain('!== "thinking").text');
});

describe("a reply that leaves the program", () => {
  const route = chat("io.response.json(res);");
  const client = (reader: string): Record<string, string> => ({
    "client.js": `export async function show() {\n  const data = await (await fetch("/api")).json();\n  ${reader}\n}\n`,
  });

  test("moves when its reader selects by type", async () => {
    const reader = 'return data.content.find((b) => b.type === "text").text;';
    expect((await verdictOn(route, client(reader))).held).toBe("");
  });

  test("has a reader by position skip thinking", async () => {
    const { held, code } = await verdictOn(route, client("return data.content[0].text;"));
    expect(held).toBe("");
    expect(code).toContain('data.content.find((block) => block.type !== "thinking").text');
  });

  test("loses its thinking for a reader that takes every block for text", async () => {
    const reader = 'let out = "";\n  for (const b of data.content) out += b.text;\n  return out;';
    expect((await verdictOn(route, client(reader))).code).toContain("res.content = res.content.filter(");
  });

  test("has a reader of its events mended", async () => {
    const proxy = `return new Response((await ${post(`${CHAT}, stream: true`)}).body);`;
    const reader = 'for (const e of data) if (e.type === "content_block_delta") document.write(e.delta.text);';
    expect((await verdictOn(proxy, client(reader))).code).toContain('e.delta.type === "text_delta"');
  });

  test("has a reader that also takes a string keep doing so", async () => {
    const { code } = await verdictOn(route, client("return data.content?.[0]?.text || data.content;"));
    expect(code).toContain("data.content?.find?.(");
  });

  test("loses its thinking for a reader in a page that is served as a string", async () => {
    const page = { "page.js": "export const page = `<script>\n  show(data.content[0].text);\n</script>`;\n" };
    expect((await verdictOn(route, page)).code).toContain("res.content = res.content.filter(");
  });

  test("is not searched for when it only goes back to the model", async () => {
    const { held, mended } = await verdictOn(agent("res.content"), client("return data.rows[0].content[0].text;"));
    expect({ held, mended }).toEqual({ held: "", mended: false });
  });

  test("is not held for the result of an MCP tool", async () => {
    const mcp = { "mcp.js": "export const use = async (mcp) => (await mcp.callTool({})).content[0].text;\n" };
    expect((await verdictOn(route, mcp)).held).toBe("");
  });
});
