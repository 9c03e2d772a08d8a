import { BedrockRuntime } from "@aws-sdk/client-bedrock-runtime";

const bedrock = new BedrockRuntime();

export async function reply(text) {
  const response = await bedrock.converse({
    modelId: "us.anthropic.claude-opus-5-5",
    inferenceConfig: { maxTokens: 4000 },
    additionalModelRequestFields: { output_config: { effort: "low" } },
    messages: [{ role: "user", content: [{ text }] }],
  });
  return response.output.message.content.find((block) => block.text).text;
}
