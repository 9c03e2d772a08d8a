import type { Target } from "../dialects/intent.js";
import type { Note } from "../dialects/note.js";
import type { Request } from "../requests/request.js";
import type { Fate, Rule } from "./rule.js";

export const forcedToolChoiceRule: Rule = {
  name: "forced-tool-choice",
  docs: {
    summary: "Replaces a forced tool choice with `auto` and an instruction.",
    why: "Sonnet and Opus 5.5 and later answer a `tool_choice` of `any` or `tool` with HTTP 400, in token counting and batches too.",
    does: "Sets the choice to `auto`, adds a sentence that asks for the tool after the existing prompt, and adds the `missing-tool-call` guard: all three or none. A prompt that asks for the call already gets no sentence. `disable_parallel_tool_use` stays, and is added where the code answers only one call. Forcing stays where the target accepts it. Under `--structured-output` a forced extraction becomes `output_config.format`.",
    todo: "Check that the tool's description says when to call it. A held request keeps its model and its forcing until you clear the root cause that the report names.",
    edits: true,
    before: `system: "You sort tickets.",\ntool_choice: { type: "tool", name: "classify" },`,
    after: `system: "You sort tickets.\\n\\nRespond by calling the classify tool.",\ntool_choice: { type: "auto" },`,
  },
  run: (request, target) => ({ needs: { unforce: losesForcing(request, target) } }),
  remark,
};

export function losesForcing(request: Request, { goal }: Target): boolean {
  return request.forcings.length > 0 && !goal.forcing;
}

/** Says why a forced choice that this run leaves alone may stay. */
function remark(request: Request, { intent, isHeld }: Fate): Note[] {
  if (intent?.unforce || request.isOtherProviders) return [];
  const model = intent && !isHeld ? intent.goal : request.model;
  const stays = model?.forcing
    ? `${model.id} accepts a forced choice, so it stays.`
    : `This forced choice stays, as ${request.id ?? "its model"} is not being migrated.`;
  const message = `${stays} Sonnet and Opus 5.5 answer it with a 400.`;
  return request.forcings.map(({ value }) => ({ rule: "forced-tool-choice", status: "hint", at: value.node, message }));
}
