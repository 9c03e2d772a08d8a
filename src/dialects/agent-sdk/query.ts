/** The Claude Agent SDK sends no sampling value, choice or prefill, so the id is nearly all that changes. */
import { ADAPTS_BUDGET, AGENT_SDK_PACKAGES } from "../../claude/versions/agent-sdk.js";
import { isAtLeast } from "../../claude/versions/lines.js";
import { anywhereIn } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { allMembers } from "../../flow/keys.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, scalarOf, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import type { Source } from "../../syntax/source.js";
import type { Change } from "../change.js";
import { namesClaude } from "../common/ids.js";
import { EFFECTS } from "../common/thinking.js";
import type { Call, Dialect } from "../dialect.js";
import { versionAt } from "../frameworks/dependency.js";
import type { Intent } from "../intent.js";
import { MESSAGES } from "../messages/dialect.js";
import { argumentValues, type Sink } from "../sink.js";

/** Where each function that starts a session takes its options: the argument's position, and keys below it. */
const OPTIONS = new Map<string, [number, ...string[]]>([
  ["query", [0, "options"]],
  ["unstable_v2_createSession", [0]],
  ["unstable_v2_resumeSession", [1]],
  ["unstable_v2_prompt", [1]],
]);

export function mayQueryAgent(raw: string): boolean {
  return AGENT_SDK_PACKAGES.some((name) => raw.includes(name));
}

export function findAgentSinks(source: Source): Sink[] {
  return source.calls.filter(ts.isCallExpression).flatMap((call) => {
    const callees = calleesOf(call, anywhereIn(source.project)).filter((it) => it.kind === "external");
    const callee = callees.find(({ module }) => AGENT_SDK_PACKAGES.includes(module));
    const name = callee?.path.join(".") ?? "";
    const place = OPTIONS.get(name);
    if (!callee || !place) return [];
    const [position, ...keys] = place;
    const bodies = (frame: Frame): Value[] => membersOf(argumentValues(call, position, frame), ...keys);
    const sink: Sink = {
      call,
      transport: `Agent SDK ${name}`,
      dialect: dialectOf(callee.module),
      platform: "anthropic",
      answer: "stream",
      bodies,
      models: (frame) => modelsIn(bodies(frame)),
      messages: () => [],
    };
    return sink;
  });
}

/** The session's model, its fallback, and those of its subagents. */
function modelsIn(options: readonly Value[]): Value[] {
  const agents = membersOf(options, "agents").flatMap((table) => [...(allMembers(table)?.values() ?? [])].flat());
  const others = [...membersOf(options, "fallbackModel"), ...membersOf(agents, "model")];
  return [...membersOf(options, "model"), ...others.filter(namesClaude)];
}

function dialectOf(module: string): Dialect {
  return {
    ...MESSAGES,
    framework: {
      // The SDK maps its own `thinking` and `effort` to what the model takes.
      keyOf: (field) => ({ of: [], path: MESSAGES.paths[field] }),
      forcingsIn: () => [],
      passesThrough: ({ sink, frame }) => argumentValues(sink.call, 0, frame).map(({ node }) => node),
      write: (call, intent) => write(call, intent, module),
    },
  };
}

function write(call: Call, { goal, newId, suits }: Intent, module: string): Change[] {
  const adapts = module === AGENT_SDK_PACKAGES[0] && isAtLeast(versionAt(module, call.sink.call), ADAPTS_BUDGET);
  if (adapts) return [];
  const key = { of: [call.body], path: ["maxThinkingTokens"] };
  const isBudget = (value: Value): boolean => !isNullish(value) && value.slots.length > 0 && scalarOf([value]) !== 0;
  if (!membersOf(key.of, ...key.path).some(isBudget)) {
    const startsThinking = newId !== undefined && call.model?.thinksByDefault === false && goal.thinksByDefault;
    return startsThinking ? [{ kind: "effect", message: EFFECTS.thinks }] : [];
  }
  if (suits.every(({ thinking }) => thinking.includes("enabled"))) return [];
  const message = `Removed \`maxThinkingTokens\`: this version of the SDK sends it as a budget, which ${goal.id} rejects.`;
  return [
    { kind: "remove", rule: "thinking", key, message },
    { kind: "effect", message: EFFECTS.adaptive },
  ];
}
