import { client, messages } from "../kit.js";

const extras = {};

function ask({ limit = 500, temperature: _temperature = 0 } = {}) {
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: limit,
    thinking: { type: "between_tools" },
    ...extras,
    messages,
  });
}

export const story = () => ask({ temperature: 0.9 });
export const title = () => ask({ limit: 50 });
