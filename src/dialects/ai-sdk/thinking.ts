/** Gives `thinking` a form that both the model and the provider take, and keeps a quiet request from paying for it. */
import { membersOf } from "../../flow/objects.js";
import { isNullish, scalarOf, stringIn, type Value } from "../../flow/values.js";
import type { Change, Key } from "../change.js";
import { isAboveHigh, takesMoreTokens, thinkingType } from "../common/thinking-values.js";
import { EFFECTS } from "../common/thinking.js";
import { holdOf } from "../hold.js";
import { defaultsOf } from "./middleware.js";
import type { Route } from "./routes.js";
import { isInherited, optionKey, reachingGoal, sentAt, settingKey, valuesAt, writtenAt, type Scene } from "./site.js";

const ANTHROPIC = ["providerOptions", "anthropic"];
const BEDROCK = ["providerOptions", "bedrock"];
const BEDROCK_FIELDS = [...BEDROCK, "additionalModelRequestFields"];
/** For a provider that would ask for 4,096 tokens: twice that where it always did, else nearer to what it asked for. */
const LIMITS = { alwaysTight: 8000, onceWhole: 32_000 };

/** Where a provider reads `thinking` and the effort, as paths from the options. */
export function thinkingPaths(route: Route | undefined): { thinking: string[]; effort: string[] } {
  if (route?.provider !== "bedrock") return { thinking: [...ANTHROPIC, "thinking"], effort: [...ANTHROPIC, "effort"] };
  return { thinking: [...BEDROCK_FIELDS, "thinking"], effort: [...BEDROCK_FIELDS, "output_config", "effort"] };
}

interface Setting {
  key: Key;
  value: Value;
  type: string | undefined;
}

function settingsOf(scene: Scene): Setting[] {
  const { route, site, call } = scene;
  if (route.provider === "remote") return [];
  const reasoningConfigs = ["bedrock", "amazonBedrock"].map((name) => ["providerOptions", name, "reasoningConfig"]);
  const paths = [thinkingPaths(route).thinking, ...(route.provider === "bedrock" ? reasoningConfigs : [])];
  const read = (key: Key, values: Value[]): Setting[] =>
    values.map((value) => ({ key, value, type: thinkingType(value) }));
  return paths.flatMap((path) => {
    const own = optionKey(scene, ...path);
    const others = [defaultsOf(route), site.overrides(call.body)].map((of) => ({ of, path }));
    return [...read(own, reachingGoal(scene, own)), ...others.flatMap((key) => read(key, writtenAt(key)))];
  });
}

/** Whether the provider puts a rejected value right. Bedrock's passes it on. */
function isMended({ can, route }: Scene): boolean {
  return can.adapts && route.provider !== "bedrock";
}

function canTurnOff(scene: Scene): boolean {
  return scene.can.adapts || scene.route.provider === "bedrock";
}

export function thinkingChanges(scene: Scene): Change[] {
  const { intent } = scene;
  if (intent.newId === undefined && isMended(scene) && !scene.unforces) return [];
  const settings = settingsOf(scene);
  const rejected = settings.filter(({ type }) => intent.suits.some((it) => !it.thinking.some((own) => own === type)));
  const level = sentAt(optionKey(scene, "reasoning")).filter((it) => stringIn([it]) !== "provider-default");
  const omits = settings.every(({ key }) => valuesAt(key).some(isNullish));
  const changes = [
    ...rejected.flatMap((setting) => repair(scene, setting)),
    ...level.flatMap((value) => repairLevel(scene, value)),
    ...(omits && level.length === 0 && startsThinking(scene) ? keepQuiet(scene, settings.length > 0) : []),
  ];
  return [...changes, ...textRoom(scene), ...wholeLimit(scene)];
}

/** A forced call or an object has no slack for text that takes more tokens. */
function textRoom({ call, intent, unforces }: Scene): Change[] {
  if (intent.newId === undefined || !takesMoreTokens(call.model, intent.goal)) return [];
  const effect: Change = { kind: "effect", message: EFFECTS.tokens };
  return unforces ? [effect, { kind: "leave-room", thinks: false }] : [effect];
}

