import { EventEmitter } from "node:events";
import { client, messages } from "../kit.js";

const bus = new EventEmitter();
export const feed: string[] = [];
bus.on("reply", (message) => feed.push(message.content.find((block: { type: string }) => block.type === "text").text));

export async function publish() {
  const response = await client.messages.create({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages,
  });
  bus.emit("reply", response);
}
