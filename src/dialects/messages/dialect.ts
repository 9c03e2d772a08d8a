import type { Dialect } from "../dialect.js";
import { MESSAGES_BLOCKS } from "./blocks.js";
import { MESSAGES_CHOICES } from "./choices.js";

export const MESSAGES: Dialect = {
  paths: {
    model: ["model"],
    choice: ["tool_choice"],
    tools: ["tools"],
    system: ["system"],
    messages: ["messages"],
    maxTokens: ["max_tokens"],
    thinking: ["thinking"],
    effort: ["output_config", "effort"],
    temperature: ["temperature"],
    topP: ["top_p"],
    topK: ["top_k"],
  },
  toolName: ["name"],
  toolSchema: ["input_schema"],
  content: ["content"],
  stopReason: "stop_reason",
  facts: ["model", "stop_details"],
  isMessagesBody: true,
  takesPlainText: true,
  choices: MESSAGES_CHOICES,
  blocks: MESSAGES_BLOCKS,
};