function startsThinking({ call, intent, unforces }: Scene): boolean {
  const wasQuiet = unforces || (intent.newId !== undefined && call.model?.thinksByDefault === false);
  return wasQuiet && intent.suits.some((model) => model.thinksByDefault);
}

function repair(scene: Scene, setting: Setting): Change[] {
  const { intent, can, route, call } = scene;
  const { key, value, type } = setting;
  const target = intent.goal.id;
  if (type === undefined) {
    const isSafe = isMended(scene) || intent.newId === undefined;
    return isSafe
      ? []
      : [{ kind: "hold", hold: holdOf("unseen-thinking", value.node, { target, step: scene.upgrade }) }];
  }
  // Its author asks for `adaptive` of whatever model is chosen today.
  if (intent.goal.thinking.some((own) => own === type)) return [];
  const common = { key, only: [value], rule: "thinking", claudeOnly: true } as const;
  const otherwise = isMended(scene) ? [] : undefined;
  const removal: Change = {
    ...common,
    kind: "remove",
    message: `Removed \`${type}\`, which ${target} rejects.`,
    otherwise,
  };
  if (type === "enabled") {
    const isRaw = key.path.includes("additionalModelRequestFields");
    const takesAdaptive = (can.adaptive || isRaw) && intent.suits.every((it) => it.thinking.includes("adaptive"));
    const message = `${target} takes no thinking budget, so the type is now \`adaptive\`. Set \`effort\` to steer it.`;
    const adaptive: Change = {
      ...common,
      kind: "set",
      value: { type: "adaptive" },
      keeps: ["display"],
      message,
      otherwise,
    };
    if (isMended(scene) && !takesAdaptive) return [];
    // Without the budget, an older model that is still deployed would not think at all.
    const quiet = takesAdaptive ? undefined : intent.suits.find((it) => !it.thinksByDefault);
    if (quiet) {
      const old = quiet === intent.goal ? undefined : quiet.id;
      return [{ kind: "hold", hold: holdOf("no-common-thinking", value.node, { target, old }) }];
    }
    return [
      takesAdaptive ? adaptive : removal,
      ...roomForBudget(scene, value),
      { kind: "effect", message: EFFECTS.adaptive },
    ];
  }
  const isLeftOut = !can.sendsDisabled && type === "disabled" && !key.path.includes("additionalModelRequestFields");
  if (isLeftOut && (intent.newId === undefined || call.model?.thinksByDefault) && !scene.unforces) return [];
  if (!intent.off || !canTurnOff(scene)) return [removal, ...thinksNow(scene)];
  if (route.provider === "bedrock" && isLeftOut) return [removal, ...keepQuiet(scene, false)];
  const message = `Thinking stays off: ${target} takes \`${intent.off}\` for that.`;
  return [{ ...common, kind: "set", value: { type: intent.off }, message, otherwise }, ...cappedEffort(scene)];
}

/** `reasoning` is the AI SDK's own scale. A provider that does not know the model turns it into a budget. */
function repairLevel(scene: Scene, value: Value): Change[] {
  const { can, intent, route } = scene;
  const isRelayed = route.provider === "gateway" || route.provider === "remote";
  if (can.adapts || isRelayed || intent.goal.thinking.includes("enabled")) return [];
  const level = stringIn([value]);
  if (level === "none") {
    const message = `Removed \`reasoning: "none"\`: ${scene.provider} sends it in a form that ${intent.goal.id} rejects.`;
    const key = optionKey(scene, "reasoning");
    return [{ kind: "remove", key, only: [value], rule: "thinking", message }, ...thinksNow(scene)];
  }
  if (level !== undefined && can.recognises) return [];
  return [
    { kind: "hold", hold: holdOf("unseen-thinking", value.node, { target: intent.goal.id, step: scene.upgrade }) },
  ];
}

