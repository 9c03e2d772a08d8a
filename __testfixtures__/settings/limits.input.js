import { client, messages } from "../kit.js";

const model = "claude-opus-4-8";
const WORDS = 150;

export const warm = () => client.messages.create({ model, max_tokens: 0, messages });
export const capped = () => client.messages.create({ model, max_tokens: Number(process.env.CAP), messages });
export const quoted = () => client.messages.create({ model, max_tokens: WORDS, system: `Under ${WORDS} words.`, messages });
export const perLine = (lines) => client.messages.create({ model, max_tokens: lines.length * 40, messages });
