import { anthropic } from "@ai-sdk/anthropic";
import { ChatAnthropic } from "@langchain/anthropic";
import { generateText } from "ai";

export const withAiSdk = (prompt: string, tools: object) =>
  generateText({
    model: anthropic("claude-sonnet-5-5"),
    instructions: "Respond by calling one of the provided tools.",
    providerOptions: { anthropic: { thinking: { type: "between_tools" } } },
    tools,
    toolChoice: "required",
    prompt,
  });

export const withLangChain = (schema: object) =>
  // TODO(tool-migrate): not migrated. Use `bindTools` with `tool_choice: "auto"`, name the tool in the prompt, check `tool_calls` on the reply, and run again.
  new ChatAnthropic({ model: "claude-sonnet-4-6" }).withStructuredOutput(schema);
