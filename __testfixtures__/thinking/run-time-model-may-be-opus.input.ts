import { client, messages } from "../kit.js";

// Set to claude-opus-5-5 for the premium plan.
const model = process.env.TITLE_MODEL ?? "claude-sonnet-4-6";

export const title = () => client.messages.create({ model, max_tokens: 64, messages });
