import { client, messages } from "../kit.js";

const CHEAPER: Record<string, string | undefined> = {
  "claude-opus-5-5": "claude-sonnet-5-5",
  "claude-opus-4-6": "claude-sonnet-5-5",
  "claude-sonnet-5-5": "claude-haiku-4-5",
  "claude-sonnet-4-6": "claude-haiku-4-5",
};

export async function run() {
  const stops: (string | null)[] = [];
  let model: string | undefined = "claude-opus-5-5";
  while (model) {
    const reply = await client.messages.create({
      model,
      max_tokens: model === "claude-opus-5-5" ? 12000 : 8000,
      ...(model === "claude-opus-5-5" && { output_config: { effort: "low" } }),
      ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
      ...(model === "claude-haiku-4-5" && { temperature: 0 }),
      messages,
    });
    stops.push(reply.stop_reason);
    model = CHEAPER[model];
  }
  return stops;
}
