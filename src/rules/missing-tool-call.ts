import type { Rule } from "./rule.js";

export const missingToolCallRule: Rule = {
  name: "missing-tool-call",
  docs: {
    summary: "Makes a skipped, refused or cut-off tool call loud.",
    why: "Without forcing, the model can answer in prose. That, a refusal and a reply cut off at `max_tokens` are all HTTP 200, so no error rate shows them.",
    does: "Throws right after the response if it was cut off or holds no call. Your own `if` for a missing call stays; if it returns or carries on, it gains a `console.warn` and a review finding. Where no guard can be placed, the request is held.",
    todo: "A fallback that forcing kept idle can now run. Decide whether it should retry, throw or stay.",
    edits: true,
    before: "const response = await client.messages.create(request);",
    after:
      'const response = await client.messages.create(request);\nconst called = response.content.some((block) => block.type === "tool_use");\nif (!called || response.stop_reason === "max_tokens") {\n  const why = JSON.stringify({ ...response, content: undefined });\n  throw new Error(`No complete classify call: ${why}`);\n}',
  },
};
