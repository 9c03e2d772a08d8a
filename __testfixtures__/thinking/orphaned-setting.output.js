import { client, messages } from "../kit.js";

export const SETTINGS = {
  title: { limit: 50 },
  story: { limit: 4000, temperature: 0.9 },
  tags: { limit: 50, temperature: 0 },
};

export function title() {
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: SETTINGS.title.limit,
    thinking: { type: "between_tools" },
    messages,
  });
}

export function story() {
  console.log(`Writing at ${SETTINGS.story.temperature}`);
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: SETTINGS.story.limit,
    thinking: { type: "between_tools" },
    messages,
  });
}

export const tags = () => [
  client.messages.create({ model: "claude-sonnet-5-5", max_tokens: 50, thinking: { type: "between_tools" }, messages }),
  client.messages.create({ model: "claude-haiku-4-5", max_tokens: 50, temperature: SETTINGS.tags.temperature, messages }),
];

export function chat(limit) {
  return client.messages.create({
    model: "claude-sonnet-5-5",
    max_tokens: limit,
    thinking: { type: "between_tools" },
    messages,
  });
}
