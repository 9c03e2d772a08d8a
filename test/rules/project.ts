import { expect } from "vitest";
import { migrate, type Finding, type Options, type RuleName } from "../../src/hosts/api.js";
import { Sandbox } from "../support/sandbox.js";

export type Files = Record<string, string>;

const MARK = /(?:\/\/|#)! (review|hint)$/;

export const CLIENT = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();';

/** A function that sends a request with these settings. */
export function send(settings: string, model = "claude-sonnet-5-5"): string {
  return `(messages) => client.messages.create({ model: "${model}", max_tokens: 4096, messages, ${settings} })`;
}

export async function findingsOf(rule: RuleName, files: Files, options: Options = {}): Promise<Finding[]> {
  const { findings } = await migrate({ ...options, cwd: new Sandbox(files).root });
  return findings.filter((finding) => finding.rule === rule);
}

/** Expects the rule to report exactly the lines that end in `//! review` or `//! hint`, and returns its messages. */
export async function expectMarked(rule: RuleName, files: Files, options?: Options): Promise<string[]> {
  const marked = Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => {
      const status = MARK.exec(line)?.[1];
      return status ? `${file}:${index + 1} ${status}` : [];
    }),
  );
  const findings = await findingsOf(rule, files, options);
  expect(findings.map(({ file, line, status }) => `${file}:${line} ${status}`).sort()).toEqual(marked.sort());
  return findings.map(({ message }) => message);
}
