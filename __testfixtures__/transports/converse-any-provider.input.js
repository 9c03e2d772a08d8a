import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";

const bedrock = new BedrockRuntimeClient({});
const modelId = process.env.BEDROCK_MODEL ?? "us.anthropic.claude-opus-4-6-v1";

export function summarise(text) {
  return bedrock.send(
    new ConverseCommand({
      modelId,
      messages: [{ role: "user", content: [{ text }] }],
      inferenceConfig: { maxTokens: 1000, temperature: 0.2 },
    }),
  );
}
