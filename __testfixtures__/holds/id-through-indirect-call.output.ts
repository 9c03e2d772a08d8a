import type Anthropic from "@anthropic-ai/sdk";
import { client, messages } from "../kit.js";

const send = (params: Anthropic.MessageCreateParamsNonStreaming) => client.messages.create(params);

export async function run() {
  // TODO(tool-migrate): not migrated. Give each request its own model id.
  // TODO(tool-migrate): not migrated. Give the Claude request settings of its own, and run again.
  const params = { model: "claude-opus-4-8", max_tokens: 1024, messages };
  const first = await client.messages.create(params);
  const second = await send.call(null, params);
  return [first.stop_reason, (second.content[0] as Anthropic.TextBlock).text];
}
