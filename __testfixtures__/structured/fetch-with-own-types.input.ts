// fixture: { "structuredOutput": true }
interface Reply {
  content: { type: string; name?: string; input?: { mood: string } }[];
}

export async function run() {
  const body = {
    model: "claude-sonnet-4-6",
    max_tokens: 600,
    tools: [{
      name: "rate_mood",
      description: `Rates the mood of a diary entry.
Sarcasm counts as sad.`,
      input_schema: {
        type: "object",
        description: "One rating",
        properties: { mood: { type: "string", enum: ["glad", "sad"] } },
        required: ["mood"],
      },
    }],
    tool_choice: { type: "any" },
    messages: [{ role: "user", content: "A diary entry." }],
  };
  const response = await fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const data = (await response.json()) as Reply;
  const call = data.content.find((b) => b.type === "tool_use");
  return call?.input?.mood ?? "unknown";
}
