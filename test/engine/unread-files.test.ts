/** Code that the tool does not read still runs. */
import { describe, expect, test } from "vitest";
import { migrate, type Result } from "../../src/hosts/api.js";
import { Sandbox, type Files } from "../support/sandbox.js";

const CLIENT = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const call = (model: string): string =>
  `const send = (content) => client.messages.create({ model: ${model}, max_tokens: 9000, temperature: 0.2, messages: [{ role: "user", content }] });\n`;
const ALONE = CLIENT + call('"claude-sonnet-4-6"');
const USER = `import { MODEL } from "./model.js";\n${CLIENT}${call("MODEL")}`;
const SHARED = { "model.js": 'export const MODEL = "claude-sonnet-4-6";\n', "a.js": USER };
const ASK = `${CLIENT}export const ask = (options) => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 9000, ...options });\n`;
const ASKS = 'ask({ temperature: 0.2, messages: [{ role: "user", content: "Hi" }] });\n';
const WRAPPED = { "lib/ask.js": ASK, "a.js": `import { ask } from "./lib/ask.js";\n${ASKS}` };

const run = (files: Files): Promise<Result> => migrate({ cwd: new Sandbox({ "package.json": "{}", ...files }).root });
const changed = ({ changes }: Result): string[] =>
  changes.filter(({ after }) => after.includes("5-5")).map(({ file }) => file);
const causes = ({ findings }: Result): string[] =>
  findings.flatMap(({ file, holds }) => (holds ? `${file}: ${holds.reason}` : []));
const reviews = ({ findings }: Result): string[] =>
  findings.flatMap(({ status, file }) => (status === "review" ? file : []));

const UNREADABLE: [cause: string, file: string, spoil: (code: string) => string | Buffer][] = [
  ["not UTF-8", "b.js", (code) => Buffer.from(`// caf\xe9\n${code}`, "latin1")],
  ["not UTF-8", "b.js", (code) => Buffer.from(`\uFEFF${code}`, "utf16le")],
  ["does not parse", "b.js", (code) => `${code}const = ;`],
  ["larger than 4 MB", "b.js", (code) => `${code}//${"x".repeat(4 * 1024 * 1024)}`],
  ["minified", "b.min.js", (code) => code.replaceAll("from ", "from")],
];

describe.each(UNREADABLE)("a file that is %s", (cause, file, spoil) => {
  test("holds the id that it imports, and no other", async () => {
    const result = await run({ ...SHARED, "c.js": ALONE, [file]: spoil(USER) });
    expect(changed(result)).toEqual(["c.js"]);
    expect(causes(result)).toContainEqual(expect.stringMatching(`^${file}: .*not read: ${cause}`));
  });

  test("needs review if it uses Claude, and not otherwise", async () => {
    expect(reviews(await run({ [file]: spoil(ALONE) }))).toEqual([file]);
    expect(reviews(await run({ "c.js": ALONE, [file]: spoil("// Written with Claude.\n") }))).toEqual([]);
    expect(reviews(await run({ [file]: spoil(`// tool-migrate-ignore: unused\n${ALONE}`) }))).toEqual([]);
  });
});

test("a page that does not parse needs no review for its prose", async () => {
  expect(
    reviews(await run({ "a.html": "<p>We use claude-haiku-4-5.</p><script>var a = {{ a|json }};</script>" })),
  ).toEqual([]);
});

test("a skipped file that takes another name from the module holds nothing", async () => {
  const result = await run({ ...SHARED, "b.js": 'import { other } from "./model.js"; const = ;' });
  expect(changed(result)).toEqual(["model.js"]);
});

test.each([
  ["an alias of the bundler's", "b.js", `import { ask } from "ai-client";\n${ASKS}`, "`ai-client` leads to no file"],
  ["an alias in a require", "b.js", `const { ask } = require("ai-client");\n${ASKS}`, "leads to no file"],
  ["a name with no import", "b.js", ASKS, "`ask` is used here with no import"],
  ["a computed import", "b.js", `const { ask } = await import(\`./lib/\${name}.js\`);\n${ASKS}`, "at run time"],
  ["a computed require", "b.js", `const { ask } = require("./lib/" + name);\n${ASKS}`, "at run time"],
  ["MDX", "b.mdx", `import { ask } from "./lib/ask.js";\n\n{${ASKS}}`, "a template"],
  [
    "markup",
    "b.svelte",
    `<script>import { ask } from "./lib/ask.js";</script>\n<p on:click={() => ${ASKS}} />`,
    "markup uses `ask`",
  ],
])("a caller behind %s holds the wrapper", async (_, file, text, cause) => {
  const result = await run({ ...WRAPPED, [file]: text });
  expect(changed(result)).toEqual([]);
  expect(causes(result)).toContainEqual(expect.stringMatching(`^${file}: .*${cause}`));
});

