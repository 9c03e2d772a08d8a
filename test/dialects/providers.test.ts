import { describe, expect, it } from "vitest";
import { migrateTexts, type Texts } from "../engine/project.js";

const OLD = "anthropic/claude-sonnet-4.5";
const ROUTER = '"https://openrouter.ai/api/v1/chat/completions"';
const TURNS = 'messages: [{ role: "system", content: "Hi" }, { role: "user", content: "x" }]';
const TOOLS = 'tools: [{ type: "function", function: { name: "save", parameters: { type: "object" } } }]';

/** `ask` takes its model from whoever calls it, and posts `body`. */
function program(statements: string, url = ROUTER): string {
  return `export async function ask(model = "${OLD}", proxy = "") {
  ${statements}
  const response = await fetch(${url}, { method: "POST", body: JSON.stringify(body) });
  const reply = await response.json();
  return reply.choices[0].message;
}
`;
}

async function run(main: string, others: Texts = {}) {
  const { after, findings } = await migrateTexts({ "main.js": main, ...others });
  expect((await migrateTexts(after)).changes).toEqual([]);
  const reviews = findings.filter(({ status }) => status === "review").map(({ message }) => message);
  return { code: after["main.js"] ?? "", after, reviews };
}

async function sentBy(code: string, model?: string): Promise<Record<string, unknown>> {
  let sent = "";
  const fetch = (_: string, { body }: { body: string }): Response => {
    sent = body;
    return Response.json({ choices: [{ message: { tool_calls: [{}] } }] });
  };
  // oxlint-disable-next-line typescript/no-implied-eval -- runs this file's own program against a stand-in
  await new Function("fetch", "model", `${code.replace("export ", "")}; return ask(model);`)(fetch, model);
  return JSON.parse(sent) as Record<string, unknown>;
}

describe("a call that can be given any provider's model", () => {
  it.each([
    ["at the call", `const body = { model, temperature: 0.2, max_tokens: 500, ${TURNS} };`],
    ["in a base object", `const body = { ...BASE, model, ${TURNS} };`],
    ["from a helper", `const body = { model, ...settings(), ${TURNS} };`],
    [
      "assigned beside a trimmed id",
      `const body = { model: model.trim(), max_tokens: 500, ${TURNS} };\n  if (!proxy) {\n    body.temperature = 0.2;\n  }`,
    ],
    ["with a forced choice", `const body = { ...BASE, ...FORCED, model, ${TURNS} };`],
  ])("changes settings %s for Claude alone", async (_, statements) => {
    const before = `const BASE = { temperature: 0.2, max_tokens: 500 };
const FORCED = { tool_choice: "required", ${TOOLS} };
function settings() { return { temperature: 0.2, max_tokens: 500 }; }
${program(statements)}`;
    const { code } = await run(before);
    expect(await sentBy(code, "openai/gpt-4o")).toEqual(await sentBy(before, "openai/gpt-4o"));
    const sent = await sentBy(code);
    expect(sent).toMatchObject({ model: "anthropic/claude-sonnet-5.5", max_tokens: 5000 });
    expect(sent).not.toHaveProperty("temperature");
    expect(sent.tool_choice).not.toBe("required");
  });

  it("keeps a setting for a Haiku and for other providers", async () => {
    const before = program(`const body = { model, temperature: 0.2, ${TURNS} };`);
    const callers = `import { ask } from "./main.js";
ask("anthropic/claude-haiku-4.5");
ask(process.env.MODEL ?? "${OLD}");`;
    const { code } = await run(before, { "callers.js": callers });
    expect(await sentBy(code, "openai/gpt-4o")).toHaveProperty("temperature", 0.2);
    expect(await sentBy(code, "anthropic/claude-haiku-4.5")).toHaveProperty("temperature", 0.2);
    expect(await sentBy(code, "anthropic/claude-sonnet-5.5")).not.toHaveProperty("temperature");
  });

  it("is held where no test of the model fits", async () => {
    const before = program(
      `const body = { temperature: 0.2, ${TURNS} };\n  body.model = process.env.MODEL ?? "${OLD}";`,
    );
    const { code, reviews } = await run(before);
    expect(await sentBy(code)).toEqual(await sentBy(before));
    expect(reviews).toEqual([expect.stringContaining("another provider's model at run time")]);
  });

  it("leaves a test that passes a made-up model", async () => {
    const test = `import { ask } from "./main.js";
it("sends the limit", async () => {
  await ask("test-model");
  expect(JSON.parse(fetch.mock.calls[0][1].body).max_tokens).toBe(500);
});`;
    const others = { "main.test.js": test, "app.js": 'import { ask } from "./main.js";\nask(process.env.MODEL);' };
    const { code, after } = await run(program(`const body = { model, max_tokens: 500, ${TURNS} };`), others);
    expect(code).toContain("5000");
    expect(after["main.test.js"]).toBe(test);
  });
});

