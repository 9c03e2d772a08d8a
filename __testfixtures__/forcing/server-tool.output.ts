import { client, messages } from "../kit.js";

export async function research() {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the web_search tool.",
    thinking: { type: "between_tools" },
    tools: [{ type: "web_search_20250305", name: "web_search" }],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((b) => b.type.endsWith("tool_use"));
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete web_search call: ${why}`);
  }
  return response.content.filter((block) => block.type === "text");
}
