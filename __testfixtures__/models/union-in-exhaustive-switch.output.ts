import { client, messages } from "../kit.js";

type ModelId = "claude-sonnet-5-5" | "claude-sonnet-4-6" | "claude-haiku-4-5";

const MODEL: ModelId = "claude-sonnet-5-5";

export function title(model: ModelId): string {
  switch (model) {
    case "claude-sonnet-5-5":
    case "claude-sonnet-4-6":
      return "Sonnet";
    case "claude-haiku-4-5":
      return "Haiku";
  }
}

export function chat() {
  return client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
}
