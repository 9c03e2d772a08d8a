import { membersOf } from "../../flow/objects.js";
import { isNullish, isOpaque, type Value } from "../../flow/values.js";
import type { Dialect, Forcing } from "../dialect.js";
import { CONVERSE_BLOCKS } from "./blocks.js";

export const CONVERSE: Dialect = {
  paths: {
    model: ["modelId"],
    choice: ["toolConfig", "toolChoice"],
    tools: ["toolConfig", "tools"],
    system: ["system"],
    messages: ["messages"],
    maxTokens: ["inferenceConfig", "maxTokens"],
    thinking: ["additionalModelRequestFields", "thinking"],
    effort: ["additionalModelRequestFields", "output_config", "effort"],
    temperature: ["inferenceConfig", "temperature"],
    topP: ["inferenceConfig", "topP"],
    topK: ["additionalModelRequestFields", "top_k"],
  },
  otherPaths: {
    thinking: ["additionalModelRequestFields", "reasoning_config"],
    temperature: ["additionalModelRequestFields", "temperature"],
    topP: ["additionalModelRequestFields", "top_p"],
  },
  toolName: ["toolSpec", "name"],
  toolSchema: ["toolSpec", "inputSchema", "json"],
  content: ["output", "message", "content"],
  stopReason: "stopReason",
  facts: [],
  parsedEvents: "stream",
  isMessagesBody: false,
  takesPlainText: false,
  choices: { kindsOf: (choice) => [choice], isKnown: (choice) => !isOpaque(choice), forcingsIn, limitsCalls: false },
  blocks: CONVERSE_BLOCKS,
};

function forcingsIn(choice: Value): Forcing[] {
  if (choice.kind !== "object") return [];
  const has = (key: string): boolean => membersOf([choice], key).some(({ kind }) => kind === "object");
  if (has("tool")) return [{ value: choice, name: membersOf([choice], "tool", "name").filter((it) => !isNullish(it)) }];
  return has("any") ? [{ value: choice, name: undefined }] : [];
}
