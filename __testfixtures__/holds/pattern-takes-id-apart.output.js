import { client, messages } from "../kit.js";

const MODEL = "claude-opus-4-5-20251101";
// TODO(tool-migrate): not migrated. Make it match claude-opus-5-5 too, and run again.
export const snapshot = /\d{8}$/.exec(MODEL)[0];

export const ask = () => client.messages.create({ model: MODEL, max_tokens: 300, messages });