/** The provider added the budget to the output limit, so the limit must now hold both. */
function roomForBudget(scene: Scene, thinking: Value): Change[] {
  const key = settingKey(scene, scene.spelling.limit);
  const [limit, budget] = [valuesAt(key), membersOf([thinking], "budgetTokens")].map(scalarOf);
  const room: Change = { kind: "leave-room", thinks: true };
  if (typeof limit !== "number" || typeof budget !== "number") return [room];
  const message = `Raised \`${scene.spelling.limit}\` from ${limit} to ${limit + budget}: it now includes the thinking.`;
  return [{ kind: "set", key, value: limit + budget, rule: "thinking", message, otherwise: [room] }];
}

function keepQuiet(scene: Scene, isSetAtTimes: boolean): Change[] {
  const { intent, route } = scene;
  const key = optionKey(scene, ...thinkingPaths(route).thinking);
  const off = canTurnOff(scene) ? intent.offOnGoal : undefined;
  if (!off || (isSetAtTimes && route.provider === "bedrock")) return thinksNow(scene);
  if (isInherited(scene, key)) return intent.runtime ? thinksNow(scene) : [];
  return [
    {
      kind: "set",
      key,
      only: valuesAt(key).filter(isNullish),
      value: { type: off },
      forGoalOnly: true,
      claudeOnly: true,
      rule: "thinking",
      message: `Thinking stays off: ${intent.goal.id} would otherwise think, and bill for it.`,
      next: [...cappedEffort(scene), ...(intent.runtime ? [{ kind: "leave-room", thinks: true } as const] : [])],
      otherwise: thinksNow(scene),
    },
  ];
}

function cappedEffort(scene: Scene): Change[] {
  const key = optionKey(scene, ...thinkingPaths(scene.route).effort);
  const only = sentAt(key).filter(isAboveHigh);
  const message = `Lowered the effort to \`high\`: ${scene.intent.goal.id} turns thinking off only up to there.`;
  return only.length > 0
    ? [{ kind: "set", key, only, value: "high", claudeOnly: true, rule: "thinking", message }]
    : [];
}

/** Thinking cannot be turned off, so it is kept short and given room. */
function thinksNow(scene: Scene): Change[] {
  const { intent, can, route } = scene;
  const key = optionKey(scene, ...thinkingPaths(route).effort);
  const takesEffort = can.effort && intent.goal.effort && (!intent.runtime || intent.newId !== undefined);
  const advice = `This call did not think before, and will at the default effort on ${intent.goal.id}. Other models share its options, so set \`${key.path.join(".")}\` to "low" for that model alone to keep it short.`;
  const lowEffort: Change = {
    kind: "set",
    key,
    value: "low",
    forGoalOnly: true,
    claudeOnly: true,
    rule: "thinking",
    message: `${intent.goal.id} thinks before it answers, so the effort is \`low\` to keep that short.`,
    otherwise: [{ kind: "note", note: { rule: "thinking", status: "hint", at: scene.site.call, message: advice } }],
  };
  return [
    ...(takesEffort && sentAt(key).length === 0 && !isInherited(scene, key) ? [lowEffort] : []),
    { kind: "leave-room", thinks: true },
    {
      kind: "effect",
      message: EFFECTS.thinks,
    },
  ];
}

/** A provider that does not know a model asks for 4,096 tokens, thinking included. */
function wholeLimit(scene: Scene): Change[] {
  const { intent, can, route, spelling } = scene;
  const key = settingKey(scene, spelling.limit);
  const asksForFew = !can.recognises && ["anthropic", "vertex", "bedrock-invoke", "mastra"].includes(route.provider);
  const isUnset = sentAt(key).length === 0 && !isInherited(scene, key);
  if (!asksForFew || !isUnset || intent.newId === undefined || !intent.goal.thinksByDefault) return [];
  const value = can.effort && !intent.runtime ? LIMITS.onceWhole : LIMITS.alwaysTight;
  const why = `${scene.provider} does not know ${intent.goal.id} and asks for 4,096 tokens, thinking included`;
  const message = `No \`${spelling.limit}\` is set, and ${why}. Set one if replies are cut off.`;
  const hint: Change = { kind: "note", note: { rule: "thinking", status: "hint", at: scene.site.call, message } };
  return [
    { kind: "set", key, value, rule: "thinking", message: `Set \`${spelling.limit}\`: ${why}.`, otherwise: [hint] },
  ];
}
