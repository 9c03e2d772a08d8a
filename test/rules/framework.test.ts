import { expect, test } from "vitest";
import { FRAMEWORK_PACKAGE } from "../../src/claude/framework-packages.js";
import { expectMarked } from "./project.js";

const AI = `import { generateText } from "ai";
  import { anthropic } from "@ai-sdk/anthropic";
  import { bedrock } from "@ai-sdk/amazon-bedrock";
  import { openai } from "@ai-sdk/openai";`;

test("AI SDK: a forced choice whose model cannot be traced gets a hint, and one that a dialect reads gets none", async () => {
  await expectMarked("framework", {
    "a.js": `${AI}
      export const any = (model) => generateText({ model, toolChoice: "required" }); //! hint
      generateText({ model: anthropic("claude-opus-5-5"), toolChoice: "required" });
      generateText({ model: bedrock("amazon.nova-pro-v1:0"), toolChoice: "required" });
      generateText({ model: openai(process.env.MODEL), toolChoice: "required" });
      generateText({ model: "google/gemini-3-pro", toolChoice: "required" });`,
  });
});

test("AI SDK: a choice that middleware forces gets a hint", async () => {
  await expectMarked("framework", {
    "a.js": `${AI}
      export const force = { transformParams: ({ params }) => ({ ...params, toolChoice: { type: "required" } }) }; //! hint`,
  });
});

test("agent-kit: an agent's own model, else its network's", async () => {
  await expectMarked("framework", {
    "a.js": `import { anthropic, openai, createAgent, createNetwork } from "@inngest/agent-kit";
      const claude = anthropic({ model: "claude-sonnet-4-6" }); //! review
      const own = createAgent({ model: openai({ model: "gpt-5" }), tool_choice: "any" });
      const inherits = createAgent({ tool_choice: "plan" }); //! review
      const later = createAgent({ model: claude });
      later.tool_choice = "finish"; //! review
      createNetwork({ agents: [own, inherits, later], defaultModel: claude });`,
  });
});

test("a project that never names Claude gets nothing", async () => {
  await expectMarked("framework", {
    "a.js":
      'import { generateText } from "ai";\nexport const f = (model) => generateText({ model, toolChoice: "required" });',
  });
});

test("package names match whole", () => {
  const names = ["ai", "ai/rsc", "@langchain/core/tools", "airtable", "openai-tokens", "@anthropic-ai/sdk"];
  expect(names.filter((name) => FRAMEWORK_PACKAGE.test(name))).toEqual(names.slice(0, 3));
});
