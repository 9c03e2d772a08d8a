/** What a request shares with a call that the analysis cannot follow all the way must not change under that call. */
import { describe, expect, test } from "vitest";
import { expectSameBehaviour } from "./behaviour.js";
import { migrateTexts } from "./project.js";

const SDK = "0.137.0";
const HEAD = `import Anthropic from "@anthropic-ai/sdk";
import { EventEmitter } from "node:events";
import { callbackify, promisify } from "node:util";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hi." }];
const prefilled = () => [...messages, { role: "assistant", content: "{" }];
`;

/** Each declares `far`, which hands its argument to `last` as `o`. */
const ROUTES = {
  "ten wrappers": (last: string) =>
    [
      `const w0 = (o) => ${last};`,
      ...Array.from({ length: 9 }, (_, n) => `const w${n + 1} = (o) => w${n}({ ...o });`),
      "const far = (o) => w9(o);",
    ].join("\n"),
  "an event": (last: string) => `const bus = new EventEmitter();
bus.on("ask", (o, done) => done(${last}));
const far = (o) => new Promise((done) => bus.emit("ask", o, done));`,
  "two wrappers of a package": (last: string) => `const far = promisify(callbackify(async (o) => ${last}));`,
};

const SEND = "client.messages.create(o)";
const ID = 'const MODEL = "claude-opus-4-5";';
const BY_ID = "{ model: MODEL, max_tokens: 2000, messages }";

describe.each(Object.entries(ROUTES))("behind %s", (_, route) => {
  test.each([
    ["an id, with a prefill there", ID, BY_ID, BY_ID, "client.messages.create({ ...o, messages: prefilled() })"],
    ["an id, with a prefill at the caller", ID, BY_ID, "{ model: MODEL, max_tokens: 9, messages: prefilled() }", SEND],
    [
      "a base object",
      "const BASE = { max_tokens: 2000, messages };",
      '{ model: "claude-sonnet-4-6", ...BASE }',
      '{ model: "claude-haiku-4-5", ...BASE }',
      SEND,
    ],
    [
      "a builder",
      "const make = (model) => ({ model, max_tokens: 2000, messages });",
      'make("claude-sonnet-4-6")',
      'make("claude-haiku-4-5")',
      SEND,
    ],
  ])("%s", async (__, shared, near, far, last) => {
    const run = `export const run = async () => [await client.messages.create(${near}), await far(${far})].map((it) => it.stop_reason);`;
    const before = { "main.js": [HEAD, shared, route(last), run].join("\n") };
    await expectSameBehaviour(before, (await migrateTexts(before)).after, "main.js", SDK);
  });
});

test("an id stays for a body that no dialect reads, however far away", async () => {
  const post = "fetch(process.env.URL, { body: JSON.stringify({ model: o.model, messages: prefilled() }) })";
  const calls = `client.messages.create(${BY_ID});\nfar({ model: MODEL });`;
  const { changes, findings } = await migrateTexts({
    "main.js": [HEAD, ID, ROUTES["ten wrappers"](post), calls].join("\n"),
  });
  expect(findings.map(({ holds }) => holds?.reason)).toContainEqual(expect.stringContaining("The same id is sent"));
  expect(changes[0]?.after).toContain(ID);
});

test("a request that shares nothing with a lost call moves", async () => {
  const calls = `client.messages.create(${BY_ID});\nfar({ model: "claude-haiku-4-5", max_tokens: 9, messages });`;
  const { after } = await migrateTexts({ "main.js": [HEAD, ID, ROUTES["ten wrappers"](SEND), calls].join("\n") });
  expect(after["main.js"]).toContain('MODEL = "claude-opus-5-5"');
});

test.each(["process.env.MODEL", '"claude-opus-5-5"'])(
  "a prefill on %s is held, with nothing to edit",
  async (model) => {
    const { after, findings } = await migrateTexts({
      "main.js": `${HEAD}client.messages.create({ model: ${model}, max_tokens: 9000, messages: prefilled() });`,
      ".env.example": "MODEL=claude-opus-4-5\n",
    });
    expect(findings).toContainEqual(expect.objectContaining({ rule: "prefill", status: "review" }));
    expect(after[".env.example"]).toBe("MODEL=claude-opus-4-5\n");
  },
);
