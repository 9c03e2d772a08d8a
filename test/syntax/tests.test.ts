import { expect, test } from "vitest";
import { isTestFile } from "../../src/syntax/tests.js";

const CASE = 'it("asks", () => expect(ask()).toBe(1));\n';

test.each([
  ["src/ask.test.ts", "ask();", true],
  ["src/ask.spec.ts", CASE, true],
  ["tests/ask.js", CASE, true],
  ["tests/helper.ts", 'import { vi } from "vitest";', true],
  ["checks/ask.js", `import { it } from "node:test";\n${CASE}`, true],
  ["app/api/test/route.ts", "ask();", false],
  ["src/openapi.spec.ts", "ask();", false],
  ["src/prompt.ts", `const example = \`\nimport { it } from "vitest";\n${CASE}\`;`, false],
])("%s with %j: %s", (file, text, isTest) => {
  expect(isTestFile(file, text)).toBe(isTest);
});
