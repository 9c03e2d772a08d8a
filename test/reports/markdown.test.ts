import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { markdownCode, markdownText } from "../../src/reports/escape.js";
import { renderJobSummary } from "../../src/reports/github.js";
import { renderReport } from "../../src/reports/index.js";
import { at, awkward, context, finding, large, request, result, sample } from "./results.js";

const parser = new MarkdownIt({ html: true, linkify: true });
const tags = (html: string): string[] => [...new Set(html.match(/(?<=<)\w+/g))].sort();

describe("the Markdown report", () => {
  it("reads as a pull request description", async () => {
    await expect(renderReport("md", sample(), context())).toMatchFileSnapshot("sample-report.md");
  });

  it("keeps source text from adding an element, closing one, or mentioning anyone", () => {
    const html = parser.render(renderReport("md", awkward(), context()));
    expect(tags(parser.render(renderReport("md", sample(), context())))).toEqual(expect.arrayContaining(tags(html)));
    expect(html.match(/<\/details>/g)).toHaveLength(3);
    expect(html.match(/<td>/g)).toHaveLength(3);
    expect(html).toContain("@octocat");
    expect(html.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/@octocat|#12/);
  });

  it("stays within a comment, keeps the root causes first, and says what it left out", () => {
    const markdown = renderReport("md", large(100), context());
    expect(markdown.length).toBeLessThanOrEqual(65_536);
    expect(markdown.match(/Holds 1 request/g)).toHaveLength(100);
    const listed = markdown.match(/^- \[ \]/gm)?.length ?? 0;
    expect(markdown).toContain(`size limit: the checklist's code excerpts, ${1000 - listed} checklist items, `);
    expect(markdown.split("<details>")).toHaveLength(markdown.split("</details>").length);
  });

  it("gives up the code excerpts before any checklist item", () => {
    const markdown = renderReport("md", large(40), context());
    expect(markdown.match(/^- \[ \]/gm)).toHaveLength(400);
    expect(markdown).not.toContain("```js");
  });

  it("says one message once, with each place and its line", () => {
    const findings = ["one", "two"].map((name) => finding(at(`${name}.ts`, `  ${name}();`, name)));
    expect(renderReport("md", result({ findings }), context())).toContain(
      "- [ ] 2 places (model). Look at this.\n  - `one.ts:1`: `one();`\n  - `two.ts:1`: `two();`\n",
    );
  });

  it("lets a few hints of a rule stand for hundreds", () => {
    const findings = Array.from({ length: 228 }, (_, line) =>
      finding({ status: "hint", line, message: `Hint ${line}.` }),
    );
    const markdown = renderReport("md", result({ findings }), context());
    expect(markdown.match(/Hint \d+/g)).toHaveLength(5);
    expect(markdown).toContain("223 more");
  });

  it("shows the part of a long line that a finding points at", () => {
    const findings = [finding(at("a.ts", `${"x".repeat(900)}HERE${"x".repeat(900)}`, "HERE"))];
    expect(renderReport("md", result({ findings }), context())).toMatch(/> 1 \| …x{79}HEREx{77}…\n/);
  });

  it("asks nobody to review a hold that the user chose", () => {
    const findings = [finding({ status: "hint", holds: { requests: 1, reason: "Ignored.", remedy: "Remove it." } })];
    const requests = [request({ state: "held", causes: [0] })];
    const markdown = renderReport("md", result({ findings, requests }), context());
    expect(markdown).toMatch(/^## Would migrate 0 of 1 Claude request; 1 is held\.\n.*### Held on purpose/s);
    expect(markdown).not.toContain("- [ ]");
  });

  it("fills a job summary up to its larger limit", () => {
    const bytes = Buffer.byteLength(renderJobSummary(large(300), context()));
    expect(bytes).toBeGreaterThan(1_000_000);
    expect(bytes).toBeLessThanOrEqual(1024 * 1024);
  });
});

describe("Markdown escaping", () => {
  const pieces = [..."`*_[]()<>!#&\\~|-+=:@. a1".split(""), "``", "<b>", "&lt;", "http://a.example", "www.", "    "];
  const texts = fc.array(fc.constantFrom(...pieces), { minLength: 1 }).map((parts) => parts.join(""));

  it("gives any message as a paragraph of the same text and code", () => {
    const visible = (text: string): string => text.replace(/[` ]/g, "");
    const property = fc.property(texts, (text) => {
      fc.pre(text.trim() !== "");
      const blocks = new MarkdownIt({ html: true }).parse(markdownText(text), {});
      expect(blocks.map((block) => block.type)).toEqual(["paragraph_open", "inline", "paragraph_close"]);
      const spans = blocks[1]?.children ?? [];
      expect(spans.filter((span) => span.type !== "text" && span.type !== "code_inline")).toEqual([]);
      expect(visible(spans.map((span) => span.content).join(""))).toBe(visible(text));
    });
    fc.assert(property, { seed: 3, numRuns: 5000 });
  });

  it("gives any name as one code span", () => {
    const property = fc.property(texts, (text) => {
      fc.pre(text.trim() !== "");
      const spans = parser.parseInline(markdownCode(text), {})[0]?.children;
      expect(spans).toMatchObject([{ type: "code_inline", content: text }]);
    });
    fc.assert(property, { seed: 4, numRuns: 2000 });
  });
});
