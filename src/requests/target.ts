/** Which model a request goes to, and which ones it must then suit. */
import { ANY_NEW_MODEL, goalOf } from "../claude/goal.js";
import { findMisdated, type Model } from "../claude/models.js";
import type { Target } from "../dialects/intent.js";
import { stringIn } from "../flow/values.js";
import type { Options } from "../model/result.js";
import { newIdFor } from "./ids/new-id.js";
import type { Request } from "./request.js";

/** Undefined if the request is not selected, or not on a known Claude model. */
export function targetOf(request: Request, options: Options): Target | undefined {
  const { id, model } = request;
  const runtime = request.runtimeIds.length > 0;
  const isClaude = id === undefined ? runtime && !request.isOtherProviders : model !== undefined;
  const goal = isClaude ? goalOf(model, options) : undefined;
  if (!goal) return undefined;
  const suits = modelsToSuit(request, goal, options);
  // An id with a made-up date gets a 404, so it is put right even where its model stays.
  const isMended = id !== undefined && findMisdated(id) !== undefined && !request.isFromMenu;
  const moves = id !== undefined && (goal !== model || isMended) && !options.keepModel;
  const goalId = moves ? newIdFor(id, goal, options, request.sink) : undefined;
  const target = { goal, runtime, suits, keepsModel: options.keepModel === true };
  if (!request.isFromMenu) return { ...target, newId: goalId };
  // A picker that offers the goal has a request of its own for it.
  const isOffered = goalId !== undefined && request.field("model").some((it) => stringIn([it]) === goalId);
  return isOffered ? undefined : { ...target, newId: undefined, addedId: goalId };
}

function modelsToSuit({ model, runtimeIds, isRetired }: Request, goal: Model, options: Options): Model[] {
  if (runtimeIds.length === 0) return [options.keepModel && model ? model : goal];
  const staysOld = goal === model && goal.forcing;
  if (staysOld) return [goal];
  const today = model && !isRetired ? [model] : [];
  return [...new Set([goal, ...today, ...(options.to === undefined ? ANY_NEW_MODEL : [])])];
}

/** The request, with the author's tests of the model evaluated under each id that it can have after the run. */
export function judged(request: Request, options: Options): Request {
  const target = targetOf(request, options);
  if (!target) return request;
  // An id that stays is judged too where a test may tell it from others, or where an earlier run has judged it.
  const isFixed = target.newId === undefined && !target.runtime && request.field("model").length < 2;
  if (isFixed && target.goal.sampling) return request;
  const spell = (model: Model): string => {
    if (model === request.model && request.id !== undefined) return request.id;
    return newIdFor(request.id ?? model.id, model, options, request.sink);
  };
  return request.judgedUnder(target.suits.map((model) => ({ model, id: spell(model) })));
}
