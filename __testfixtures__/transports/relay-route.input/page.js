async function post(body) {
  const response = await fetch("/api/claude", { method: "POST", body: JSON.stringify(body) });
  return response.json();
}

export async function caption(text) {
  const reply = await post({
    model: "claude-opus-4-6",
    max_tokens: 1000,
    temperature: 0.2,
    messages: [{ role: "user", content: text }],
  });
  return reply.content[0].text;
}

export function plain(messages) {
  return fetch("/plain", {
    method: "POST",
    body: JSON.stringify({ model: "claude-sonnet-4-6", max_tokens: 500, messages }),
  });
}
