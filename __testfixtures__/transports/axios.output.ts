import axios from "axios";
import { labelTool, messages } from "../kit.js";

export async function label() {
  const { data } = await axios.post("https://api.anthropic.com/v1/messages", {
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = data.content?.some(
    (block: { type: string }) => block.type === "tool_use",
  );
  if (!called || data.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...data, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return data.content.find((block: { type: string }) => block.type === "tool_use").input;
}
