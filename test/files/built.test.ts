import { expect, test } from "vitest";
import { whyBuilt } from "../../src/files/classify.js";

const CODE = "export const one = 1;\n".repeat(6000);

test.each([
  ["esbuild", `// ../node_modules/left-pad/index.js\n${CODE}`, "a bundle"],
  ["webpack", `function __webpack_require__(moduleId) {}\n${CODE}`, "a bundle"],
  ["a long file of one's own", `// Copied in part from node_modules/left-pad/index.js\n${CODE}`, undefined],
  ["a short file", "// node_modules/left-pad/index.js\nexport const one = 1;\n", undefined],
])("tells a bundle from source: %s", (_name, text, reason) => {
  expect(whyBuilt("dist/main.js", text)).toBe(reason);
});
