import type Anthropic from "@anthropic-ai/sdk";
import { client, labelTool, messages, searchTool } from "../kit.js";

function chat(tools: Anthropic.Tool[], mustCall = false) {
  return client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    system: "You work at a help desk." + (tools.length > 0 && mustCall ? "\n\nRespond by calling one of the provided tools." : ""),
    ...(tools.length > 0 && { tools, tool_choice: { type: "auto" } }),
    messages,
  }).then((response) => {
    if (
      tools.length > 0 && mustCall &&
      (response.stop_reason === "max_tokens" ||
        !response.content.some((block) => block.type === "tool_use"))
    ) {
      const why = JSON.stringify({ ...response, content: undefined });
      throw new Error(`No complete tool call: ${why}`);
    }
    return response;
  });
}

export async function run() {
  const labelled = await chat([labelTool], true);
  const searched = await chat([searchTool]);
  return [
    labelled.content.find((block) => block.type === "tool_use")?.input,
    searched.content.find((block) => block.type === "tool_use")?.input,
  ];
}
