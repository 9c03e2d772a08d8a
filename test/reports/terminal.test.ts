import { stripVTControlCharacters } from "node:util";
import { describe, expect, it } from "vitest";
import type { Finding } from "../../src/model/result.js";
import { renderAnnotations } from "../../src/reports/github.js";
import { renderFindings, renderSummary } from "../../src/reports/terminal.js";
import { at, awkward, context, finding, large, request, result, sample } from "./results.js";

const SCREEN = { color: false, columns: 80, rows: 24 };

describe("the summary", () => {
  it("puts retired models first, then what must be installed", () => {
    expect(renderSummary(sample(), context({ mode: "write" }), SCREEN)).toMatchInlineSnapshot(`
      "Found 2 requests on a retired model, which the Claude API rejects. This run does
      not move them.
      Migrated 1 of 3 Claude requests; 2 are held. 2 items need review.

      First    The provider is raised to 3.1.0. Run in \`web\`:
                 npm install
               Set \`MODEL\` where you deploy.
      Models   claude-sonnet-4-5 (retired): 2 held
               claude-sonnet-4-6 → claude-sonnet-5-5: 1 migrated
      Prices   claude-sonnet-4-6 → claude-sonnet-5-5: input $3 → $2, output $15 → $10
                 per million tokens, as of 2027-01-04
      Changed  1 file, +4 −2: 1 model, 1 forced-tool-choice
      Figures  src/cost.ts:3 claude-sonnet-5-5: input 2, output 10 (the price list, as
                 of 2027-01-04)
      Held     2 requests by src/prices.ts:2 (model)
      Review   1 stringified-input
      Hints    1 tool-description
      Skipped  src/broken.ts: it does not parse
      Next     Read the changes with \`git diff\`, then run your type check and tests.
               Clear each hold and run again, or edit regardless with \`--unsafe\`.
               Fix each review item, or mark it \`// tool-migrate-ignore: reason\`.
               \`--structured-output\` would suit 1 request: it leaves no call to skip.
               For every finding and hint, add \`--report report.html\`.
      "
    `);
  });

  it.each([
    [80, 24],
    [60, 20],
    [200, 50],
  ])("fits %i by %i with 100 root causes, and counts those it leaves out", (columns, rows) => {
    const summary = renderSummary(large(100), context(), { color: false, columns, rows });
    const lines = summary.split("\n");
    expect(lines.length).toBeLessThanOrEqual(rows);
    expect(lines.filter((line) => line.length > columns)).toEqual([]);
    expect(summary).toContain(`and ${100 - (summary.match(/1 request by/g)?.length ?? 0)} more`);
  });

  it("counts and says once what differs only in the model", () => {
    const left = (id: string, line: number): Finding =>
      finding({ rule: "leftover-reference", status: "review", line, message: `${id} is still here.` });
    const findings = [left("claude-sonnet-4-6", 1), left("us.anthropic.claude-opus-4-6-v1", 2)];
    expect(renderSummary(result({ findings }), context(), SCREEN)).toContain("1 item needs review.");
    expect(renderFindings(result({ findings }), context(), { color: false, columns: 200 })).toContain(
      "claude-sonnet-4-6 is still here. The same goes for us.anthropic.claude-opus-4-6-v1.",
    );
  });

  it("gives a pipe every root cause", () => {
    expect(renderSummary(large(30), context(), { color: false }).match(/1 request by/g)).toHaveLength(30);
  });

  it("is one line when there is nothing to do", () => {
    expect(renderSummary(result(), context(), SCREEN)).toBe("No Claude requests found in 12 files.\n");
  });

  it("does not claim edits for requests that an earlier run prepared", () => {
    const requests = [request({ state: "prepared", from: null, to: null })];
    expect(renderSummary(result({ requests }), context(), SCREEN)).toMatch(/^Nothing to change in 1 Claude request\./);
  });
});

