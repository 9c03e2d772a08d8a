import { client, labelTool, messages } from "../kit.js";

function modelFor(task: string) {
  return task === "appeal" ? "claude-opus-5-5" : "claude-sonnet-5-5";
}

async function label(task: string) {
  const model = modelFor(task);
  const response = await client.messages.create({
    model,
    max_tokens: 5000,
    system: "Respond by calling the set_label tool.",
    ...(model === "claude-opus-5-5" && { output_config: { effort: "low" } }),
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    tools: [labelTool],
    tool_choice: { type: "auto" },
    messages,
  });
  const called = response.content.some((block) => block.type === "tool_use");
  if (!called || response.stop_reason === "max_tokens") {
    const why = JSON.stringify({ ...response, content: undefined });
    throw new Error(`No complete set_label call: ${why}`);
  }
  return response.content.find((block) => block.type === "tool_use")?.input;
}

export const run = async () => [await label("appeal"), await label("question")];
