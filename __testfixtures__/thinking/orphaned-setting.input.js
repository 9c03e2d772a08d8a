import { client, messages } from "../kit.js";

export const SETTINGS = {
  title: { limit: 50, temperature: 0.3 },
  story: { limit: 4000, temperature: 0.9 },
  tags: { limit: 50, temperature: 0 },
};

export function title() {
  return client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: SETTINGS.title.limit,
    temperature: SETTINGS.title.temperature,
    messages,
  });
}

export function story() {
  console.log(`Writing at ${SETTINGS.story.temperature}`);
  return client.messages.create({
    model: "claude-sonnet-4-6",
    max_tokens: SETTINGS.story.limit,
    temperature: SETTINGS.story.temperature,
    messages,
  });
}

export const tags = () => [
  client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 50, temperature: SETTINGS.tags.temperature, messages }),
  client.messages.create({ model: "claude-haiku-4-5", max_tokens: 50, temperature: SETTINGS.tags.temperature, messages }),
];

export function chat(limit, temperature = 0.7) {
  return client.messages.create({ model: "claude-sonnet-4-6", max_tokens: limit, temperature, messages });
}
