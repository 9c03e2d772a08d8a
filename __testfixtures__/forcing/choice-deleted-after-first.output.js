import { client } from "../kit.js";

export async function ask(question, tools) {
  const params = {
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    system: "Start on each request by calling the search_orders tool.",
    thinking: { type: "between_tools" },
    tools,
    tool_choice: { type: "auto" },
    messages: [{ role: "user", content: question }],
  };
  let response = await client.messages.create(params);
  const called = response.content.some((block) => block.type === "tool_use" && block.name === "search_orders");
  if (!called || response.stop_reason === "max_tokens") {
    throw new Error(`No complete search_orders call: ${JSON.stringify({ ...response, content: undefined })}`);
  }
  delete params.tool_choice;
  while (response.stop_reason === "tool_use") {
    params.messages.push({ role: "assistant", content: response.content }, { role: "user", content: "None." });
    response = await client.messages.create(params);
  }
  return response.stop_reason;
}
