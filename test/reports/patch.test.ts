import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { hunksOf } from "../../src/reports/hunks.js";
import { renderPatch, renderPatchToRead } from "../../src/reports/patch.js";
import { asWritten } from "../../src/reports/relocate.js";
import type { FileChange } from "../../src/model/result.js";
import { at, awkward, change, context, finding, inserting, replacing, result, sample } from "./results.js";

/** The files after git has applied the patch, in a repository where the run started in `subdirectory`. */
function applied(changes: FileChange[], subdirectory = "."): string[] {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "tool-migrate-patch-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const cwd = path.join(root, subdirectory);
  fs.mkdirSync(cwd, { recursive: true });
  for (const { file, before } of changes) fs.writeFileSync(path.join(cwd, file), before);
  execFileSync("git", ["init", "-q"], { cwd: root });
  const input = renderPatch(result({ changes }), context({ root, cwd }));
  execFileSync("git", ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"], { cwd: root, input });
  return changes.map(({ file }) => fs.readFileSync(path.join(cwd, file), "utf8"));
}

const texts = (most: number): fc.Arbitrary<string> =>
  fc
    .array(fc.constantFrom("a", "b;", "\n", "\n", "\r\n", "\r", "é", " ", "-- ", "\\"), {
      maxLength: most,
      size: "max",
    })
    .map((pieces) => pieces.join(""));

const anyChange = fc
  .tuple(fc.constantFrom("", "\ufeff"), texts(120), fc.array(fc.tuple(fc.nat(30), fc.nat(6), texts(5))))
  .map(([mark, text, steps]) => {
    const before = mark + text;
    let end = mark.length;
    const splices = steps.map(([gap, length, replacement]) => {
      const start = Math.min(end + gap, before.length);
      end = Math.min(start + length, before.length);
      return { start, end, text: replacement };
    });
    return change("", before, splices);
  });

describe("the patch", () => {
  it("gives git the same bytes as the splices, for any text", () => {
    const changes = fc.sample(anyChange, { seed: 1, numRuns: 1000 }).map((one, n) => ({ ...one, file: `${n}.ts` }));
    expect(applied(changes)).toEqual(changes.map((one) => one.after));
  });

  it("names files from the repository root, however they are spelled", () => {
    const names = ["with space.ts", "größe 名前.ts", 'quo"te\t.ts', "../up.ts"];
    const changes = names.map((name) => change(name, "a\n", [{ start: 0, end: 1, text: "b" }]));
    expect(applied(changes, "packages/app")).toEqual(names.map(() => "b\n"));
  });

  it("is empty when nothing changes", () => {
    const same = change("a.ts", "a\n", [{ start: 0, end: 1, text: "a" }]);
    expect(renderPatch(result({ changes: [same] }), context())).toBe("");
  });

  it("shows an inserted line as one line, with three of context", () => {
    const text = "1\n2\n3\n4\n5\n6\n7\n8\n";
    const changes = [change("a.ts", text, [inserting(text, "\n5", "\nnew")])];
    expect(renderPatch(result({ changes }), context())).toBe(
      "diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n@@ -2,6 +2,7 @@\n 2\n 3\n 4\n+new\n 5\n 6\n 7\n",
    );
  });

  it("puts the removed lines of a run before its added lines", () => {
    const text = "a\nb\nc\n";
    const changes = [change("a.ts", text, [replacing(text, "a", "x"), replacing(text, "b", "y")])];
    expect(renderPatch(result({ changes }), context())).toContain("@@\n-a\n-b\n+x\n+y\n c\n");
  });

  it.each([
    ["within lines", 3],
    ["that run from line to line", 5],
  ])("takes 50,000 splices %s", (_, length) => {
    const splices = Array.from({ length: 50_000 }, (_, n) => ({
      start: n * 5,
      end: n * 5 + length,
      text: "new;\n".slice(0, length),
    }));
    const big = change("big.ts", "old;\n".repeat(50_000), splices);
    expect(hunksOf(big).flat()).toHaveLength(100_000);
    expect(applied([big])).toEqual([big.after]);
  });

  it("in colour, has no escape but its own", () => {
    const patch = renderPatchToRead(awkward(), context(), true);
    expect(patch).toContain("\x1b[32m+const a = 2;");
    expect(patch).not.toContain("\x1b[2J");
  });
});

describe("asWritten", () => {
  it("moves findings, excerpts and requests to the written file", () => {
    const { findings, requests, changes } = asWritten(sample());
    const after = changes[0]?.after ?? "";
    expect(findings[5]).toMatchObject(at("src/sort.ts", after, '{ type: "auto"'));
    expect(findings[6]).toMatchObject(at("src/sort.ts", after, "JSON.stringify"));
    expect([findings[0], requests]).toEqual([sample().findings[0], sample().requests]);
  });

  it("keeps a place on the same character wherever no splice covers it", () => {
    const locate = (text: string, offset: number): { line: number; column: number } => {
      const above = text.slice(0, offset).replace("\ufeff", "").split("\n");
      return { line: above.length, column: (above.at(-1)?.length ?? 0) + 1 };
    };
    const property = fc.property(anyChange, fc.nat(), (one, pick) => {
      const offset = 1 + (pick % (one.before.length || 1));
      fc.pre(offset < one.before.length && one.splices.every(({ start, end }) => offset < start || offset >= end));
      const tagged = change("", `${one.before.slice(0, offset)}X${one.before.slice(offset + 1)}`, one.splices);
      const findings = [finding({ file: "", ...locate(tagged.before, offset) })];
      const [moved] = asWritten(result({ changes: [tagged], findings })).findings;
      expect(moved).toMatchObject(locate(tagged.after, tagged.after.indexOf("X")));
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });

  it("keeps a place in removed text inside the file, and adds no excerpt", () => {
    const text = "keep\ndrop\n";
    const changes = [change("a.ts", text, [replacing(text, "drop\n", "")])];
    const [moved] = asWritten(result({ changes, findings: [finding({ file: "a.ts", line: 2, column: 3 })] })).findings;
    expect(moved?.line).toBe(1);
    expect(moved).not.toHaveProperty("excerpt");
  });
});
