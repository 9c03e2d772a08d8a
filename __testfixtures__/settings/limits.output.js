import { client, messages } from "../kit.js";

const model = "claude-opus-5-5";
const WORDS = 150;

export const warm = () => client.messages.create({ model, max_tokens: 0, output_config: { effort: "low" }, messages });
// TODO(tool-migrate): thinking counts against this limit. Add about 4000 where it is set.
export const capped = () => client.messages.create({
  model,
  max_tokens: Number(process.env.CAP),
  output_config: { effort: "low" },
  messages,
});
export const quoted = () => client.messages.create({ model, max_tokens: WORDS + 4000, output_config: { effort: "low" }, system: `Under ${WORDS} words.`, messages });
export const perLine = (lines) => client.messages.create({
  model,
  max_tokens: Math.max(lines.length * 40, 8000),
  output_config: { effort: "low" },
  messages,
});