describe("addresses", () => {
  const BODY = `const body = { model, temperature: 0.2, ${TURNS} };`;

  it("finds a call whose address a helper joins", async () => {
    const join = 'function join(base, path) { return `${base}/${path.replace(/^\\/+/, "")}`; }\n';
    const { code } = await run(join + program(BODY, 'join(proxy, "chat/completions")'));
    expect(await sentBy(code)).not.toHaveProperty("temperature");
  });

  it("leaves OpenAI's own address behind a proxy", async () => {
    const { code } = await run(program(BODY, "`${proxy}/https://api.openai.com/v1/chat/completions`"));
    expect(code).toContain(BODY);
  });

  it("migrates a call that goes to OpenAI or to a router", async () => {
    const base = 'const base = proxy ? "https://api.openai.com" : "https://openrouter.ai/api";';
    const { code } = await run(program(`${base}\n  ${BODY}`, "`${base}/v1/chat/completions`"));
    expect(await sentBy(code)).not.toHaveProperty("temperature");
  });
});

it("does not give the new model the old one's row under another spelling", async () => {
  const price = `const prices = new Map();
const rowOf = (id) => { if (id === "${OLD}") return prices.get("claude-sonnet-4-5"); };
`;
  const { code, reviews } = await run(price + program(`rowOf(model);\n  const body = { model, ${TURNS} };`));
  expect(code).toContain(price);
  expect(reviews).toContainEqual(expect.stringContaining("claude-sonnet-4-5"));
});

describe("providers that extend one class", () => {
  const heir = (name: string, url: string, model: string): string => `import { Base } from "./base.js";
export class ${name} extends Base {
  constructor() {
    super({ url: ${url}, model: "${model}" });
  }
  check() {
    return this.post(this.config.url, { model: this.config.model, temperature: 0.2, max_tokens: 9000, ${TURNS} });
  }
  chat(model) {
    return this.post(this.config.url, { model, temperature: 0.2, max_tokens: 9000, ${TURNS} });
  }
}
`;
  const base = `export class Base {
  constructor(config) {
    this.config = config;
  }
  async post(url, body) {
    await fetch(url, { method: "POST", body: JSON.stringify(body) });
  }
}
`;

  it("leaves the other provider's class as it is", async () => {
    const grok = heir("Grok", '"https://api.x.ai/v1/chat/completions"', "grok-2");
    const { code, after } = await run(heir("Router", ROUTER, OLD), { "base.js": base, "grok.js": grok });
    expect(code).toContain("anthropic/claude-sonnet-5.5");
    expect(after["grok.js"]).toBe(grok);
  });
});

it("takes OpenAI's path of a gateway for OpenAI", async () => {
  const url = 'proxy ? `${proxy}/openai/chat/completions` : "https://api.openai.com/v1/chat/completions"';
  const main = program(`const body = { model, temperature: 0.2, ${TURNS} };`, url);
  expect((await run(main)).code).toContain("{ model, temperature: 0.2,");
});

it("finds a call that takes its address and its body in one object", async () => {
  const { code, reviews } = await run(`import { requestUrl } from "obsidian";
export async function ask() {
  const body = { model: "${OLD}", temperature: 0.2, max_tokens: 9000, ${TURNS} };
  const response = await requestUrl({ url: ${ROUTER}, method: "POST", body: JSON.stringify(body) });
  return response.json.choices[0].message.content;
}
`);
  expect([code, reviews]).toEqual([expect.stringContaining('"anthropic/claude-sonnet-5.5", max_tokens'), []]);
});
