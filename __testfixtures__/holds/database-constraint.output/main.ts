import { client, messages } from "../../kit.js";

export const chat = () => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 1024, messages });
