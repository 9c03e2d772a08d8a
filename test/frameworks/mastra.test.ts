import { beforeAll, expect, test } from "vitest";
import { expectMigrated, install, INSTALL_TIMEOUT } from "./harness.js";

beforeAll(() => install("mastra", "mastra-raised"), INSTALL_TIMEOUT);

function agentOn(model: string): string {
  return `${model.startsWith("anthropic(") ? 'import { anthropic } from "@ai-sdk/anthropic";\n' : ""}import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { z } from "zod";

const book = createTool({
  id: "book",
  description: "Books a table",
  inputSchema: z.object({ guests: z.number() }),
  execute: async () => ({ isBooked: true }),
});

const host = new Agent({
  id: "host",
  name: "Host",
  instructions: "You run the front desk.",
  model: ${model},
  tools: { book },
});

export const mastra = new Mastra({ agents: { host } });
`;
}

const MAIN = `import { z } from "zod";
import { mastra } from "./mastra";

export async function run() {
  const host = mastra.getAgent("host");
  const booked = await host.generate("For two, please.", {
    toolChoice: "required",
    maxSteps: 1,
    modelSettings: { temperature: 0.3 },
  });
  const summary = await host.generate("Sum up the day.", {
    structuredOutput: { schema: z.object({ covers: z.number() }) },
  });
  return [booked.toolCalls.length, summary.object];
}
`;

test.each([
  ['"anthropic/claude-sonnet-4-6"', undefined],
  ['"anthropic/claude-sonnet-4-6"', "mastra-raised"],
  ['anthropic("claude-sonnet-4-6")', undefined],
])("%s %s: an agent that is looked up by name", { timeout: 180_000 }, async (model, raisedTo) => {
  const files = { "src/mastra.ts": agentOn(model), "src/main.ts": MAIN };
  const { value, program } = await expectMigrated("mastra", files, { raisedTo });
  expect(value).toEqual([1, { covers: 1 }]);
  expect((await program.run("skip")).error).toContain("No tool call");
});
