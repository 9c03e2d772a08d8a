/** The model's own options: sampling, thinking, the output limit, and what old versions send unasked. */
import { DEFAULT_OUTPUT_LIMIT } from "../../claude/versions/langchain.js";
import { append } from "../../edits/edit.js";
import { isNullish } from "../../flow/values.js";
import type { Change, ChangeOf, Literal } from "../change.js";
import { literalCode } from "../common/literal-code.js";
import { MORE_VARIED, samplingChanges } from "../common/sampling.js";
import { isOff, thinkingType } from "../common/thinking-values.js";
import { thinkingChanges } from "../common/thinking.js";
import { holdOf } from "../hold.js";
import type { Intent } from "../intent.js";
import { gatewayThinking } from "../openai/thinking.js";
import { has, type Context } from "./context.js";
import { EXTRA_FIELDS, isWritten, present } from "./maker.js";

const SAMPLING_KEYS = ["temperature", "top_p", "top_k"];
/** The default of 0.3 is 2048, and thinking needs a few thousand more. */
const LIMIT_WITH_THINKING = 8000;

/** Whether LangChain sends `thinking: disabled` because nothing overrides its default. */
function sendsDisabled(context: Context): boolean {
  const { call } = context;
  if (has(context, "noDefaultThinking") || isWritten([call.body], EXTRA_FIELDS.anthropic, "thinking")) return false;
  return call.field("thinking").some(isNullish);
}

/** `wasForced`: every use forced a tool, and a forced call does not think. */
export function intentWithDefaults(context: Context, wasForced: boolean): Intent {
  const { intent, call } = context;
  const isRejected = intent.suits.some(({ thinking }) => !thinking.includes("disabled"));
  const isDefaultOff = sendsDisabled(context);
  const omits = call.field("thinking").some(isNullish);
  const startsThinking = isDefaultOff ? isRejected : intent.startsThinking || (omits && wasForced && isRejected);
  return { ...intent, startsThinking };
}

/** Whether the author turned thinking on for every call. */
export function thinksAlready({ call }: Context): boolean {
  return call.field("thinking").every((value) => /^(?:enabled|adaptive)$/.test(thinkingType(value) ?? ""));
}

/** Whether a reply to a request with no tools can start with a thinking block. */
export function thinksFirst({ intent, call }: Context): boolean {
  const isTurnedOff = call.field("thinking").every((value) => isOff(thinkingType(value)));
  const staysOff = intent.off !== undefined && (intent.startsThinking || isTurnedOff);
  return !staysOff && intent.suits.some(({ thinksByDefault }) => thinksByDefault);
}

export function settingChanges(context: Context): Change[] {
  const { call, intent, maker } = context;
  const sampling = [...samplingChanges(call, intent), ...extraSampling(context)];
  if (maker.provider === "openai") return [...sampling, ...gatewayThinking(call, intent)];
  const thinking = thinkingChanges(call, intent).flatMap((change) => forVersion(context, change));
  const overrides = overridesOfDefaults(context);
  const changes = [...sampling, ...overrides, ...thinking, ...defaultLimit(context)];
  if (call.body.kind !== "literal") return changes;
  if (maker.form !== "agent") return inNewOptions(context, changes);
  if (overrides.length === 0 && !sendsDisabled(context)) return withoutOptions(changes);
  return [{ kind: "hold", hold: holdOf("langchain-no-options", maker.call, { target: context.target }) }];
}

function extraSampling({ call, intent, maker, target }: Context): Change[] {
  const extra = EXTRA_FIELDS[maker.provider];
  const isSent = (name: string): boolean => present([call.body], extra, name).some(({ slots }) => slots.length > 0);
  return SAMPLING_KEYS.filter((name) => !intent.goal.sampling && isSent(name)).flatMap((name): Change[] => {
    const message = `\`${name}\` is no longer sent: ${target} rejects it.`;
    const key = { of: [call.body], path: [extra, name] };
    const reported = { rule: "sampling", key, message } as const;
    const isDefault = maker.provider === "anthropic";
    return [
      isDefault ? { kind: "set", ...reported, value: undefined } : { kind: "remove", ...reported },
      { kind: "effect", message: MORE_VARIED },
    ];
  });
}

