import { z } from "zod";
import { client, messages } from "../kit.js";

const Settings = z.object({ model: z.enum(["claude-sonnet-5-5", "claude-sonnet-4-6", "claude-haiku-4-5"]) });
const MODEL = "claude-sonnet-5-5";

export function chat() {
  Settings.parse({ model: MODEL });
  return client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
}
