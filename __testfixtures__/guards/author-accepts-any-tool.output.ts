import { client, labelTool, messages, searchTool } from "../kit.js";

export async function run() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [searchTool, labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (
    response.content.some((block) => block.type === "tool_use") &&
    !response.content.some((block) => block.type === "tool_use" && block.name === "set_label")
  ) {
    throw new Error(`No set_label call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  const call = response.content.find((block) => block.type === "tool_use");
  if (!call || response.stop_reason !== "tool_use") throw new Error(`No label: ${response.stop_reason}`);
  return call.input;
}
