interface Reply {
  content: { type: string; name?: string; input?: { mood: string }; text?: string }[];
  stop_reason?: string | null;
}

export async function run() {
  const body = {
    model: "claude-sonnet-5-5",
    max_tokens: 800,
    thinking: { type: "between_tools" as const },
    output_config: {
      format: {
        type: "json_schema" as const,
        schema: {
          type: "object",
          description: `Rates the mood of a diary entry.
Sarcasm counts as sad.` + "\n\n" + "One rating",
          properties: { mood: { type: "string", enum: ["glad", "sad"] } },
          required: ["mood"],
          additionalProperties: false,
        },
      },
    },
    messages: [{ role: "user", content: "A diary entry." }],
  };
  const response = await fetch("https://api.anthropic.com/v1/messages", { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const data = (await response.json()) as Reply;
  if (data.stop_reason !== "end_turn") {
    throw new Error(`No complete JSON: ${JSON.stringify({ ...data, content: undefined })}`);
  }
  const textBlock = data.content.find((b) => b.type === "text");
  return (JSON.parse(textBlock?.text ?? "null") as { mood: string })?.mood ?? "unknown";
}
