export function wrapped(messages) {
  return fetch("/wrapped", {
    method: "POST",
    body: JSON.stringify({ model: "claude-sonnet-4-6", max_tokens: 500, messages }),
  });
}

export function checked(messages) {
  return fetch("/checked", {
    method: "POST",
    body: JSON.stringify({ model: "claude-sonnet-4-6", max_tokens: 500, messages }),
  });
}
