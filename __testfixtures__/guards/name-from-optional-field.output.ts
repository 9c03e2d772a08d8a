import { client, labelTool, messages, searchTool } from "../kit.js";

/** A tool call is asked for, not forced, so a reply can lack it. */
function assertToolCall(
  response: {
    stop_reason?: string | null;
    content?: { type?: string; name?: string }[];
  },
  tool?: string,
): void {
  const called = response.content?.some((block) => block.type === "tool_use" && block.name === tool);
  if (!called || response.stop_reason === "max_tokens") {
    throw new Error(`No complete ${tool} call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
}

async function ask(options: { step?: { tool: string } }) {
  const response = await client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    ...(options.step ? { system: `Respond by calling the ${options.step.tool} tool.` } : {}),
    thinking: { type: "between_tools" },
    tools: [labelTool, searchTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (options.step) {
    assertToolCall(response, options.step.tool);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const run = () => ask(JSON.parse(process.env.OPTIONS ?? '{ "step": { "tool": "set_label" } }'));
