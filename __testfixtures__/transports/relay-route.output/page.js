async function post(body) {
  const response = await fetch("/api/claude", { method: "POST", body: JSON.stringify(body) });
  return response.json();
}

export async function caption(text) {
  const reply = await post({
    model: "claude-opus-5-5",
    max_tokens: 5000,
    output_config: { effort: "low" },
    messages: [{ role: "user", content: text }],
  });
  return reply.content.find((block) => block.type === "text").text;
}

export function plain(messages) {
  return fetch("/plain", {
    method: "POST",
    body: JSON.stringify({
      model: "claude-sonnet-5-5",
      max_tokens: 500,
      thinking: { type: "between_tools" },
      messages,
    }),
  });
}
