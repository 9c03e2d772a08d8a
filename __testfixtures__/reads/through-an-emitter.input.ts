import { EventEmitter } from "node:events";
import { client, messages } from "../kit.js";

const bus = new EventEmitter();
export const feed: string[] = [];
bus.on("reply", (message) => feed.push(message.content[0].text));

export async function publish() {
  const response = await client.messages.create({
    model: "claude-opus-4-6",
    max_tokens: 1024,
    messages,
  });
  bus.emit("reply", response);
}
