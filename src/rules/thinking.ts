import { thinkingOff, type Model, type ThinkingType } from "../claude/models.js";
import { isOff, isOtherProvidersLimit, takesMoreTokens, thinkingType } from "../dialects/common/thinking-values.js";
import { thinkingChanges } from "../dialects/common/thinking.js";
import { holdOf, type Hold } from "../dialects/hold.js";
import { NO_NEEDS, THINKING_ROOM, type Needs, type Target } from "../dialects/intent.js";
import type { Note } from "../dialects/note.js";
import { isNullish, type Value } from "../flow/values.js";
import type { Request } from "../requests/request.js";
import { failsToday, writtenToday } from "./fails-today.js";
import { losesForcing } from "./forced-tool-choice.js";
import type { Fate, Rule, Ruling } from "./rule.js";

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
  run,
  remark,
};

function run(request: Request, target: Target): Ruling {
  const unforce = losesForcing(request, target);
  const needs = needsOf(request, target, unforce);
  const intent = { ...target, ...NO_NEEDS, ...needs, unforce };
  const changes = request.dialect.framework ? [] : thinkingChanges(request, intent);
  return { needs, changes, holds: [...rejectedEffort(request, target), ...budgetOnUnknown(request, needs)] };
}

function needsOf(
  request: Request,
  target: Target,
  unforce: boolean,
): Omit<Needs, "unforce" | "dropSampling" | "namesOldModel"> {
  const { goal, suits, runtime, keepsModel } = target;
  const { model } = request;
  // With --keep-model and a run-time model, what works today stays.
  const judges = keepsModel && runtime ? suits.filter((it) => it === model) : suits;
  const badThinking = request.sent("thinking").filter((value) => judges.some((judge) => rejects(judge, value)));
  const off = runtime ? undefined : thinkingOff(suits[0] ?? goal);
  return {
    badThinking,
    startsThinking: suits.some((it) => it.thinksByDefault) && didNotThink(request, unforce, badThinking),
    off,
    offOnGoal: model && !keepsModel ? thinkingOff(goal) : off,
    needsTextRoom: request.forcings.length > 0 && takesMoreTokens(model, goal),
  };
}

function rejects(model: Model, thinking: Value): boolean {
  const type = thinkingType(thinking) as ThinkingType | undefined;
  return type !== undefined && !model.thinking.includes(type);
}

function didNotThink(request: Request, unforce: boolean, badThinking: readonly Value[]): boolean {
  const staysForced = request.alwaysForced && !unforce;
  if (staysForced) return false;
  if (badThinking.some((value) => isOff(thinkingType(value)))) return true;
  if (!request.field("thinking").some(isNullish)) return false;
  if (unforce) return true;
  // A model that is not known may be an old one. Once the limit has room, nothing is left to prepare.
  return request.model ? !request.model.thinksByDefault : isTight(request);
}

function isTight(request: Request): boolean {
  const isLow = (limit: Value): boolean =>
    limit.kind === "literal" && typeof limit.value === "number" && limit.value > 0 && limit.value < THINKING_ROOM;
  return request.field("maxTokens").some((limit) => isLow(limit) && !isOtherProvidersLimit(limit));
}

/** Haiku and the models before 4.6 take a budget and no `adaptive`, and nothing shows that the model is none of them. */
function budgetOnUnknown({ model }: Request, { badThinking }: Pick<Needs, "badThinking">): Hold[] {
  const budget = model ? undefined : badThinking.find((value) => thinkingType(value) === "enabled");
  return budget ? [holdOf("budget-on-unknown-model", budget.node, {})] : [];
}

function rejectedEffort(request: Request, { goal, newId, addedId }: Target): Hold[] {
  if (goal.effort || (newId ?? addedId) === undefined) return [];
  const [effort] = request.sent("effort");
  return effort ? [holdOf("no-effort", effort.node, { target: goal.id })] : [];
}

function remark(request: Request, { isHeld }: Fate): Note[] {
  const { model } = request;
  if (!isHeld || !model) return [];
  return writtenToday(request, "thinking")
    .filter((value) => rejects(model, value))
    .map((value) => failsToday("thinking", model, `\`${thinkingType(value)}\` thinking`, value));
}
