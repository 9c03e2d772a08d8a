import { z } from "zod";
import { client, labelTool, messages } from "../kit.js";

const env = z.object({ MODEL: z.string().default("claude-sonnet-5-5") }).parse(process.env);

export async function label() {
  const response = await client.messages.create({
    // TODO(tool-migrate): set MODEL to claude-sonnet-5-5 where it is deployed.
    model: env.MODEL,
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    ...(env.MODEL === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  if (
    response.stop_reason === "max_tokens" ||
    !response.content.some((block) => block.type === "tool_use")
  ) {
    throw new Error(
      `No complete set_label call from ${response.model} (stop_reason: ${response.stop_reason}, stop_details: ${JSON.stringify(response.stop_details)})`,
    );
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}
