import { client, labelTool, messages } from "../kit.js";

function claude(options) {
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: 1400,
    thinking: { type: "between_tools" },
    ...(options.choice?.type === "tool" ? { system: `Respond by calling the ${options.choice.name} tool.` } : {}),
    tools: options.tools,
    tool_choice: options.choice?.type === "tool" ? { type: "auto" } : options.choice,
    messages,
  }).then((response) => {
    if (
      options.choice?.type === "tool" &&
      (response.stop_reason === "max_tokens" || !response.content.some((block) => block.type === "tool_use"))
    ) {
      throw new Error(`No complete ${options.choice.name} call: ${JSON.stringify({ ...response, content: undefined })}`);
    }
    return response;
  });
}

const providers = new Map([["claude", claude]]);

export async function run() {
  const reply = await claude({});
  const labelled = await providers.get("claude")({ tools: [labelTool], choice: { type: "tool", name: "set_label" } });
  return [reply.content[0].text, labelled.content.find((block) => block.type === "tool_use").input];
}
