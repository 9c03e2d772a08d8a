/** What the facts about models ask of one request, before any question of where to edit. */
import { defaultTarget, findModel, thinkingOff, type Model, type ThinkingType } from "../claude/models.js";
import { isNullish } from "../flow/values.js";
import { isAboveHigh, isOff, takesMoreTokens, thinkingType } from "../dialects/common/thinking-values.js";
import { SAMPLING_FIELDS } from "../dialects/dialect.js";
import { newIdFor } from "../requests/ids/new-id.js";
import type { Request } from "../requests/request.js";
import type { Change } from "../dialects/change.js";
import { samplingChanges } from "../dialects/common/sampling.js";
import { thinkingChanges } from "../dialects/common/thinking.js";
import type { Options } from "../model/result.js";
import type { Intent } from "../dialects/intent.js";

export type { Intent };
export { isOff, thinkingType };

const ANY_NEW_MODEL = ["claude-sonnet-5-5", "claude-opus-5-5"].flatMap((id) => findModel(id) ?? []);

/** Where the options send a model, or one that is not known. Undefined if `--from` leaves it out. */
export function goalOf(model: Model | undefined, { to, from = [] }: Options): Model | undefined {
  if (from.length > 0 && !from.some((id) => findModel(id) === model)) return undefined;
  return findModel(to ?? "") ?? (model ? defaultTarget(model, from.length > 0) : ANY_NEW_MODEL[0]);
}

/** Undefined if the request is not selected, not on a known Claude model, or fine as it is. */
export function intentOf(request: Request, options: Options): Intent | undefined {
  const { id, model } = request;
  const runtime = request.runtimeIds.length > 0;
  const goal = (id === undefined ? runtime : model) && goalOf(model, options);
  if (!goal) return undefined;
  const chosen = options.to !== undefined;
  const staysOld = goal === model && goal.forcing;
  const others =
    runtime && !staysOld ? [...(model && !request.isRetired ? [model] : []), ...(chosen ? [] : ANY_NEW_MODEL)] : [];
  const suits = options.keepModel && model && !runtime ? [model] : [goal, ...others];

  const unforce = request.forcings.length > 0 && !goal.forcing;
  const thinking = request.sent("thinking");
  const badThinking = thinking.filter((value) => {
    const type = thinkingType(value) as ThinkingType | undefined;
    // With --keep-model and a run-time model, what works today stays.
    const judges = options.keepModel && runtime ? (model ? [model] : []) : suits;
    return type !== undefined && !judges.every((it) => it.thinking.includes(type));
  });
  const omits = request.field("thinking").some(isNullish);
  const wasQuiet = (omits && model?.thinksByDefault === false) || (omits && unforce);
  const staysForced = request.alwaysForced && !unforce;
  const losesOff = badThinking.some((value) => isOff(thinkingType(value)));
  const [off] = suits.map(thinkingOff);
  const intent: Intent = {
    goal,
    suits,
    runtime,
    newId:
      id !== undefined && goal !== model && !options.keepModel && !request.isFromMenu
        ? newIdFor(id, goal, options, request.sink)
        : undefined,
    unforce,
    dropSampling: goal.sampling ? [] : SAMPLING_FIELDS.filter((field) => request.sent(field).length > 0),
    badThinking,
    startsThinking: (wasQuiet || losesOff) && !staysForced && suits.some((it) => it.thinksByDefault),
    off: runtime ? undefined : off,
    offOnGoal: model && !options.keepModel && !request.isFromMenu ? thinkingOff(goal) : runtime ? undefined : off,
    needsTextRoom: request.forcings.length > 0 && takesMoreTokens(model, goal),
  };
  const writtenSampling = intent.dropSampling.some((field) =>
    request.sent(field).some(({ kind, when }) => kind === "literal" && when.every(({ settled }) => settled)),
  );
  // With no id to go by, a call that also serves other providers, or only passes values on, is not ours to change.
  const rejectsSampling =
    model && !request.isFromMenu ? intent.dropSampling.length > 0 : writtenSampling && !request.sink.shared;
  const { framework } = request.dialect;
  const asksForMore = framework?.write(request, intent).some(({ kind }) => kind !== "note" && kind !== "effect");
  if (framework) return intent.newId !== undefined || asksForMore ? intent : undefined;
  const hasWork =
    intent.newId !== undefined || unforce || badThinking.length > 0 || rejectsSampling || capsEffort(request, intent);
  return hasWork || (options.keepModel && goal !== model && model) ? intent : undefined;
}

/** Whether thinking will be off at an effort that the model then rejects. */
export function capsEffort(request: Request, { suits, off, startsThinking }: Intent): boolean {
  const isHigh = request.sent("effort").some(isAboveHigh);
  const endsOff =
    off !== undefined && (startsThinking || request.sent("thinking").some((it) => isOff(thinkingType(it))));
  return isHigh && endsOff && suits.some((model) => model.offCapsEffort);
}

/** What the request needs besides its id, in its dialect's spelling. */
export function changesOf(request: Request, intent: Intent): Change[] {
  const { framework } = request.dialect;
  if (framework) return framework.write(request, intent);
  return [...samplingChanges(request, intent), ...thinkingChanges(request, intent)];
}
