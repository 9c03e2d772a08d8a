export type Body = Readonly<{
  model: "claude-opus-5-5" | "claude-opus-4-6" | "claude-haiku-4-5";
  max_tokens: number;
  temperature?: number;
  tools: readonly object[];
  tool_choice: { type: "any" } | { type: "tool"; name: string } | { type: "auto" };
  messages: readonly object[];
  system?: string;
  output_config?: { effort: string };
}>;

export type Reply = { content: Record<string, unknown>[] };
