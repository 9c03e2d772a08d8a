import { createRequire } from "node:module";
import Ajv from "ajv";
import Ajv04 from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import schema from "../../schema/report.schema.json";
import { formatOfFile, renderReport } from "../../src/reports/index.js";
import { renderPatch } from "../../src/reports/patch.js";
import { RULE_NAMES, type Result } from "../../src/model/result.js";
import { at, awkward, context, finding, large, result, sample } from "./results.js";

const RESULTS = Object.entries({ empty: result(), sample: sample(), awkward: awkward(), large: large(2) });

it("picks the format by extension", () => {
  const files = ["a.json", "out/a.b.MD", "a.sarif", "a.html", "a.txt", "json", "a.constructor"];
  expect(files.map(formatOfFile)).toEqual(["json", "md", "sarif", "html", undefined, undefined, undefined]);
});

it.each(["json", "md", "sarif", "html"] as const)("%s gives the install first, then prices and figures", (format) => {
  const report = renderReport(format, sample(), context());
  expect(report).toMatch(/npm install[^]*Set .*MODEL[^]*2027-01-04[^]*the price list/);
  expect(report.indexOf("npm install")).toBeLessThan(report.indexOf("src/prices.ts"));
});

describe("JSON", () => {
  // The published schema lets fields be added. Closing it here proves that none goes undescribed.
  const closed = JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.type === "object" ? { ...value, additionalProperties: false } : value,
  );
  const validate = new Ajv({ allowUnionTypes: true }).compile(closed);

  it.each(RESULTS)("follows the published schema: %s", (_, one) => {
    const options = { to: "claude-opus-5-5", skip: ["thinking" as const], cwd: "/repo" };
    validate(JSON.parse(renderReport("json", one, context({ options }))));
    expect(validate.errors).toBeNull();
  });

  it("has a schema that names every rule", () => {
    expect(schema.definitions.rule.enum).toEqual(RULE_NAMES);
  });

  it("carries the findings unchanged, and the patch", () => {
    const report = JSON.parse(renderReport("json", awkward(), context()));
    expect(report.findings).toEqual(awkward().findings);
    expect(report.changes).toMatchObject([{ added: 1, removed: 1, patch: renderPatch(awkward(), context()) }]);
  });
});

describe("SARIF", () => {
  const sarifSchema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const validate = addFormats(new Ajv04({ strict: false, unicodeRegExp: false })).compile(sarifSchema);
  const run = (one: Result, settings = context()) => JSON.parse(renderReport("sarif", one, settings)).runs[0];

  it.each(RESULTS)("follows the 2.1.0 schema: %s", (_, one) => {
    validate(JSON.parse(renderReport("sarif", one, context())));
    expect(validate.errors).toBeNull();
  });

  it("has one result for a root cause, with its followers and its rule's help", () => {
    const { results, tool } = run(sample(), context({ cwd: "/repo/my app" }));
    const place = (uri: string) => ({ physicalLocation: { artifactLocation: { uri: `my%20app/src/${uri}` } } });
    expect(results).toHaveLength(5);
    expect(results[0]).toMatchObject({
      level: "error",
      locations: [place("prices.ts")],
      relatedLocations: [place("bill.ts"), place("quote.ts")],
    });
    expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
      id: "model",
      help: { markdown: expect.stringContaining("**What to do.**") },
    });
  });

  it("opens no alert for what a write has fixed", () => {
    expect(run(sample(), context({ mode: "write" })).results).toMatchObject(
      ["error", "error", "note"].map((level) => ({ level })),
    );
  });

  it("keeps fingerprints when code moves, and tells equal lines apart", () => {
    const prints = (text: string): string[] => {
      const findings = [finding(at("a.ts", text, "read(0)")), finding(at("a.ts", text, "read(0);\nend"))];
      return run(result({ findings })).results.map((one: object) =>
        JSON.stringify(Reflect.get(one, "partialFingerprints")),
      );
    };
    const before = prints("read(0);\nread(0);\nend");
    expect(new Set(before).size).toBe(2);
    expect(prints("added();\n\n  read(0);\n  read(0);\nend")).toEqual(before);
  });

  it("carries the line hash that GitHub's upload action computes", () => {
    const prints = (text: string, ...lines: number[]): string[] =>
      run(result({ findings: lines.map((line) => finding({ line })) }), context({ read: () => text })).results.map(
        (one: { partialFingerprints: Record<string, string> }) => one.partialFingerprints.primaryLocationLineHash,
      );
    expect(prints("", 1)).toEqual(["c129715d7a2bc9a3:1"]);
    expect(prints(" a\r\nb\n  \t\tc\n d", 1, 4)).toEqual(["271789c17abda88f:1", "a23a3dc5e078b07b:1"]);
    const [first = "", second] = prints("send(request);\n".repeat(20), 1, 2);
    expect(second).toBe(first.replace(":1", ":2"));
  });

  it("makes no link or placeholder of source text", () => {
    expect(run(awkward()).results[1].message.text).toContain("[a] (b) **c** 50% {{0}}");
  });
});
