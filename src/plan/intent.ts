/** What the facts about models ask of one request, before any question of where to edit. */
import { ANY_NEW_MODEL, goalOf } from "../claude/goal.js";
import { thinkingOff, type Model, type ThinkingType } from "../claude/models.js";
import type { Change } from "../dialects/change.js";
import { samplingChanges } from "../dialects/common/sampling.js";
import { isOff, takesMoreTokens, thinkingType } from "../dialects/common/thinking-values.js";
import { thinkingChanges } from "../dialects/common/thinking.js";
import { SAMPLING_FIELDS, type Field } from "../dialects/dialect.js";
import { THINKING_ROOM, type Intent } from "../dialects/intent.js";
import { isNullish, stringIn, type Value } from "../flow/values.js";
import type { Options } from "../model/result.js";
import { newIdFor } from "../requests/ids/new-id.js";
import type { Request } from "../requests/request.js";

type Route = Pick<Intent, "goal" | "suits" | "runtime" | "newId" | "addedId">;

function routeOf(request: Request, options: Options): Route | undefined {
  const { id, model } = request;
  const runtime = request.runtimeIds.length > 0;
  const isClaude = id === undefined ? runtime : model !== undefined;
  const goal = isClaude ? goalOf(model, options) : undefined;
  if (!goal) return undefined;
  const suits = modelsToSuit(request, goal, options);
  const moves = id !== undefined && goal !== model && !options.keepModel;
  const goalId = moves ? newIdFor(id, goal, options, request.sink) : undefined;
  if (!request.isFromMenu) return { goal, runtime, suits, newId: goalId };
  // A picker that offers the goal has a request of its own for it.
  const isOffered = goalId !== undefined && request.field("model").some((it) => stringIn([it]) === goalId);
  return isOffered ? undefined : { goal, runtime, suits, newId: undefined, addedId: goalId };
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
  const route = routeOf(request, options);
  // An id that stays is judged too where it is one of several, since a test may tell them apart.
  if (!route || (route.newId === undefined && !route.runtime && request.field("model").length < 2)) return request;
  const spell = (model: Model): string => {
    if (model === request.model && request.id !== undefined) return request.id;
    return newIdFor(request.id ?? model.id, model, options, request.sink);
  };
  return request.judgedUnder(route.suits.map((model) => ({ model, id: spell(model) })));
}

/** Undefined if the request is not selected, not on a known Claude model, or fine as it is. */
export function intentOf(request: Request, options: Options): Intent | undefined {
  const route = routeOf(request, options);
  if (!route) return undefined;
  const { goal, suits, runtime } = route;
  const { model } = request;
  const unforce = request.forcings.length > 0 && !goal.forcing;
  const badThinking = rejectedThinking(request, route, options);
  const off = runtime ? undefined : thinkingOff(suits[0] ?? goal);
  const hasDefault = model !== undefined && !options.keepModel;
  const intent: Intent = {
    ...route,
    unforce,
    dropSampling: goal.sampling ? [] : SAMPLING_FIELDS.filter((field) => sendsSampling(request, field)),
    badThinking,
    startsThinking: suits.some((it) => it.thinksByDefault) && didNotThink(request, unforce, badThinking),
    off,
    offOnGoal: hasDefault ? thinkingOff(goal) : off,
    needsTextRoom: request.forcings.length > 0 && takesMoreTokens(model, goal),
  };
  const isFirstStep = options.keepModel === true && model !== undefined && goal !== model;
  return isFirstStep || hasWork(request, intent) ? intent : undefined;
}

function rejectedThinking(request: Request, { suits, runtime }: Route, { keepModel }: Options): Value[] {
  // With --keep-model and a run-time model, what works today stays.
  const judges = keepModel && runtime ? suits.filter((it) => it === request.model) : suits;
  return request.sent("thinking").filter((value) => {
    const type = thinkingType(value) as ThinkingType | undefined;
    return type !== undefined && !judges.every(({ thinking }) => thinking.includes(type));
  });
}

/** With no id to move, keys that cannot be seen are the caller's affair. */
function sendsSampling(request: Request, field: Field): boolean {
  const isMoved = request.model !== undefined && !request.isFromMenu;
  return request.sent(field).some(({ slots }) => isMoved || slots.length > 0);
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
  return request.field("maxTokens").some(isLow);
}

function hasWork(request: Request, intent: Intent): boolean {
  if ((intent.newId ?? intent.addedId) !== undefined) return true;
  if (intent.unforce && !request.dialect.framework) return true;
  return changesOf(request, intent).some(({ kind }) => kind !== "note" && kind !== "effect");
}

/** What the request needs besides its id, in its dialect's spelling. */
export function changesOf(request: Request, intent: Intent): Change[] {
  const { framework } = request.dialect;
  // The entry that a picker gains needs what a moved id does.
  if (framework) return framework.write(request, { ...intent, newId: intent.newId ?? intent.addedId });
  return [...samplingChanges(request, intent), ...thinkingChanges(request, intent)];
}
