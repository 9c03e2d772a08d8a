/** How the Messages API and Bedrock's Converse spell the same things. */

export type Field =
  | "model"
  | "choice"
  | "tools"
  | "system"
  | "messages"
  | "maxTokens"
  | "thinking"
  | "effort"
  | "temperature"
  | "topP"
  | "topK";

export const SAMPLING_FIELDS = ["temperature", "topP", "topK"] as const;
export type BlockType = "text" | "tool_use";

export interface Dialect {
  paths: Record<Field, readonly string[]>;
  /** From a tool's entry to its name and its schema. */
  toolName: readonly string[];
  toolSchema: readonly string[];
  /** From a reply to its blocks. */
  content: readonly string[];
  stopReason: string;
  /** Blocks and choices carry a `type`, as opposed to being told apart by their one key. */
  tagged: boolean;
}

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
  tagged: true,
};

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
  toolName: ["toolSpec", "name"],
  toolSchema: ["toolSpec", "inputSchema", "json"],
  content: ["output", "message", "content"],
  stopReason: "stopReason",
  tagged: false,
};