describe("findings", () => {
  it("have a place that editors open, and a frame", () => {
    expect(renderFindings(sample(), context(), SCREEN)).toMatchInlineSnapshot(`
      "src/prices.ts:2:3 review model
        The new id would have no price. Add it to \`PRICES\`. This holds 2 requests.
          1 │ export const PRICES = {
        > 2 │   "claude-sonnet-4-5": 3,
            │   ^
          3 │ };
          4 │
        held: src/bill.ts:4, src/quote.ts:6

      src/sort.ts:17:7 review stringified-input
        Read the field instead.
          15 │   store(call);
          16 │   notify(call);
        > 17 │   if (JSON.stringify(call.input).includes("urgent")) page();
             │       ^
          18 │   return call;
          19 │ }

      "
    `);
  });

  it("include pending edits under --check only", () => {
    expect(renderFindings(sample(), context({ mode: "check" }), SCREEN)).toContain("src/sort.ts:5:12 fixable model");
    expect(renderFindings(sample(), context(), SCREEN)).not.toContain("fixable");
  });

  it("keep the caret under its place past tabs and on a long line", () => {
    const findings = [finding(at("a.ts", `\t\t${"pad, ".repeat(60)}HERE, ${"pad, ".repeat(60)}`, "HERE"))];
    const [, , code = "", caret = ""] = renderFindings(result({ findings }), context(), SCREEN).split("\n");
    expect(code.length).toBeLessThanOrEqual(80);
    expect(code.slice(caret.indexOf("^"))).toMatch(/^HERE/);
  });
});

describe.each([renderSummary, renderFindings])("%o", (render) => {
  it("says the same in colour", () => {
    const colored = render(sample(), context(), { ...SCREEN, color: true });
    expect(colored).toContain("\x1b[");
    expect(stripVTControlCharacters(colored)).toBe(render(sample(), context(), SCREEN));
  });

  it("lets no source text act on the terminal or the Actions runner", () => {
    const output = render(awkward(), context({ mode: "check" }), { color: false, columns: 40 });
    expect(output).toContain("\\x1b[2J");
    expect(output).not.toMatch(/[^\P{Cc}\n]|\u202e|^\s*::|##\[/mu);
  });
});

describe("annotations", () => {
  it("mark root causes and not their followers, with paths from the repository root", () => {
    const [install, , ...lines] = renderAnnotations(sample(), context({ mode: "check", cwd: "/repo/app" })).split("\n");
    expect(install).toMatch(/^First: .*`npm install`$/);
    expect(lines[0]).toBe(
      "::error file=app/src/prices.ts,line=2,col=3,title=tool-migrate%3A model (review)::The new id would have no price. Add it to `PRICES`. This holds 2 requests.",
    );
    expect(lines.map((line) => line.split(" ")[0]).join("")).toBe("::error::error::warning::warning::notice");
  });

  it("leave out what a write has fixed", () => {
    expect(renderAnnotations(sample(), context({ mode: "write" }))).not.toContain("::warning");
  });

  it("stop at ten of each level, and count the rest", () => {
    const output = renderAnnotations(large(2), context({ mode: "check" }));
    for (const level of ["error", "warning", "notice"]) expect(output.split(`::${level} `)).toHaveLength(11);
    expect(output).toContain("70 more findings");
  });

  it("are one command each, whatever the text", () => {
    const { findings } = awkward();
    const [step, ...lines] = renderAnnotations(awkward(), context()).trimEnd().split("\n");
    expect(step).toMatch(/^First: (?!.*##\[)/);
    expect(lines).toHaveLength(findings.length - 1);
    for (const line of lines) expect(line).toMatch(/^::\w+ file=[^:,]+%0A[^:,]+,line=3,col=1,title=[^:,]+::.*50%25/);
  });
});

describe("findings that say the same", () => {
  const lines = Array.from({ length: 228 }, (_, index) => index + 1);

  it("are told once, with every place to review", () => {
    const output = renderFindings(result({ findings: lines.map((line) => finding({ line })) }), context(), SCREEN);
    expect(output.match(/Look at this/g)).toHaveLength(1);
    expect(output.match(/src\/a.ts:/g)).toHaveLength(228);
  });

  it("count a request once that two such causes hold", () => {
    const holds = { requests: 1, reason: "It is unknown.", remedy: "Write it out." };
    const findings = [finding({ holds }), finding({ holds, line: 2 })];
    const requests = [request({ state: "held", causes: [0, 1] })];
    expect(renderSummary(result({ findings, requests }), context(), SCREEN)).toContain(
      "1 request by src/a.ts:1, src/a.ts:2",
    );
  });
});
