import { expect, test } from "vitest";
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
