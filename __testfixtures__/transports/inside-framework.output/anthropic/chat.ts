import Anthropic from "@anthropic-ai/sdk";

export function invoke(messages: Anthropic.MessageParam[], tools: Anthropic.Tool[], choice?: Anthropic.ToolChoice) {
  return new Anthropic().messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    tools,
    // TODO(tool-migrate): not migrated. Check that this never forces a tool or disables thinking, then run with --unsafe.
    tool_choice: choice,
    messages,
  });
}
