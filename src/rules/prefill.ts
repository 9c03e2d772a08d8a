import { holdOf, type Hold } from "../dialects/hold.js";
import type { Target } from "../dialects/intent.js";
import { prefillFlags } from "../requests/prefill-flag.js";
import type { Request } from "../requests/request.js";
import type { Rule, Ruling } from "./rule.js";

export const prefillRule: Rule = {
  name: "prefill",
  docs: {
    summary: "Reports a conversation that ends with an assistant turn.",
    why: "From 4.6 on, a prefilled reply is answered with HTTP 400.",
    does: "Reports the prefill and holds the request, as the code that reads the reply usually depends on it.",
    todo: "Remove the turn and ask for the format in the prompt, or use `output_config.format` for JSON. Then run again.",
    edits: false,
    before: `messages: [\n  { role: "user", content: question },\n  { role: "assistant", content: "{" },\n],`,
    after: `messages: [\n  { role: "user", content: question },\n],\noutput_config: { format: { type: "json_schema", schema } },`,
  },
  run,
};

/** For a prefill behind a flag, the plan must show that the new model's entry clears it. */
function run(request: Request, target: Target): Ruling {
  const moves = (target.newId ?? target.addedId) !== undefined;
  return { holds: moves && prefillFlags(request).length > 0 ? [] : prefillHolds(request, target) };
}

export function prefillHolds({ prefill }: Request, { goal }: Target): Hold[] {
  return prefill && !goal.prefill ? [holdOf("prefill", prefill.node, { target: goal.id })] : [];
}
