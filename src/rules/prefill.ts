import { holdOf } from "../dialects/hold.js";
import type { Target } from "../dialects/intent.js";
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

function run(request: Request, { goal }: Target): Ruling {
  const prefill = goal.prefill ? undefined : request.prefill;
  return { holds: prefill ? [holdOf("prefill", prefill.node, { target: goal.id })] : [] };
}
