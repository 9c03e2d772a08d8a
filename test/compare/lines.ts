import type { Outcome } from "../../src/rollout/observe/index.js";

const CALLED: Outcome = {
  v: 1,
  time: "2027-01-04T09:00:00.000Z",
  outcome: "called",
  status: 200,
  model: "claude-sonnet-5-5",
  stream: false,
  thread: false,
  tools: ["lookup"],
  tool_choice: "auto",
  results: 0,
  unanswered: 0,
  answered_by: "claude-sonnet-5-5",
  called: ["lookup"],
  blocks: ["tool_use"],
  stop_reason: "tool_use",
  refusal_category: null,
  fallback: false,
  error: null,
  tokens: { input: 100, output: 20, cache_read: 0, cache_write: 0 },
};

export const SKIPPED: Partial<Outcome> = { outcome: "no_call", called: [], stop_reason: "end_turn" };

/** `count` outcomes: calls, unless `changes` says otherwise. */
export function lines(count: number, changes: Partial<Outcome> = {}): Outcome[] {
  return Array<Outcome>(count).fill({ ...CALLED, ...changes });
}
