import { client, messages } from "../kit.js";

export function modelFor(severity) {
  return severity === "low" ? "claude-haiku-4-5" : "claude-sonnet-4-6";
}

async function summarise(bug) {
  const reply = await client.messages.create({ model: modelFor(bug.severity), max_tokens: 150, messages });
  return reply.content[0].text.trim();
}

export const summariseAll = (bugs) => Promise.all(bugs.map((bug) => summarise(bug)));
