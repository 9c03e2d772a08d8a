/** Gives `thinking` a form that the target takes, and keeps a request that did not think from paying for it unawares. */
import { sdkHas, type SdkFeature } from "../../claude/sdk.js";
import { isNullish, stringIn, type Value } from "../../flow/values.js";
import type { Change, ChangeOf } from "../change.js";
import type { Call } from "../dialect.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { isAboveHigh, isOff, takesMoreTokens, thinkingType } from "./thinking-values.js";

const RULE = "thinking";
export const EFFECTS = {
  adaptive: "Thinking budgets became `adaptive`: the model decides how much to think, and may not think at all.",
  thinks:
    "Thinking cannot be turned off for some requests that did not think before. It adds billed output tokens and latency.",
  tokens:
    "The same text takes about 30% more tokens than on 4.6 and earlier. Check tight `max_tokens` limits and budgets.",
};

export function thinkingChanges(call: Call, intent: Intent): Change[] {
  const rejected = intent.badThinking.flatMap((value) =>
    isOff(thinkingType(value)) ? keepOff(call, intent, value) : toAdaptive(call, intent, value),
  );
  if (call.sink.answer === "count") return rejected;
  const omitted = call.field("thinking").filter(isNullish);
  const quiet = intent.startsThinking && omitted.length > 0 ? turnOff(call, intent, omitted) : [];
  const staysOff = call.sent("thinking").some((it) => isOff(thinkingType(it)) && !intent.badThinking.includes(it));
  return [...rejected, ...quiet, ...(staysOff ? capEffort(call, intent) : []), ...room(call, intent)];
}

function typesLack({ sink }: Call, feature: SdkFeature): boolean {
  return sink.sdk !== undefined && !sdkHas(sink.sdk.version, feature);
}

function setThinking(call: Call, type: string, only: readonly Value[], message: string): ChangeOf<"set"> {
  return {
    kind: "set",
    rule: RULE,
    key: call.keyOf("thinking"),
    value: { type },
    only,
    message,
    castToNever: type !== "disabled" && typesLack(call, type as SdkFeature),
  };
}

function toAdaptive(call: Call, { goal, suits }: Intent, value: Value): Change[] {
  const lacking = suits.find(({ thinking }) => !thinking.includes("adaptive"));
  if (lacking) {
    const facts = { target: goal.id, old: lacking === goal ? undefined : lacking.id };
    return [{ kind: "hold", hold: holdOf("no-common-thinking", value.node, facts) }];
  }
  const message = `${suits[0]?.id} takes no thinking budget, so the type is now \`adaptive\`. No budget maps to an effort: set \`output_config.effort\` to steer it.`;
  return [
    { ...setThinking(call, "adaptive", [value], message), keeps: ["display"] },
    { kind: "effect", message: EFFECTS.adaptive },
  ];
}

/** For a value that turned thinking off, and that the target rejects. */
function keepOff(call: Call, intent: Intent, value: Value): Change[] {
  const { off, runtime, goal, suits } = intent;
  const rejects = runtime ? "the newer models reject" : `${goal.id} rejects`;
  const message = `Removed \`thinking\`: ${rejects} \`${thinkingType(value)}\`.`;
  const removal: Change = { kind: "remove", rule: RULE, key: call.keyOf("thinking"), only: [value], message };
  const without = [removal, ...(call.sink.answer === "count" ? [] : turnOff(call, intent, []))];
  if (!off) return without;
  const kept = setThinking(call, off, [value], `Thinking stays off: ${suits[0]?.id} takes \`${off}\` for that.`);
  return [{ ...kept, next: capEffort(call, intent), otherwise: without }];
}

function turnOff(call: Call, intent: Intent, omitted: readonly Value[]): Change[] {
  const { offOnGoal, runtime, suits } = intent;
  if (!offOnGoal || (runtime && call.sent("effort").length > 0)) return thinkBriefly(call, intent);
  const isOpenEnded = call.field("model").some((it) => it.kind !== "literal" && !isNullish(it));
  const message = `Thinking stays off: ${suits[0]?.id} would otherwise think, and bill for it.`;
  return [
    {
      ...setThinking(call, offOnGoal, omitted, message),
      forGoalOnly: true,
      spreadFrom: typesLack(call, "thinking") ? "NO_THINKING" : undefined,
      // Another model that is set at run time may think all the same.
      next: isOpenEnded ? [{ kind: "leave-room", thinks: true }] : capEffort(call, intent),
      otherwise: thinkBriefly(call, intent),
    },
  ];
}

/** Thinking can be off only up to effort `high`. */
function capEffort(call: Call, { suits }: Intent): Change[] {
  const only = call.sent("effort").filter(isAboveHigh);
  if (only.length === 0 || !suits.some(({ offCapsEffort }) => offCapsEffort)) return [];
  const message = `Lowered the effort to \`high\`: ${suits[0]?.id} turns thinking off only at effort \`high\` or lower.`;
  return [{ kind: "set", rule: RULE, key: call.keyOf("effort"), value: "high", only, message }];
}

function thinkBriefly(call: Call, intent: Intent): Change[] {
  return [
    ...lowerEffort(call, intent),
    { kind: "leave-room", thinks: true },
    { kind: "effect", message: EFFECTS.thinks },
  ];
}

function lowerEffort(call: Call, { goal, runtime, newId, addedId, suits }: Intent): Change[] {
  const given = call.sent("effort");
  if (given.length > 0 && stringIn(given) === "low") return [];
  const how = runtime ? "Once every deployment is on 5.5, write" : "Write";
  const message = `This request did not think before, and will at the default effort. ${how} \`output_config: { effort: "low" }\` to keep it short.`;
  const hint: Change[] = [{ kind: "note", note: { rule: RULE, status: "hint", at: call.outermostCall, message } }];
  // A run-time model may be one that rejects `effort`, so there it goes with the default's id alone.
  const takesEffort = runtime ? (newId ?? addedId) !== undefined && goal.effort : suits.every(({ effort }) => effort);
  const isChosenElsewhere = given.length > 1 || given.some(({ kind }) => kind !== "literal" || runtime);
  if (!takesEffort || isChosenElsewhere) return hint;
  return [
    {
      kind: "set",
      rule: RULE,
      key: call.keyOf("effort"),
      value: "low",
      only: given.length > 0 ? given : undefined,
      message: `${goal.id} thinks before it answers, so the effort is \`low\` to keep that short.`,
      forGoalOnly: true,
      spreadFrom: typesLack(call, "effort") ? "LOW_EFFORT" : undefined,
      otherwise: hint,
    },
  ];
}

function room(call: Call, { goal, newId, unforce, needsTextRoom }: Intent): Change[] {
  const changes: Change[] = [];
  if (newId && takesMoreTokens(call.model, goal)) changes.push({ kind: "effect", message: EFFECTS.tokens });
  // A forced call starts with no thinking, whatever the request asks for.
  const thinks = unforce && call.sent("thinking").some((value) => !isOff(thinkingType(value)));
  if (thinks || (needsTextRoom && (unforce || newId !== undefined))) changes.push({ kind: "leave-room", thinks });
  return changes;
}
