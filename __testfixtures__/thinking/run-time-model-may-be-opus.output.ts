import { client, messages } from "../kit.js";

export const PREMIUM_PLAN = { TITLE_MODEL: "claude-opus-5-5" };

// TODO(tool-migrate): set TITLE_MODEL to claude-sonnet-5-5 where it is deployed.
const model = process.env.TITLE_MODEL ?? "claude-sonnet-5-5";

export const title = () => client.messages.create({
  model,
  max_tokens: 4000,
  ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
  messages,
});
