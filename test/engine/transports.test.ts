/** The less usual ways to send a request. */
import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";
import https from "node:https";
import superagent from "superagent";
import { firstValueFrom } from "rxjs";
const client = new Anthropic();
const url = "https://api.anthropic.com/v1/messages";
const body = { model: "claude-opus-4-6", max_tokens: 900, temperature: 0, messages: [{ role: "user", content: "Hi." }] };
`;
const TEXT = "JSON.stringify(body)";
const SHOW = "const show = (reply) => console.log(reply.content[0].text);\n";
const LISTENER = `(response) => {
  let raw = "";
  response.on("data", (chunk) => (raw += chunk));
  response.on("end", () => show(JSON.parse(raw)));
}`;

test.each([
  [
    "a Request",
    `const request = new Request(url, { method: "POST", body: ${TEXT} }); show(await (await fetch(request)).json());`,
  ],
  ["a choice of methods", 'show(await client.messages[process.env.WAY ? "parse" : "create"](body));'],
  ["a choice of owners", "show(await (process.env.BETA ? client.beta.messages : client.messages).create(body));"],
  ["a renamed owner", "const { messages: api } = client; show(await api.create(body));"],
  ["`call`", "show(await client.messages.create.call(client.messages, body));"],
  [
    "a step",
    'export const go = async ({ step }) => show(await step.ai.wrap("ask", client.messages.create.bind(client.messages), body));',
  ],
  [
    "https with a path",
    `const request = https.request({ host: "api.anthropic.com", path: "/v1/messages" }, ${LISTENER}); request.write(${TEXT}); request.end();`,
  ],
  ["https with a URL", `https.request(url, { method: "POST" }, ${LISTENER}).on("error", console.error).end(${TEXT});`],
  ["superagent", 'show((await superagent.post(url).set("accept", "*/*").send(body)).body);'],
  [
    "XMLHttpRequest",
    `const xhr = new XMLHttpRequest(); xhr.open("POST", url); xhr.onload = () => show(JSON.parse(xhr.responseText)); xhr.send(${TEXT});`,
  ],
  ["an observable", "export const go = async (http) => show((await firstValueFrom(http.post(url, body))).data);"],
  ["Apps Script", `show(JSON.parse(UrlFetchApp.fetch(url, { payload: ${TEXT} }).getContentText()));`],
  ["Nuxt", 'show(await $fetch(url, { method: "POST", body }));'],
])("migrates with its reader: %s", async (_, code) => {
  const { after } = await migrateTexts({ "main.js": HEAD + SHOW + code });
  expect(after["main.js"]).toContain('"claude-opus-5-5"');
  expect(after["main.js"]).not.toMatch(/temperature|content\[0\]/);
  expect((await migrateTexts(after)).changes).toEqual([]);
});

test("a forced call is held where its reply arrives in pieces", async () => {
  const forced = 'tool_choice: { type: "any" }, tools: [{ name: "save", input_schema: { type: "object" } }]';
  const code = `${HEAD.replace("temperature: 0", forced)}${SHOW}https.request(url, {}, ${LISTENER}).end(${TEXT});`;
  const { after, findings } = await migrateTexts({ "main.js": code });
  expect(after["main.js"]).toContain(forced);
  expect(findings.some(({ holds }) => holds)).toBe(true);
});

test.each([
  [
    "Inngest",
    'export const go = ({ step }) => step.ai.infer("ask", { model: step.ai.models.anthropic({ model: "claude-opus-4-6" }), body: {} });',
  ],
  [
    "universal endpoint",
    `${HEAD}fetch(process.env.GATEWAY, { body: JSON.stringify([{ provider: "anthropic", endpoint: "v1/messages", query: body }]) });`,
  ],
])("is held by name: %s", async (name, code) => {
  const { findings } = await migrateTexts({ "main.js": code });
  expect(findings.filter(({ holds }) => holds).map(({ message }) => message)).toEqual([expect.stringContaining(name)]);
});

const posting = (address: string, path: string): string => `const at = (path) => ${address};
const headers = { "anthropic-version": "2023-06-01" };
const body = { model: "claude-sonnet-4-6", max_tokens: 900, temperature: 0, messages: [{ role: "user", content: "Hi." }] };
await fetch(at("${path}"), { method: "POST", headers, body: ${TEXT} });`;

test.each([
  ["`https://api.anthropic.com/v1/${path}`", "messages", true],
  ['new URL(path, "https://api.anthropic.com/v1/").href', "messages", true],
  ["`https://api.anthropic.com/v1/${path}`", "complete", false],
])("a post to %s with %s is known by its header: %s", async (address, path, isRequest) => {
  const { requests } = await migrateTexts({ "main.js": posting(address, path) });
  expect(requests.map(({ state }) => state)).toEqual(isRequest ? ["migrated"] : []);
});
