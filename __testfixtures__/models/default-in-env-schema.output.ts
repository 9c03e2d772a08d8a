import { z } from "zod";
import { client, labelTool, messages } from "../kit.js";

// TODO(tool-migrate): set MODEL to claude-sonnet-5-5 where it is deployed.
const env = z.object({ MODEL: z.string().default("claude-sonnet-5-5") }).parse(process.env);

export async function label() {
  const response = await client.messages.create({
    model: env.MODEL,
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    ...(env.MODEL === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
