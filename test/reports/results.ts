/** Results built by hand, so that these tests fail only when a report is wrong. */

import type { ReportContext } from "../../src/reports/context.js";
import type { FileChange, Finding, RequestRecord, Result, Splice } from "../../src/model/result.js";
import { RULE_DOCS } from "../../src/rules/index.js";

export function context(overrides: Partial<ReportContext> = {}): ReportContext {
  const run = { mode: "dry-run", version: "1.2.3", root: "/repo", cwd: "/repo", options: {} } as const;
  return { ...run, reportFiles: [], rules: RULE_DOCS, read: () => undefined, ...overrides };
}

export function result(parts: Partial<Result> = {}): Result {
  const published = { nextSteps: [], figures: [], prices: [] };
  return {
    findings: [],
    requests: [],
    changes: [],
    effects: [],
    ...published,
    skipped: [],
    filesScanned: 12,
    ...parts,
  };
}

export function change(file: string, before: string, splices: Splice[]): FileChange {
  const pieces = splices.map(({ start, text }, index) => before.slice(splices[index - 1]?.end ?? 0, start) + text);
  const after = pieces.join("") + before.slice(splices.at(-1)?.end ?? 0);
  return { file, path: `/repo/${file}`, before, after, splices, group: 0, movesId: false };
}

export function replacing(text: string, old: string, replacement: string): Splice {
  const start = text.indexOf(old);
  return { start, end: start + old.length, text: replacement };
}

export function inserting(text: string, before: string, addition: string): Splice {
  const start = text.indexOf(before);
  return { start, end: start, text: addition };
}

export function finding(parts: Partial<Finding> = {}): Finding {
  return { rule: "model", status: "review", file: "src/a.ts", line: 1, column: 1, message: "Look at this.", ...parts };
}

/** The place of `needle` in `text`, with its excerpt. */
export function at(file: string, text: string, needle: string): Partial<Finding> {
  const above = text.slice(0, text.indexOf(needle)).split("\n");
  const firstLine = Math.max(1, above.length - 2);
  const lines = text.split("\n").slice(firstLine - 1, above.length + 2);
  return { file, line: above.length, column: (above.at(-1)?.length ?? 0) + 1, excerpt: { firstLine, lines } };
}

export function request(parts: Partial<RequestRecord> = {}): RequestRecord {
  const place = { file: "src/a.ts", line: 1, column: 1, transport: "messages.create", platform: "anthropic" } as const;
  const models = { from: "claude-sonnet-4-6", to: "claude-sonnet-5-5", retired: false };
  return { ...place, ...models, state: "migrated", forced: true, causes: [], ...parts };
}

const SORT = `import { client } from "./client";

export async function sort(ticket: string) {
  const response = await client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools: [classify],
    tool_choice: { type: "tool", name: "classify" },
    messages: [{ role: "user", content: ticket }],
  });
  const call = response.content.find((block) => block.type === "tool_use");
  log(call);
  count(call);
  audit(call);
  store(call);
  notify(call);
  if (JSON.stringify(call.input).includes("urgent")) page();
  return call;
}
`;
const PRICES = `export const PRICES = {\n  "claude-sonnet-4-5": 3,\n};\n`;
const FIGURE = {
  file: "src/cost.ts",
  line: 3,
  column: 5,
  model: "claude-sonnet-5-5",
  asOf: "2027-01-04",
  source: "the price list",
};
const PRICE = {
  from: "claude-sonnet-4-6",
  to: "claude-sonnet-5-5",
  before: { input: 3, output: 15 },
  after: { input: 2, output: 10 },
  asOf: "2027-01-04",
};

