import prices from "./prices.json";
import { client, messages } from "../../kit.js";

const MODEL = "claude-sonnet-5-5";

export async function run() {
  await client.messages.create({
    model: MODEL,
    max_tokens: 1024,
    thinking: { type: "between_tools" },
    messages,
  });
  return prices[MODEL] > 0;
}
