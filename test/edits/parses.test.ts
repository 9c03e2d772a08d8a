import fc from "fast-check";
import { expect, test } from "vitest";
import { stillParses } from "../../src/edits/parses.js";
import { applySplices } from "../../src/edits/splices.js";
import { parseSource } from "../../src/syntax/source.js";
import { openProject } from "../syntax/project.js";

const CODE = `import { send } from "./send.js";
export async function ask(text: string) {
  const body = { model: "a", tools: [send, 1] };
  if (text) {
    return await send(body);
  } else throw new Error(text);
}
class Agent {
  run() { for (const it of [1]) { ask(\`\${it}\`); } }
}
`;

test("an edit that breaks the file is never taken to parse", () => {
  const { project, sandbox } = openProject({ "a.ts": CODE });
  const source = project.source(sandbox.path("a.ts"))!;
  const verdicts = new Set();
  const text = fc.constantFrom("", "x", ",", "}", "{", ")", '"', "`", "/*", "go();", "\nif (x) throw x;\n", "else ");
  const property = fc.property(fc.nat(CODE.length), fc.nat(3), text, (start, length, inserted) => {
    const splices = [{ start, end: Math.min(CODE.length, start + length), text: inserted }];
    const parses = typeof parseSource(project, source.path, applySplices(CODE, splices)) === "object";
    verdicts.add(parses);
    expect(stillParses(source, splices)).toBe(parses);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(verdicts.size).toBe(2);
});
