import type { Rule } from "./rule.js";

export const thinkingRule: Rule = {
  name: "thinking",
  docs: {
    summary: "Rewrites `thinking` as the target needs, and leaves room in `max_tokens`.",
    why: "Sonnet and Opus 5.5 reject `disabled` and token budgets, and think when `thinking` is omitted. Thinking is billed and counts against `max_tokens`.",
    does: "Keeps thinking off where the target allows it, which on Sonnet 5.5 is `between_tools`. Elsewhere it sets the effort to `low` and raises `max_tokens`. A budget becomes `adaptive`. A limit that an operator sets is reported, and stays.",
    todo: "No budget maps to an effort, so measure cost and quality and set `output_config.effort` to suit.",
    edits: true,
    before: `thinking: { type: "disabled" },`,
    after: `thinking: { type: "between_tools" },`,
  },
};
