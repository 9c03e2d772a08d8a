import { client, labelTool, messages } from "../kit.js";

export async function run() {
  const first = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    tools: [labelTool],
    messages,
  });
  const call = first.content.find((block) => block.type === "tool_use");
  if (call) return call.input;
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages: [
      ...messages,
      { role: "assistant", content: first.content },
      { role: "user", content: "Label it." },
      { role: "user", content: "Respond by calling the set_label tool." },
    ],
  });
  if (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use")) {
    throw new Error(`No complete set_label call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
