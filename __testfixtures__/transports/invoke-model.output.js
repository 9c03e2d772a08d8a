import { BedrockRuntimeClient, InvokeModelCommand } from "@aws-sdk/client-bedrock-runtime";
import { client, labelTool, messages } from "../kit.js";

export async function label() {
  const command = new InvokeModelCommand({
    modelId: "global.anthropic.claude-sonnet-5-5",
    body: JSON.stringify({
      anthropic_version: "bedrock-2023-05-31",
      max_tokens: 1400,
      system: "Respond by calling the set_label tool.",
      thinking: { type: "between_tools" },
      tools: [labelTool],
      tool_choice: { type: "auto" },
      messages,
    }),
  });
  const output = await new BedrockRuntimeClient().send(command);
  const response = JSON.parse(new TextDecoder().decode(output.body));
  const called = response.content?.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use").input;
}
