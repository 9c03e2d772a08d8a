import fc from "fast-check";
import { expect, test } from "vitest";
import { hashesOf, Signature } from "../../src/syntax/signature.js";
import { openProject } from "./project.js";

test("a signature never rules out a part of its text", () => {
  const property = fc.property(
    fc.string({ unit: "binary", size: "large" }),
    fc.nat(),
    fc.nat(20),
    (text, at, length) => {
      const start = at % (text.length + 1);
      expect(new Signature(text).mayHave(hashesOf(text.slice(start, start + length)))).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the hundredth search finds the same files as the first would", () => {
  const names = Array.from({ length: 100 }, (_, index) => `name${index}_`);
  const { project, sandbox } = openProject(Object.fromEntries(names.map((it) => [`${it}.ts`, `const ${it} = 1;`])));
  expect(names.map((it) => project.search.filesWith(it))).toEqual(names.map((it) => [sandbox.path(`${it}.ts`)]));
  expect(project.search.filesWith("=")).toHaveLength(100);
  expect(project.search.filesWith("absent")).toEqual([]);
});
