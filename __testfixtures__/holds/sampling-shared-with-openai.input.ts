import OpenAI from "openai";
import { client, messages } from "../kit.js";

const openai = new OpenAI();

const sampling = () => ({ temperature: 0.2 });

export function askClaude() {
  return client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: 1024,
    ...sampling(),
    messages,
  });
}

export const askGpt = () => openai.chat.completions.create({ model: "gpt-4o", ...sampling(), messages });
