import { expect, test } from "vitest";
import { CLIENT, expectMarked, findingsOf, send } from "./project.js";

const RULE = "leftover-reference";
const APP = { "package.json": "{}", "src/ask.js": `${CLIENT}\nexport const ask = ${send("", "claude-sonnet-4-6")};` };

test("reports config, labels and tests, also outside the given paths", async () => {
  const files = {
    ...APP,
    ".env.example": "# claude-opus-4-1 is gone\nCHAT=claude-sonnet-4-6 #! review",
    "deploy.yaml": "# Größe\nmodel: claude-sonnet-4-6 #! review",
    "ui/footer.jsx": "export const Footer = () => <p>Powered by Sonnet 4.6</p>; //! review",
    "ui/other.js": 'export const names = ["Sonnet 4.65", "Haiku 4.5"];',
    "ui/help.js": 'export const tip = "Opus 4.7 reads more than Sonnet 4.6"; //! hint',
    "ui/note.js": "// Tuned on claude-sonnet-4-6. //! hint",
    "test/ask.test.js": `import { ask } from "../src/ask.js";
      expect(create).toHaveBeenCalledWith(expect.objectContaining({
        model: "claude-sonnet-4-6", //! review
      }));`,
    "test/input.test.js": `import { ask } from "../src/ask.js";
      assert.equal(3, priceOf({ model: "claude-sonnet-4-6" })); //! hint`,
    "test/unrelated.test.js": 'expect(parse(line)).toBe("claude-sonnet-4-6"); //! hint',
  };
  await expectMarked(RULE, files, { paths: ["src"] });
});

test("says nothing of an id that stays", async () => {
  await expectMarked(RULE, { ...APP, ".env.example": "CHAT=claude-sonnet-4-6" }, { keepModel: true });
});

test("prints nothing else from an env file", async () => {
  const findings = await findingsOf(RULE, { ...APP, ".env.local": "KEY=hunter2\nCHAT=claude-sonnet-4-6,hunter2\n" });
  expect(findings).toMatchObject([{ file: ".env.local", line: 2, column: 6 }]);
  expect(JSON.stringify(findings)).not.toContain("hunter2");
});

test("retired and unknown ids need review only where they choose the model", async () => {
  const messages = await expectMarked(RULE, {
    "a.js": 'export const MODEL = process.env.MODEL ?? "claude-3-5-haiku-latest"; //! review',
    "b.js": 'export const settings = { model: "claude-haiku-4-6" }; //! review',
    "c.js": 'export const isOld = (id) => id === "claude-3-opus-20240229"; //! hint',
    "d.js": 'export const MODEL = "us.anthropic.claude-sonnet-4-20250514-v1:0"; //! hint',
    "e.js": 'export const fine = { model: "anthropic/claude-haiku-4.5", tool: "claude-code", css: "claude-3d" };',
    "f.toml": '# tool-migrate-ignore: a baseline\nmodel = "claude-opus-4-1"',
    "h.js": '// tool-migrate-ignore leftover-reference: a baseline\nuse({\n  model: "claude-opus-4-1",\n});',
    "g.test.js": 'const reply = { model: "claude-3-opus-20240229" };',
  });
  expect(messages.join("\n")).toMatch(/retired.*claude-haiku-5-5[^]*claude-haiku-4-6 matches no/);
});

test("a price table gets one hint", async () => {
  await expectMarked(RULE, {
    ...APP,
    "prices.js": `export const PRICES = [
      { model: "claude-3-opus-20240229", price: 15 }, //! hint
      { model: "claude-opus-4-1", price: 15 },
      { model: "claude-sonnet-4-6", price: 3 },
      { model: "claude-haiku-4-5", price: 1 },
    ];`,
  });
});

test("thousands of mentions give a short list that counts the rest", async () => {
  const text = 'use({ model: "claude-opus-4-1" });\n'.repeat(30);
  const findings = await findingsOf(
    RULE,
    Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`f${i}.js`, text])),
  );
  expect(findings).toHaveLength(20);
  expect(findings.at(-1)?.message).toMatch(/30 times.*80 more files/);
});

test("reports a test that expects the choice of a request that is no longer forced", async () => {
  const forced = (name: string, model: string): string => `${CLIENT}
    export async function ask(messages) {
      const tools = [{ name: "${name}", input_schema: { type: "object", properties: {} } }];
      const reply = await client.messages.create({ model: "${model}", max_tokens: 4096, messages, tools, tool_choice: { type: "tool", name: "${name}" } });
      return reply.content.find((block) => block.type === "tool_use").input;
    }`;
  await expectMarked(RULE, {
    "sort.js": forced("sort", "claude-opus-5-5"),
    "cheap.js": forced("rate", "claude-haiku-4-5"),
    "a.test.js": 'expect(body.tool_choice).toEqual({ type: "tool", name: "sort" }); //! review',
    "b.test.js": 'import "./sort.js";\nexpect(body.tool_choice.type).toBe("tool"); //! review',
    "c.test.js": 'import "./sort.js";\nexpect(body.tool_choice).toEqual({ type: "tool", name: "rate" });',
    "d.test.js": 'import "./sort.js";\nexpect(body.tool_choice).not.toEqual({ type: "any" });',
  });
});
