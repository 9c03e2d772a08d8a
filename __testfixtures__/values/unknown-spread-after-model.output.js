import { client, messages } from "../kit.js";

const MODEL = "claude-sonnet-4-6";

export const greet = () => client.messages.create({ model: MODEL, max_tokens: 256, messages });

// TODO(tool-migrate): not migrated. Check that this never forces a tool, disables thinking or sets sampling, then run with --unsafe.
export const ask = (extra) => client.messages.create({ model: MODEL, max_tokens: 256, temperature: 0, messages, ...extra });
