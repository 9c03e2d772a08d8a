import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Comparison } from "../../src/rollout/compare/comparison.js";
import { MAX_LINE_LENGTH } from "../../src/rollout/compare/read.js";
import { Sandbox } from "../support/sandbox.js";
import { lines, SKIPPED } from "./lines.js";

const jsonl = (outcomes: object[]): string => outcomes.map((outcome) => `${JSON.stringify(outcome)}\n`).join("");
const healthy = jsonl(lines(200));

function compare(logs: Record<string, string>, ...flags: string[]) {
  const sandbox = new Sandbox(logs);
  const { status: code, stdout, stderr } = sandbox.cli(["compare", ...Object.keys(logs), ...flags]);
  return { code, stdout, stderr, read: (name: string) => sandbox.read(name) };
}

test("exits 1 on a rise, and writes each report", () => {
  const after = jsonl([...lines(180), ...lines(20, SKIPPED)]);
  const reports = ["r.json", "r.md", "out/r.html"].flatMap((file) => ["--report", file]);
  const run = compare({ before: healthy, after }, ...reports);
  expect(run.code).toBe(1);
  expect(run.stdout).toMatch(/Skipped calls +0\/200 = 0.0% \(0.0 to 2.3\) +20\/200 = 10.0% \(6.4 to 15.2\) .* rise\n/);
  expect(JSON.parse(run.read("r.json"))).toMatchObject({ version: 1, sets: [{ tools: ["lookup"], verdict: "rise" }] });
  expect(run.read("r.md")).toContain("| **Skipped calls** |");
  expect(run.read("out/r.html")).toContain('<g class="mark rise">');
});

test("one log never fails, however bad", () => {
  const { code, stdout } = compare({ log: jsonl(lines(200, SKIPPED)) });
  expect([code, stdout]).toEqual([0, expect.stringContaining("The model chose prose")]);
});

test("reads a line as version 1 was first written, and ignores fields that it does not know", () => {
  const line =
    '{"v":1,"time":"2027-01-04T09:00:00.000Z","outcome":"refused","status":200,"model":"m","stream":false,"thread":false,"tools":["t"],"tool_choice":null,"results":0,"unanswered":0,"answered_by":"m","called":[],"blocks":[],"stop_reason":"refusal","refusal_category":"bio","fallback":false,"error":null,"tokens":null,"region":"eu"}';
  expect(compare({ log: line }).stdout).toMatch(/Refusals: bio +1\/1 /);
});

test("CRLF, a byte order mark, blank lines and no final newline read the same", () => {
  const windows = `\uFEFF${healthy.replaceAll("\n", "\r\n\r\n").trimEnd()}`;
  expect(compare({ log: windows }).stdout).toBe(compare({ log: healthy }).stdout);
});

test("skips torn and malformed lines with a count", () => {
  const malformed = jsonl([{ ...lines(1)[0], tools: "lookup" }, { ...lines(1)[0], tokens: { input: "9" } }, []]);
  const { code, stdout } = compare({ log: malformed + healthy + healthy.slice(0, 50) });
  expect([code, stdout]).toEqual([0, expect.stringContaining("200 requests; skipped 4 torn or unreadable lines")]);
});

test.each<[string, Record<string, string>, string[]]>([
  ["cannot read missing", {}, ["missing"]],
  ["cannot read .", {}, ["."]],
  ["after holds no outcomes", { before: healthy, after: "" }, []],
  ["version 2 of the outcome format", { log: jsonl([{ v: 2, outcome: "called" }]) }, []],
  ["over the limit of 1,000,000 characters", { log: "x".repeat(MAX_LINE_LENGTH + 1) }, []],
  [".json, .md and .html", { log: healthy }, ["--report", "r.sarif"]],
  ["would overwrite the log", { "log.json": healthy }, ["--report", "./log.json"]],
])("one line and exit 2: %s", (message, logs, flags) => {
  const { code, stdout, stderr } = compare(logs, ...flags);
  expect([code, stdout, stderr.split("\n")]).toEqual([2, "", [expect.stringContaining(message), ""]]);
});

test("structured replies are successes, measured against the tool that they replace", () => {
  const structured = {
    ...SKIPPED,
    outcome: "no_tools" as const,
    tools: [],
    tool_choice: null,
    structured: true as const,
  };
  const good = compare({ before: healthy, after: jsonl(lines(200, structured)) });
  expect(good.code).toBe(0);
  expect(good.stdout).toMatch(/Structured output, in place of lookup\n[^]*\nNo rise beyond chance\.\n$/);
  const cutOff = lines(40, { ...structured, outcome: "cut_off" });
  const bad = compare({ before: healthy, after: jsonl([...lines(160, structured), ...cutOff]) });
  expect([bad.code, bad.stdout]).toEqual([1, expect.stringMatching(/Cut off .* rise\n/)]);
});

test("a log that version 0.1.0 wrote opens whole", () => {
  const log = readFileSync(join(import.meta.dirname, "written-by-0.1.0.jsonl"), "utf8");
  const run = compare({ log }, "--report", "r.json");
  const { logs, sets } = JSON.parse(run.read("r.json")) as Comparison;
  expect(logs).toEqual([{ file: "log", requests: log.trimEnd().split("\n").length, skippedLines: 0 }]);
  const counts = Object.fromEntries(sets[0]!.rates.map((rate) => [rate.id, rate.logs[0]?.count]));
  const each = { skipped: 2, refused: 2, "cut-off": 2, fallback: 2, rejected: 1, throttled: 1, failed: 2, aborted: 1 };
  expect(counts).toMatchObject(each);
  expect(sets[0]?.cost.logs[0]?.mean).toBeGreaterThan(0);
});
