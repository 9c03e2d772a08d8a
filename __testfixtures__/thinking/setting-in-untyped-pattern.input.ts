import { client, messages } from "../kit.js";

const extras = { top_k: 5 };

function ask({ limit = 500, temperature = 0 } = {}) {
  return client.messages.create({ model: "claude-sonnet-4-6", max_tokens: limit, temperature, ...extras, messages });
}

export const story = () => ask({ temperature: 0.9 });
export const title = () => ask({ limit: 50 });
