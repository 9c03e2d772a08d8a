import { client, labelTool, messages, searchTool } from "../kit.js";

const TASKS = [
  { model: "claude-sonnet-5-5", tool: labelTool },
  { model: "claude-opus-5-5", tool: searchTool },
];

export async function run() {
  const inputs = [];
  for (const { model, tool } of TASKS) {
    const response = await client.messages.create({
      model,
      max_tokens: 5000,
      system: `Respond by calling the ${tool.name} tool.`,
      ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
      ...(model === "claude-opus-5-5" && { output_config: { effort: "low" } }),
      tools: [tool],
      tool_choice: { type: "auto" },
      messages,
    });
    const called = response.content.some((block) => block.type === "tool_use");
    if (!called || response.stop_reason === "max_tokens") {
      const why = JSON.stringify({ ...response, content: undefined });
      throw new Error(`No complete ${tool.name} call: ${why}`);
    }
    inputs.push(response.content.find((block) => block.type === "tool_use")?.input);
  }
  return inputs;
}
