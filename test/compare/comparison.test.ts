import { expect, test } from "vitest";
import { compareLogs, type Comparison } from "../../src/rollout/compare/comparison.js";
import { renderHtml } from "../../src/rollout/compare/html.js";
import { renderMarkdown } from "../../src/rollout/compare/markdown.js";
import { LogTally, MAX_GROUPS } from "../../src/rollout/compare/tally.js";
import { renderTerminal } from "../../src/rollout/compare/terminal.js";
import { headline } from "../../src/rollout/compare/wording.js";
import type { Outcome } from "../../src/rollout/observe/index.js";
import { COMMENT_LIMIT } from "../../src/reports/markdown.js";
import { lines, SKIPPED } from "./lines.js";

function compare(...logs: Outcome[][]): Comparison {
  return compareLogs(
    logs.map((outcomes) => {
      const tally = new LogTally("log.jsonl");
      for (const outcome of outcomes) tally.add(outcome);
      return tally;
    }),
  );
}

function rises({ sets }: Comparison): string[] {
  return sets.flatMap((set) => set.rates.filter((rate) => rate.verdict === "rise").map((rate) => rate.id));
}

const manySets = (count: number): Outcome[] =>
  Array.from({ length: count }, (_, index) => lines(1, { tools: [`tool_${index}`] })).flat();

test.each<[string[], Partial<Outcome>, string]>([
  [["skipped"], SKIPPED, "The model chose prose"],
  [["no-tools"], { ...SKIPPED, outcome: "no_tools", tools: [] }, "Tools not sent"],
  [["refused", "refused:bio"], { outcome: "refused", refusal_category: "bio" }, "The model refused"],
  [["cut-off"], { outcome: "cut_off" }, "max_tokens"],
  [["fallback"], { fallback: true }, "Another model"],
  [["rejected"], { outcome: "http_error", status: 400, tokens: null }, "tool-migrate verify"],
  [["throttled"], { outcome: "http_error", status: 429 }, "rate limit"],
  [["failed"], { outcome: "http_error", status: 529 }, "overloaded"],
  [["failed"], { outcome: "http_error", status: 200, error: "overloaded_error" }, "overloaded"],
  [["failed"], { outcome: "connection_error", status: null }, "connection broke"],
  [["aborted"], { outcome: "aborted", status: null }, "raise the timeout"],
])("a rise in %s names its cause", (ids, change, cause) => {
  const comparison = compare(lines(200), [...lines(170), ...lines(30, change)]);
  expect(rises(comparison)).toEqual(ids);
  expect(comparison.sets[0]?.causes).toEqual([expect.stringContaining(cause)]);
});

test.each<[string, Partial<Outcome>]>([
  ["structured replies beside tools", { ...SKIPPED, structured: true }],
  ["prose under tool_choice none", { ...SKIPPED, tool_choice: "none" }],
  ["paused turns", { ...SKIPPED, stop_reason: "pause_turn" }],
])("%s are no rise", (_, change) => {
  expect(headline(compare(lines(200), [...lines(170), ...lines(30, change)]))).toBe("No rise beyond chance.");
});

test("a loop's closing prose is no skipped call, and calls that get no result are the loop's fault", () => {
  const loop = (closed: number): Outcome[] => [...lines(200), ...lines(closed, { ...SKIPPED, results: 1 })];
  const comparison = compare(loop(200), loop(150));
  expect(comparison.sets[0]?.rates[0]).toMatchObject({ id: "skipped", logs: [{ count: 0 }, { count: 0 }] });
  expect(rises(comparison)).toEqual(["no-result"]);
  expect(comparison.sets[0]?.causes).toEqual([expect.stringContaining("The call came and the loop is at fault")]);
});

test("a fall is no rise", () => {
  expect(rises(compare([...lines(100), ...lines(100, SKIPPED)], lines(200)))).toEqual([]);
});

test("says when there is too little data, unless the rise is plain regardless", () => {
  expect(headline(compare(lines(20), [...lines(18), ...lines(2, SKIPPED)]))).toMatch(/^Too little data/);
  expect(headline(compare(lines(20)))).toMatch(/Too little data to judge 1 of 1/);
  expect(rises(compare(lines(8), lines(8, SKIPPED)))).toEqual(["skipped"]);
});

test("tokens include the cache, and their growth is shown but is no rise", () => {
  const comparison = compare(
    lines(99),
    lines(99, { tokens: { input: 10, cache_read: 100, cache_write: 20, output: 20 } }),
  );
  expect(comparison.sets[0]?.tokens.map(({ ratio }) => ratio?.value)).toEqual([1.3, 1]);
  expect(rises(comparison)).toEqual([]);
});

test("shows the cost of a request at each model's own prices, and none where a price is unknown", () => {
  const tokens = { input: 1000, output: 100, cache_read: 10_000, cache_write: 0 };
  const on = (model: string): Outcome[] => lines(99, { model, answered_by: model, tokens });
  const comparison = compare(on("claude-sonnet-4-6"), on("claude-sonnet-5-5"));
  expect(renderTerminal(comparison, { color: false })).toMatch(
    /Cost per request +\$0.00750 .*\$0.00400 .*-46.7%.* lower/,
  );
  expect(compare([...on("claude-sonnet-5-5"), ...on("my-deployment")]).sets[0]?.cost.logs).toEqual([null]);
});

test("the order of tools makes no second set", () => {
  expect(compare(lines(1, { tools: ["a", "b"] }), lines(1, { tools: ["b", "a"] })).sets).toHaveLength(1);
});

test("a set that vanished is pointed out", () => {
  const { sets } = compare(lines(200), lines(100, { tools: ["other"] }));
  expect(sets[0]).toMatchObject({ verdict: "too little data", causes: [expect.stringContaining("not being sent")] });
});

test("refuses more groups than the limit", () => {
  expect(() => compare(manySets(MAX_GROUPS))).toThrow("over the limit of 10,000");
});

test("names from the log stay text in every format", () => {
  const name = "<img src=x>|[a](b) \x1b[2J\n::error::x";
  const comparison = compare(lines(9, { tools: [name], model: name, outcome: "refused", refusal_category: name }));
  expect(renderHtml(comparison)).not.toContain("<img");
  expect(renderMarkdown(comparison)).not.toMatch(/(?<!\\)<img|(?<!\\)\[a\]|^::/m);
  const terminal = renderTerminal(comparison, { color: false });
  expect(terminal).not.toContain("\x1b");
  expect(terminal).not.toMatch(/^\s*::/m);
});

test("Markdown fits a GitHub comment and says what it left out", () => {
  const markdown = renderMarkdown(compare(manySets(300)));
  expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(COMMENT_LIMIT);
  expect(markdown).toMatch(/Left out: \d+ more tool sets/);
});

test("a narrow terminal gets each interval under its value", () => {
  const text = renderTerminal(compare(lines(200), lines(200, SKIPPED)), { color: false, columns: 90 });
  expect(text).toMatch(/Skipped calls +0\/200 = 0.0% +200\/200 = 100.0% .* rise\n +\(0.0 to 2.3\) +\(97.7 to 100.0\)/);
  expect(Math.max(...text.split("\n").map((line) => line.length))).toBeLessThanOrEqual(90);
});