/** `invocationKwargs` is merged last, so `undefined` there takes a default out of the body. */
function overridesOfDefaults(context: Context): ChangeOf<"set">[] {
  const { call, intent, target } = context;
  const extra = EXTRA_FIELDS.anthropic;
  const unset = (rule: "sampling" | "thinking", name: string, sent: string): ChangeOf<"set"> => ({
    kind: "set",
    rule,
    key: { of: [call.body], path: [extra, name] },
    value: undefined,
    claudeOnly: true,
    message: `This version of LangChain sends ${sent} unasked, which ${target} rejects. \`${extra}\` now takes that out.`,
  });
  const sendsSampling = !has(context, "noDefaultSampling") && intent.suits.some(({ sampling }) => !sampling);
  const sampling = SAMPLING_KEYS.filter((name) => sendsSampling && !isWritten([call.body], extra, name));
  const losesOff = intent.badThinking.some((value) => isOff(thinkingType(value))) || sendsDisabled(context);
  const fallsToDefault = losesOff && intent.startsThinking && !intent.off && !has(context, "noDefaultThinking");
  return [
    ...sampling.map((name) => unset("sampling", name, "sampling values")),
    ...(fallsToDefault ? [unset("thinking", "thinking", "`thinking: disabled`")] : []),
  ];
}

/** Fits a change to the types and options of the installed version. */
function forVersion(context: Context, change: Change): Change[] {
  if (change.kind !== "set") return [change];
  const adapted = (changes: readonly Change[] = []): Change[] => changes.flatMap((it) => forVersion(context, it));
  const [key] = change.key.path;
  if (key === "outputConfig" && !has(context, "outputConfig")) return [];
  const type = (change.value as { type?: string }).type;
  const isTyped = has(context, type === "adaptive" ? "outputConfig" : "betweenToolsType") || type === "disabled";
  // Without this value an old version would send its default.
  const isOptional = change.otherwise !== undefined && (has(context, "noDefaultThinking") || context.intent.runtime);
  return [
    {
      ...change,
      claudeOnly: true,
      castToNever: key === "thinking" && context.maker.form === "class" && !isTyped,
      next: adapted(change.next),
      otherwise: isOptional || key === "outputConfig" ? adapted(change.otherwise) : undefined,
    },
  ];
}

/** An id that is missing from LangChain's table gets a lower default than the old one had. */
function defaultLimit(context: Context): Change[] {
  const { call, intent, target } = context;
  if (has(context, "knowsLimit") || !call.field("maxTokens").every(isNullish)) return [];
  const hasTable = has(context, "noDefaultSampling");
  if (hasTable ? intent.newId === undefined : !(intent.startsThinking && thinksFirst(context))) return [];
  const value = hasTable ? DEFAULT_OUTPUT_LIMIT : LIMIT_WITH_THINKING;
  const why = hasTable
    ? `this version of LangChain does not know ${target}, and would lower it`
    : "thinking counts against it";
  const advice = `Set \`maxTokens\` to about ${value}: ${why}.`;
  return [
    {
      kind: "set",
      rule: "thinking",
      key: call.keyOf("maxTokens"),
      value,
      forGoalOnly: call.sink.shared,
      message: `The output limit is now written out: ${why}.`,
      otherwise: [{ kind: "note", note: { rule: "thinking", status: "hint", at: call.sink.call, message: advice } }],
    },
  ];
}

function withoutOptions(changes: readonly Change[]): Change[] {
  return changes.flatMap((change) => (change.kind === "set" ? withoutOptions(change.otherwise ?? []) : change));
}

/** The call has only the id, so the settings become its second argument. */
function inNewOptions({ maker, intent, call }: Context, changes: readonly Change[]): Change[] {
  const [id, more] = maker.call.arguments ?? [];
  const isPlain = (change: Change): change is ChangeOf<"set"> =>
    change.kind === "set" && !(change.forGoalOnly && (intent.runtime || call.field("model").length > 1));
  const sets = changes.filter(isPlain);
  const [first] = sets;
  if (!id || more || !first) return [...changes];
  const otherwise = sets.every((it) => it.otherwise) ? withoutOptions(sets) : undefined;
  const options = sets.reduce<Literal>((whole, { key, value }) => withLeaf(whole, key.path, value), {});
  const edits = [append(id, `, ${literalCode(options, id)}`)];
  return [
    { kind: "edit", rule: first.rule, at: maker.call, message: first.message, edits, shared: [maker.call], otherwise },
    ...changes.filter((change) => !isPlain(change)),
  ];
}

function withLeaf(whole: Literal, [key, ...rest]: readonly string[], value: Literal): Literal {
  if (key === undefined) return value;
  const object = (whole ?? {}) as Record<string, Literal>;
  return { ...object, [key]: withLeaf(object[key], rest, value) };
}
