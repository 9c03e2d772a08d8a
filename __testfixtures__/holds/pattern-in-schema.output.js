import { z } from "zod";
import { client, messages } from "../kit.js";

// TODO(tool-migrate): not migrated. Make it match claude-sonnet-5-5 too, and run again.
export const modelName = z.string().regex(/^claude-\w+-4-/);

export const ask = () => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 300, messages });
