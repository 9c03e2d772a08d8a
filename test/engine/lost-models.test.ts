/** A framework's model or result that the analysis loses must not pass for one that nothing uses. */
import { expect, test } from "vitest";
import { migrateTexts } from "./project.js";

const PACKAGE = JSON.stringify({
  dependencies: { ai: "^5.0.0", "@ai-sdk/anthropic": "^2.0.0", "@langchain/anthropic": "^1.3.0" },
});
const AI = `import { anthropic } from "@ai-sdk/anthropic";
import { generateText } from "ai";
const model = anthropic("claude-opus-4-6");
`;
const LANGCHAIN = `import { ChatAnthropic } from "@langchain/anthropic";
import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
const model = new ChatAnthropic({ model: "claude-opus-4-6" });
`;
const RESULT = 'await generateText({ model, prompt: "Hi." })';
const GRAPH = `new StateGraph(MessagesAnnotation)
  .addNode("ask", async (state) => ({ messages: [await model.invoke(state.messages)] }))
  .compile()`;

/** Each hands `value` to `use`, by a way that the exact search does not take. */
const WAYS: Record<string, (value: string, use: (held: string) => string) => string> = {
  "a global": (value, use) => `globalThis.kept = ${value};\nexport const go = async (x) => ${use("globalThis.kept")};`,
  "a middleware": (value, use) => `export async function keep(request) { request.kept = ${value}; }
export const go = async (request, x) => ${use("request.kept")};`,
  "eight calls": (value, use) =>
    [
      `const f0 = async (box, x) => ${use("box.kept")};`,
      ...Array.from({ length: 7 }, (_, n) => `const f${n + 1} = (box, x) => f${n}({ ...box }, x);`),
      `export const go = async (x) => f7({ kept: ${value} }, x);`,
    ].join("\n"),
};

const USES: [name: string, head: string, value: string, use: (held: string) => string][] = [
  ["an AI SDK model", `${AI}import { agent } from "agents";\n`, "model", (it) => `agent(${it})`],
  ["an AI SDK result", AI, RESULT, (it) => `${it}.content[0].text`],
  ["a LangChain model", LANGCHAIN, "model", (it) => `${it}.bindTools(x, { tool_choice: "any" }).invoke("Hi.")`],
  ["a LangChain reply", LANGCHAIN, 'await model.invoke("Hi.")', (it) => `${it}.content.trim()`],
  ["a graph", LANGCHAIN, GRAPH, (it) => `(await ${it}.invoke(x)).messages.at(-1).content.trim()`],
];

for (const [way, route] of Object.entries(WAYS)) {
  test.each(USES)(`%s behind ${way} is held`, async (_, head, value, use) => {
    const { after, findings } = await migrateTexts({ "package.json": PACKAGE, "main.js": head + route(value, use) });
    expect(after["main.js"]).toContain('"claude-opus-4-6"');
    expect(findings.some(({ holds }) => holds)).toBe(true);
  });
}
