import { expect } from "vitest";
import { migrate, type Finding, type Options, type Result } from "../../src/hosts/api.js";
import { Sandbox } from "../support/sandbox.js";

export type Files = Record<string, string>;

export const OLD = "claude-sonnet-4-6";
export const NEW = "claude-sonnet-5-5";
export const CLIENT = 'import Anthropic from "@anthropic-ai/sdk";\nexport const client = new Anthropic();';

export interface Run {
  result: Result;
  /** Every file as the run leaves it. */
  after: Files;
  /** The ledger's review items, as `file:line`. */
  reviews: string[];
  /** Those of a second run. */
  laterReviews: string[];
}

/** A module whose `ask` sends one request. `model` is code. */
export function asking(model: string, settings = ""): string {
  return `${CLIENT}
export async function ask(messages, options) {
  return client.messages.create({ model: ${model}, max_tokens: 8000, messages, ${settings} });
}
`;
}

function reviewsIn(findings: readonly Finding[]): string[] {
  const reviews = findings.filter(({ rule, status }) => rule === "leftover-reference" && status === "review");
  return reviews.map(({ file, line }) => `${file}:${line}`).sort();
}

/** Migrates a committed project, and expects a second run to change nothing. */
export async function run(files: Files, options: Options = {}, untracked: Files = {}): Promise<Run> {
  const sandbox = new Sandbox({ "package.json": "{}", ...files }).commit();
  sandbox.write(untracked);
  const result = await migrate({ ...options, cwd: sandbox.root });
  const changed = Object.fromEntries(result.changes.map(({ file, after }) => [file, after]));
  sandbox.write(changed);
  const again = await migrate({ ...options, cwd: sandbox.root });
  expect(again.changes.map(({ file }) => file)).toEqual([]);
  const after = { ...files, ...untracked, ...changed };
  return { result, after, reviews: reviewsIn(result.findings), laterReviews: reviewsIn(again.findings) };
}

export function moved(text: string): string {
  return text.replaceAll(OLD, NEW);
}
