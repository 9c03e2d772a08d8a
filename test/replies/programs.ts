/** Small programs around one request, and what a migration makes of their readers. */
import { migrateTexts, type Texts } from "../engine/project.js";

const HEAD = `import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const tool = { name: "save", input_schema: { type: "object", properties: { a: { type: "string" } }, required: ["a"] } };
const asked = [{ role: "user", content: "Hello." }];
`;
const URL = '"https://api.anthropic.com/v1/messages"';

/** Requests that start to think, and that stop being forced. */
export const CHAT = 'model: "claude-opus-4-8", max_tokens: 900';
export const FORCED =
  'model: "claude-sonnet-4-6", max_tokens: 900, tools: [tool], tool_choice: { type: "tool", name: "save" }';

export const create = (body: string): string => `client.messages.create({ ${body}, messages: asked })`;
export const post = (body: string): string =>
  `fetch(${URL}, { method: "POST", body: JSON.stringify({ ${body}, messages: asked }) })`;

/** `code` is the body of an exported async function. */
export function program(code: string): string {
  return `${HEAD}export async function run(io) {\n${code}\n}\n`;
}

export interface Verdict {
  /** The reasons for which the request is held, if it is. */
  held: string;
  /** Whether a reader was rewritten. */
  mended: boolean;
  code: string;
  reviews: string[];
}

export async function verdictOn(code: string, others: Texts = {}): Promise<Verdict> {
  const { findings, requests, after } = await migrateTexts({ "main.js": program(code), ...others }, {});
  if (requests.length === 0) throw new Error("No request was found");
  return {
    held: findings.flatMap(({ holds }) => holds?.reason ?? []).join(" "),
    mended: findings.some(({ rule, status }) => rule === "content-index" && status === "fixed"),
    code: Object.values(after).join("\n"),
    reviews: findings.filter(({ status }) => status === "review").map(({ rule }) => rule),
  };
}
