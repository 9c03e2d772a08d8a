import { isOff, thinkingType } from "../dialects/common/thinking-values.js";
import type { Intent } from "../dialects/intent.js";
import { isNullish } from "../flow/values.js";
import type { Request } from "../requests/request.js";
import type { Rule } from "./rule.js";

export const contentIndexRule: Rule = {
  name: "content-index",
  docs: {
    summary: "Finds reads of a response's content by position.",
    why: "The first block can be thinking, prose before a tool call or a fallback marker, and a refusal can have no block at all.",
    does: "Selects by type where the migration would break the read, or skips thinking where the wanted type is not evident. Gives a hint where the first block stays the same.",
    todo: "Select the block by its `type`, and handle its absence.",
    edits: true,
    before: "const block = response.content[0];",
    after: `const block = response.content.find((block) => block.type === "tool_use");`,
  },
};

/** Whether the run lets the reply start with a block that the code has not met there. */
export function firstBlockMayChange(request: Request, intent: Intent, thinksNow: boolean): boolean {
  if (intent.unforce) return true;
  if (request.alwaysForced) return false;
  const losesBudget = intent.badThinking.some((value) => !isOff(thinkingType(value)));
  const thinksUnasked = !intent.startsThinking && intent.suits[0]?.thinksByDefault === true;
  // Between tool calls, longer text arrives as thinking blocks even with thinking off.
  const thinksBetweenCalls = intent.newId !== undefined && request.tools.length > 0;
  return thinksNow || losesBudget || thinksBetweenCalls || isAdaptive(request, thinksUnasked);
}

/** For a request that is on a new model already. */
export function mayStartWithThinking(request: Request): boolean {
  const { model } = request;
  if (!model || model.version < 5.5 || request.alwaysForced || request.isGated("thinking")) return false;
  return isAdaptive(request, model.thinksByDefault);
}

function isAdaptive(request: Request, byDefault: boolean): boolean {
  return request.field("thinking").some((value) => (isNullish(value) ? byDefault : thinkingType(value) === "adaptive"));
}
