import { client, messages } from "../kit.js";

export const MODELS = [
  { id: "claude-opus-5-5", title: "Opus 5.5" },
  { id: "claude-opus-4-6", title: "Opus 4.6" },
  { id: "claude-sonnet-5-5", title: "Sonnet 5.5" },
  { id: "claude-sonnet-4-6", title: "Sonnet 4.6" },
  { id: "claude-haiku-4-5", title: "Haiku 4.5" },
];

export function chat(selected: number) {
  return client.messages.create({
    model: MODELS[selected].id,
    max_tokens: MODELS[selected].id === "claude-opus-5-5" ? 5000 : 1024,
    ...(MODELS[selected].id === "claude-opus-5-5" && { output_config: { effort: "low" } }),
    ...(MODELS[selected].id === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    messages,
  });
}