/** One migrated request, and two on a retired model that one price table holds. */
export function sample(): Result {
  const inSort = (needle: string): Partial<Finding> => at("src/sort.ts", SORT, needle);
  const held = { from: "claude-sonnet-4-5", to: "claude-sonnet-4-5", retired: true, causes: [0] };
  const holds = { requests: 2, reason: "the price table lacks the new id", remedy: "add it to `PRICES`" };
  const follower = { rule: "forced-tool-choice", cause: 0, message: "Still forced." } as const;
  return result({
    findings: [
      finding({ ...at("src/prices.ts", PRICES, '"claude'), message: "The new id would have no price.", holds }),
      finding({ ...follower, file: "src/bill.ts", line: 7 }),
      finding({ ...follower, file: "src/quote.ts", line: 9 }),
      finding({ ...inSort('"claude'), status: "fixed", message: "Moved the model." }),
      finding({ ...inSort("[classify]"), rule: "tool-description", status: "hint", message: "Describe `classify`." }),
      finding({ ...inSort('{ type: "tool"'), rule: "forced-tool-choice", status: "fixed", message: "Now `auto`." }),
      finding({ ...inSort("JSON.stringify"), rule: "stringified-input", message: "Read the field instead." }),
    ],
    requests: [
      request({ file: "src/sort.ts", line: 4, suitsStructuredOutput: true }),
      request({ ...held, state: "held", file: "src/bill.ts", line: 4 }),
      request({ ...held, state: "held", file: "src/quote.ts", line: 6 }),
    ],
    changes: [
      change("src/sort.ts", SORT, [
        replacing(SORT, "4-6", "5-5"),
        inserting(SORT, "    tools:", '    system: "Call the classify tool.",\n'),
        replacing(SORT, '"tool", name: "classify"', '"auto"'),
        inserting(SORT, "  if (JSON", "  // TODO(tool-migrate): read the field\n"),
      ]),
    ],
    effects: [{ message: "Text takes about 30% more tokens.", requests: 1 }],
    nextSteps: [
      { message: "Set `MODEL` where you deploy." },
      { message: "The provider is raised to 3.1.0.", command: "npm install", directory: "web" },
    ],
    figures: [
      { ...FIGURE, name: "input", value: "2" },
      { ...FIGURE, name: "output", value: "10" },
    ],
    prices: [PRICE],
    skipped: [{ file: "src/broken.ts", reason: "it does not parse" }],
  });
}

/** `files` files of 50 findings each: edits, root causes, review items and hints. */
export function large(files: number): Result {
  const all = result();
  for (let index = 0; index < files; index++) {
    const file = `src/part-${index}.ts`;
    const text = Array.from({ length: 50 }, (_, call) => `send("old-${call}");\n${"step();\n".repeat(8)}`).join("");
    const splices: Splice[] = [];
    for (let call = 0; call < 50; call++) {
      const here = { ...at(file, text, `old-${call}"`), message: `Finding ${call} in part ${index}.` };
      if (call === 0) {
        const from = `claude-opus-4-6-${index}`;
        all.requests.push(request({ file, state: "held", from, to: from, causes: [all.findings.length] }));
        all.findings.push(finding({ ...here, holds: { requests: 1, reason: `reason ${index}`, remedy: "fix it" } }));
      } else if (call < 10) all.findings.push(finding({ ...here, rule: "content-index" }));
      else if (call < 20) all.findings.push(finding({ ...here, rule: "strict-tool", status: "hint" }));
      else {
        all.findings.push(finding({ ...here, status: "fixed" }));
        splices.push(replacing(text, `old-${call}`, `new-${call}`));
      }
    }
    all.changes.push(change(file, text, splices));
  }
  return all;
}

/** Text that means something to a terminal, the Actions runner, Markdown or HTML. */
export const AWKWARD =
  '<b id="loose">x</b></script></details> \x1b[2J\u202e\n::warning::x ##[group] ``` `a|b` @octocat #12 [a](b) **c** 50% {0}';

/** `AWKWARD` in every field that comes from the user's repository. */
export function awkward(): Result {
  const file = `::notice::${AWKWARD.replaceAll("/", "")}.ts`;
  const source = `const a = 1;\n\`\`\`\n${AWKWARD}\n`;
  const here = { ...at(file, source, "<b"), message: AWKWARD };
  return result({
    findings: [
      finding({ ...here, holds: { requests: 1, reason: AWKWARD, remedy: `Do ${AWKWARD}` } }),
      finding({ ...here, cause: 0 }),
      ...(["review", "fixed", "hint"] as const).map((status) => finding({ ...here, status })),
    ],
    requests: [request({ file, state: "held", from: AWKWARD, to: AWKWARD, transport: AWKWARD, causes: [0] })],
    changes: [change(file, source, [replacing(source, "1", "2")])],
    effects: [{ message: AWKWARD, requests: 1 }],
    nextSteps: [{ message: AWKWARD, command: AWKWARD, directory: AWKWARD }],
    figures: [{ ...FIGURE, file, name: AWKWARD, value: AWKWARD }],
    prices: [{ ...PRICE, from: AWKWARD }],
    skipped: [{ file, reason: AWKWARD }],
  });
}
