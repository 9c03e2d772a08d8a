import { expect, test } from "vitest";
import { migrate } from "../../src/hosts/api.js";
import { Sandbox } from "../support/sandbox.js";
import { CLIENT, expectMarked, send } from "./project.js";

test("follows a reply's input into a helper in another file", async () => {
  await expectMarked("stringified-input", {
    "ask.js": `${CLIENT}
      import { isRisky } from "./risk.js";
      const ask = ${send('tools: [{ name: "sh", input_schema: { type: "object" } }]')};
      export const run = async () => isRisky((await ask([])).content.at(-1).input);`,
    "risk.js": `export function isRisky(args) {
      const text = JSON.stringify(args).toLowerCase().trim();
      return text.indexOf("sudo") >= 0; //! review
    }`,
  });
});

test("knows a block by a test of its type", async () => {
  await expectMarked("stringified-input", {
    "a.js": `const SECRET = /key-\\d+/;
      export function scan(blocks) {
        const call = blocks.find((it) => it.type === "tool_use");
        SECRET.exec(JSON.stringify(call.input)); //! review
        for (const { type, name, input } of blocks) {
          if (type === "tool_use") \`\${name} \${JSON.stringify(input)}\`.startsWith("rm"); //! review
        }
      }
      export function one(block) {
        switch (block.type) {
          case "tool_use": return new RegExp("x").test(JSON.stringify(block.input)); //! review
        }
      }`,
  });
});

test("knows a block by its declared type, and follows text that is returned", async () => {
  await expectMarked("stringified-input", {
    "a.ts": `import type { ToolUseBlock } from "@anthropic-ai/sdk/resources/messages";
      interface Own { type: "tool_use"; input: unknown }
      const textOf = ({ input }: ToolUseBlock) => JSON.stringify(input);
      export const a = (call: ToolUseBlock) => textOf(call).includes("x"); //! review
      export const b = (calls: Own[]) => calls.some((it) => JSON.stringify(it.input).search(/x/) > 0); //! review`,
  });
});

test("leaves logging, other inputs, other exec methods and tests alone", async () => {
  const header = 'import type { ToolUseBlock } from "@anthropic-ai/sdk/resources/messages";';
  await expectMarked("stringified-input", {
    "a.ts": `${header}
      import shell from "shelljs";
      export function f(call: ToolUseBlock, job: { input: object }, seen: string[]) {
        console.log(JSON.stringify(call.input).slice(0, 80));
        shell.exec(JSON.stringify(call.input));
        return [seen.includes(JSON.stringify(call.input)), JSON.stringify(job.input).includes("x")];
      }`,
    "a.test.ts": `${header}\nexport const f = (call: ToolUseBlock) => JSON.stringify(call.input).includes("x");`,
  });
});

test("puts a marker above the match", async () => {
  const code = `export function f(b) {\n  return b.type === "tool_use" && JSON.stringify(b.input).includes("x");\n}\n`;
  const { changes } = await migrate({ cwd: new Sandbox({ "a.js": code }).root });
  expect(changes[0]?.after).toMatch(/\/\/ TODO\(tool-migrate\): .*parsed tool input.*\n {2}return/);
});
