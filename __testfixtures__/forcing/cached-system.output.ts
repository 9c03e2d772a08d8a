import { client, labelTool, messages, searchTool } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    system: [
      { type: "text", text: "You sort support messages.", cache_control: { type: "ephemeral" } },
      { type: "text", text: `Respond by calling the ${labelTool.name} tool.` },
    ],
    tools: [searchTool, labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use" && block.name === labelTool.name);
  if (!called || response.stop_reason === "max_tokens") {
    throw new Error(`No complete ${labelTool.name} call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
