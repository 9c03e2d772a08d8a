// fixture: { "structuredOutput": true }
import { client, labelTool, messages } from "../kit";

export async function run() {
  let response;
  try {
    response = await client.messages.create({
      model: "claude-sonnet-4-6",
      max_tokens: 1024,
      tools: [labelTool],
      tool_choice: { type: "tool", name: "set_label" },
      messages,
    });
  } catch (error) {
    throw new Error("Claude is not available", { cause: error });
  }

  if (response.stop_reason === "max_tokens") throw new Error("The message is too long");

  const block = response.content.find((b) => b.type === "tool_use");
  if (!block) throw new Error("No label");
  return block.input as { label: string };
}
