import { client, messages } from "../kit.js";

type ModelId = "claude-sonnet-5-5" | "claude-sonnet-4-6" | "claude-haiku-4-5";

const MODEL: ModelId = "claude-sonnet-5-5";

export const chat = () =>
  client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
