import { client, messages } from "../kit.js";

export function modelFor(severity) {
  return severity === "low" ? "claude-haiku-4-5" : "claude-sonnet-5-5";
}

async function summarise(bug) {
  const model = modelFor(bug.severity);
  const reply = await client.messages.create({
    model,
    max_tokens: 150,
    ...(model === "claude-sonnet-5-5" && { thinking: { type: "between_tools" } }),
    messages,
  });
  return reply.content[0].text.trim();
}

export const summariseAll = (bugs) => Promise.all(bugs.map((bug) => summarise(bug)));
