import { expect, test } from "vitest";
import { OwnEdits } from "../../src/files/own-edits.js";
import type { FileChange } from "../../src/model/result.js";
import { Sandbox } from "../support/sandbox.js";

const MARKER = "// TODO(tool-migrate): not migrated. Do this.\n";
const WRITTEN = `${MARKER}edited();\n`;

function changeTo(box: Sandbox, after: string): FileChange {
  const before = box.read("a.ts");
  return { file: "a.ts", path: box.path("a.ts"), before, after, splices: [], group: 0, movesId: false };
}

function run(box: Sandbox, after: string): Sandbox {
  new OwnEdits(box.root).record([changeTo(box, after)]);
  box.write({ "a.ts": after });
  return box;
}

const afterRun = (): Sandbox => run(new Sandbox({ "a.ts": "first();\n" }).commit(), WRITTEN);
const isRefused = (box: Sandbox, after = "next();\n"): boolean =>
  new OwnEdits(box.root).endangersWork(changeTo(box, after));

test.each([
  ["as the run left it", WRITTEN, false],
  ["with its marker deleted", "edited();\n", false],
  ["with a person's line", `${WRITTEN}mine();\n`, true],
  ["with a person's note in the marker", WRITTEN.replace("this.", "this. Ask Ada."), true],
])("a file %s", (_, text, refused) => {
  const box = afterRun();
  box.write({ "a.ts": text });
  expect(isRefused(box)).toBe(refused);
});

test("the tool's marker may go from beside a person's fix, unless they wrote in it", () => {
  const box = afterRun();
  box.write({ "a.ts": `${MARKER}fixed();\n` });
  expect(isRefused(box, "fixed();\n")).toBe(false);
  box.write({ "a.ts": `${MARKER.replace("this.", "this. Ask Ada.")}fixed();\n` });
  expect(isRefused(box, "fixed();\n")).toBe(true);
});

test("a forced write does not make a person's work the tool's own", () => {
  const box = new Sandbox({ "a.ts": "first();\n" }).commit();
  box.write({ "a.ts": "mine();\n" });
  expect(isRefused(run(box, "mine();\nedited();\n"))).toBe(true);
});

test("a commit of another file changes nothing, and an undone commit of this one is a person's work", () => {
  const box = new Sandbox({ "a.ts": "zero();\n" }).commit();
  box.write({ "a.ts": "first();\n" });
  run(box.commit(), WRITTEN).write({ "b.ts": "" });
  box.git(["add", "b.ts"]);
  box.git(["commit", "-m", "Add b"]);
  expect(isRefused(box)).toBe(false);
  box.git(["reset", "HEAD~2"]);
  expect(isRefused(box)).toBe(true);
});