test.each([
  ["a folder named like tests", "app/api/test/route.js", `import { ask } from "../../../lib/ask.js";\n${ASKS}`],
  ["a script with no extension", "bin/ask", `#!/usr/bin/env node\nimport { ask } from "../lib/ask.js";\n${ASKS}`],
  ["a page", "index.html", `<script type="module">\nimport { ask } from "/lib/ask.js";\n${ASKS}</script>`],
])("a caller in %s is migrated with the wrapper", async (_, file, text) => {
  const { changes } = await run({ ...WRAPPED, [file]: text });
  expect(changes.find((change) => change.file === file)?.after).toBe(text.replace("temperature: 0.2, ", ""));
});

test("Nuxt's auto-imports are followed both ways", async () => {
  const { changes } = await run({
    "package.json": '{ "dependencies": { "nuxt": "4" } }',
    "server/utils/model.js": SHARED["model.js"],
    "server/utils/ask.js": ASK.replace('"claude-sonnet-4-6"', "MODEL"),
    "server/api/chat.js": ASKS,
  });
  const after = Object.fromEntries(changes.map((change) => [change.file, change.after]));
  expect(after["server/api/chat.js"]).toBe(ASKS.replace("temperature: 0.2, ", ""));
  expect(after["server/utils/model.js"]).toContain("claude-sonnet-5-5");
});

test("classic scripts share their globals within a page", async () => {
  const page = (model: string): Files => ({
    "config.js": `const MODEL = "${model}";\nconst TEMPERATURE = 0.2;\n`,
    "index.html": `<script src="config.js"></script>\n<script>\nfetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify({ model: MODEL, max_tokens: 9000, temperature: TEMPERATURE, messages: [] }) });\n</script>`,
  });
  const within = (folder: string, files: Files): Files =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const { changes } = await run({
    ...within("a", page("claude-sonnet-4-6")),
    ...within("b", page("claude-haiku-4-5")),
  });
  expect(changes.map(({ file }) => file)).toEqual(["a/config.js", "a/index.html"]);
});

test.each([
  ["a.cjs", `${ALONE.replace(/import (\w+) from (".*")/, "const $1 = require($2)")}log("\\033[0m", 0755);\nreturn;`],
  ["a.js", `${ALONE}const view = <p>Hi</p>;`],
  ["a.vue", `<script setup lang="tsx">\n${ALONE}const view = <p>Hi</p>;\n</script>`],
  ["a.vue", `<!-- uses <script setup> -->\n<template><p /></template>\n<script setup>\n${ALONE}</script\n>`],
  [
    "a.svelte",
    `<svelte:head>{@html \`<script>\${a b}</script>\`}</svelte:head>{#if a <b}{/if}<script>\n${ALONE}</script>`,
  ],
  ["a.astro", `<!-- Hi -->\n---\nconst prompt = \`\n---\n\`;\n${ALONE}---\n<p>Hi</p>`],
  [
    "a.html",
    `<script type="importmap">{ "a": 1 }</script><script>a // b</script><SCRIPT type="module">\n${ALONE}</SCRIPT>`,
  ],
])("%s is read (%#)", async (file, text) => {
  expect(changed(await run({ [file]: text }))).toEqual([file]);
});

const COMPONENT = `const TEMP = 0.2;\nconst MODEL = "claude-sonnet-4-6";\n${CLIENT}${call("MODEL").replace("0.2", "TEMP")}`;

test.each([
  ["a.svelte", `<script>\n${COMPONENT}</script>\n<p>{MODEL} at {TEMP}</p>`],
  ["a.vue", `<template><p :title="TEMP">{{ MODEL }}</p></template>\n<script setup>\n${COMPONENT}</script>`],
  ["a.astro", `---\n${COMPONENT}---\n<p>The MODEL is {MODEL} at {TEMP}</p>`],
])("%s keeps a constant that its markup uses, and may show the id", async (file, text) => {
  const [change] = (await run({ [file]: text })).changes;
  expect(change?.after).toMatch(/const TEMP = 0.2;\nconst MODEL = "claude-sonnet-5-5"/);
});

test("an id that markup looks up is held", async () => {
  const result = await run({ "a.svelte": `<script>\n${COMPONENT}</script>\n<p>{prices[MODEL].input}</p>` });
  expect(causes(result)).toContainEqual(expect.stringContaining("markup uses `MODEL`"));
});

test("a bundle does not import a source by an alias", async () => {
  const bundle = `// node_modules/left-pad/index.js\nimport { MODEL } from "optional/model";\n${"export const one = 1;\n".repeat(6000)}`;
  expect(changed(await run({ ...SHARED, "dist/main.js": bundle }))).toEqual(["model.js"]);
});

test("an import in another case leads to its file, as it does on macOS", async () => {
  const files = { "lib/Ask.js": ASK, "a.js": `import { ask } from "./lib/ask.js";\n${ASKS}` };
  const { changes } = await run(files);
  expect(changes.map(({ file }) => file).sort()).toEqual(["a.js", "lib/Ask.js"]);
  expect(changes.map(({ after }) => after).join()).not.toContain("temperature");
});
