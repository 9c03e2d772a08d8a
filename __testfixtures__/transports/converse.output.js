import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";

export async function label(text, json) {
  const response = await new BedrockRuntimeClient().send(
    new ConverseCommand({
      modelId: "us.anthropic.claude-sonnet-5-5",
      system: [{ text: "Respond by calling the record_delay tool." }],
      inferenceConfig: { maxTokens: 1400 },
      additionalModelRequestFields: { thinking: { type: "between_tools" } },
      messages: [{ role: "user", content: [{ text }] }],
      toolConfig: {
        tools: [
          {
            toolSpec: {
              name: "record_delay",
              description:
                "Records the details of a late parcel. Call it once for every message that reports one.",
              inputSchema: { json },
            },
          },
        ],
        toolChoice: { auto: {} },
      },
    }),
  );
  if (response.stopReason === "max_tokens" || !response.output?.message?.content?.some((block) => block.toolUse)) {
    throw new Error(`No complete record_delay call: ${response.stopReason}`);
  }
  return response.output.message.content.find((block) => block.toolUse).toolUse.input;
}
