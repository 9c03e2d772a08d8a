/** Reads and records the pairs in `__testfixtures__/`, whose README gives the layout. */
import fs from "node:fs";
import path from "node:path";
import type { Location, Options, Result } from "../../src/hosts/api.js";
import { CHECKOUT } from "../support/sandbox.js";
import type { Texts } from "./project.js";

export const FIXTURES = path.join(CHECKOUT, "__testfixtures__");
const HEADER = /^\/\/ fixture: (.*)\n/;

export interface Fixture {
  /** Such as `thinking/budget`. */
  name: string;
  options: Options;
  sdk?: string;
  /** By their paths in the project: the fixture's own paths without `.input`. */
  input: Texts;
  /** The rest of the project. */
  around: Texts;
}

function filesUnder(directory: string): string[] {
  const entries = fs.readdirSync(directory, { recursive: true, encoding: "utf8" });
  const files = entries.filter((entry) => fs.statSync(path.join(directory, entry)).isFile());
  return files.map((file) => file.replaceAll(path.sep, "/")).sort();
}

const read = (file: string): string => fs.readFileSync(path.join(FIXTURES, file), "utf8");
const ALL_FILES = filesUnder(FIXTURES);

function readFixture(name: string): Fixture {
  const files = ALL_FILES.filter((file) => file.startsWith(`${name}.input`));
  const header = files.map((file) => HEADER.exec(read(file))?.[1]).find(Boolean);
  const { sdk, ...options } = JSON.parse(header ?? "{}") as Options & { sdk?: string };
  const input = Object.fromEntries(files.map((file) => [file.replace(".input", ""), read(file).replace(HEADER, "")]));
  const manifest = JSON.stringify({ dependencies: { "@anthropic-ai/sdk": sdk ?? "latest" } });
  return { name, options, sdk, input, around: { "kit.ts": read("kit.ts"), "package.json": manifest } };
}

export function findFixtures(): Fixture[] {
  return [...new Set(ALL_FILES.flatMap((file) => /^.*?(?=\.input[./])/.exec(file) ?? []))].map(readFixture);
}

/** Without messages or line numbers, so that rewording one changes no fixture. */
function describeFindings({ requests, findings }: Result, texts: Texts): string {
  const place = ({ file, line }: Location): string => {
    // A lone brace would not tell one object from another.
    const source = texts[file]?.split("\n").find((text, index) => index >= line - 1 && /\w/.test(text));
    return `${path.basename(file)} | ${source?.trim()}\n`;
  };
  return [
    ...requests.filter(({ state }) => state === "held").map((request) => `held request | ${place(request)}`),
    ...findings.filter(({ status }) => status !== "fixed").map((it) => `${it.status} ${it.rule} | ${place(it)}`),
  ].join("");
}

/** What a run should leave in `__testfixtures__/`, by path there. */
export function recordOf({ name, input, around }: Fixture, result: Result & { after: Texts }): Texts {
  const findings = describeFindings(result, { ...around, ...input });
  const outputs = Object.keys(input).map((file) => [file.replace(name, `${name}.output`), result.after[file]]);
  return Object.fromEntries(findings ? [...outputs, [`${name}.findings.txt`, findings]] : outputs) as Texts;
}

export function readRecord({ name }: Fixture): Texts {
  const files = ALL_FILES.filter((file) => file.startsWith(`${name}.output`) || file === `${name}.findings.txt`);
  return Object.fromEntries(files.map((file) => [file, read(file)]));
}

export function writeRecord(fixture: Fixture, record: Texts): void {
  for (const file of Object.keys(readRecord(fixture))) fs.rmSync(path.join(FIXTURES, file));
  for (const [file, text] of Object.entries(record)) {
    fs.mkdirSync(path.dirname(path.join(FIXTURES, file)), { recursive: true });
    fs.writeFileSync(path.join(FIXTURES, file), text);
  }
}
