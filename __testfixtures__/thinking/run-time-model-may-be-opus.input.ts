import { client, messages } from "../kit.js";

export const PREMIUM_PLAN = { TITLE_MODEL: "claude-opus-5-5" };

const model = process.env.TITLE_MODEL ?? "claude-sonnet-4-6";

export const title = () => client.messages.create({ model, max_tokens: 64, messages });
