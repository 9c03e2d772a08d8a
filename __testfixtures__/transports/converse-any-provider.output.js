import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";

const bedrock = new BedrockRuntimeClient({});
// TODO(tool-migrate): set BEDROCK_MODEL to us.anthropic.claude-opus-5-5 where it is deployed.
const modelId = process.env.BEDROCK_MODEL ?? "us.anthropic.claude-opus-5-5";

export function summarise(text) {
  return bedrock.send(
    new ConverseCommand({
      modelId,
      messages: [{ role: "user", content: [{ text }] }],
      inferenceConfig: { maxTokens: /claude|application-inference-profile/.test(modelId) ? 5000 : 1000, ...(!/claude|application-inference-profile/.test(modelId) && { temperature: 0.2 }) },
      ...(modelId === "us.anthropic.claude-opus-5-5" && { additionalModelRequestFields: { output_config: { effort: "low" } } }),
    }),
  );
}
