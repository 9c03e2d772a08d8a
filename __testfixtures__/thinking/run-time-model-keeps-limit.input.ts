import { client, messages } from "../kit.js";

// Cheaper than claude-opus-5-5.
const model = process.env.TITLE_MODEL ?? "claude-sonnet-4-6";

export const title = () => client.messages.create({ model, max_tokens: 64, messages });
