import { expect, test } from "vitest";
import { addItem, removeItem } from "../../src/edits/edit.js";
import { renderEdits } from "../../src/edits/render.js";
import { applySplices } from "../../src/edits/splices.js";
import { ts } from "../../src/syntax/compiler.js";
import { descendants, keyOf } from "../../src/syntax/nodes.js";
import { openProject } from "../syntax/project.js";

const LONG = `c: "${"x".repeat(70)}"`;

/** Removes the property `gone`, and adds `code` at the end. */
function edited(object: string, code: string): string {
  const { project, sandbox } = openProject({ "a.js": `f(${object});\n` });
  const { file, text } = project.source(sandbox.path("a.js"))!;
  const list = descendants(file, ts.isObjectLiteralExpression)[0]!;
  const removals = list.properties.filter((it) => keyOf(it) === "gone").map(removeItem);
  const { splices, conflicts } = renderEdits([...removals, addItem(list, code, list.properties.at(-1))]);
  expect(conflicts).toEqual([]);
  return applySplices(text, splices).slice("f(".length, -");\n".length);
}

test.each([
  ["{ a, gone }", "c", "{ a, c }"],
  ["{ gone, a }", "c", "{ a, c }"],
  ["{ gone }", "c", "{ c }"],
  ["{}", "c", "{ c }"],
  ["{\n  a,\n  gone\n}", "c", "{\n  a,\n  c\n}"],
  ["{ a, b }", LONG, `{\n  a,\n  b,\n  ${LONG},\n}`],
  ["{ a, gone }", LONG, `{\n  a,\n  ${LONG},\n}`],
  ["{ gone, a, }", LONG, `{\n  a,\n  ${LONG},\n}`],
  ["{ gone }", LONG, `{\n  ${LONG},\n}`],
  ["{ a }", "c: {\n\td,\n}", "{\n  a,\n  c: {\n    d,\n  },\n}"],
  ["{\n  a,\n}", "c: {\n\td,\n}", "{\n  a,\n  c: {\n    d,\n  },\n}"],
])("%j with %j", (object, code, expected) => {
  expect(edited(object, code)).toBe(expected);
});
