import axios from "axios";
import { labelTool, messages } from "../kit.js";

const api = axios.create({ baseURL: "https://api.anthropic.com/v1" });

export async function label() {
  const response = await api.post("/messages", {
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Respond by calling the set_label tool.",
    thinking: { type: "between_tools" },
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.data.content?.some((b) => b.type === "tool_use");
  if (!called || response.data.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response.data, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.data.content.find((block) => block.type === "tool_use").input;
}
