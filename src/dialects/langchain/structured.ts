/** `withStructuredOutput` forces a tool. It gets an output format where the schema allows, else an unforced tool. */
import { OPENAI_JSON_SCHEMA } from "../../claude/versions/langchain.js";
import { isAtLeast } from "../../claude/versions/lines.js";
import { castCode, keyCode, objectCode, stringCode } from "../../edits/code.js";
import { addItem, append, removeItem, replaceValue, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { valuesIn } from "../../flow/arrays.js";
import { lossIn, pastLimits } from "../../flow/far.js";
import { follow, readsOf } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, scalarOf, stringIn } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { propertyOf, unwrap, valueOfProperty } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { versionAt } from "../frameworks/dependency.js";
import { fitOf } from "../frameworks/schema.js";
import { holdOf } from "../hold.js";
import { argumentValues } from "../sink.js";
import { has, upgradeFor, type Context } from "./context.js";
import { isRunUnseen, runsOf } from "./forcing.js";
import { forClaude, gateFor, sharedUnder, type Gate } from "./gate.js";
import { askForCall } from "./instruction.js";
import { present } from "./maker.js";
import { thinksAlready } from "./settings.js";
import type { Binding } from "./uses.js";

const RULE = "forced-tool-choice";

/** Whether the call forces a tool as it stands. */
function forcesOutput(context: Context, binding: Binding): boolean {
  const { maker, call, uses } = context;
  const methods = membersOf(forClaude(binding.options), "method");
  const isNative = methods.length > 0 && forClaude(methods).every((it) => stringIn([it])?.startsWith("json"));
  if (maker.provider === "openai")
    return !methods.every(isNullish)
      ? !isNative
      : !isAtLeast(versionAt("@langchain/openai", maker.call), OPENAI_JSON_SCHEMA);
  if (maker.provider === "bedrock") {
    const allowed = present([call.body], "supportsToolChoiceValues");
    return allowed.length === 0 || allowed.flatMap(valuesIn).some((it) => stringIn([it]) !== "auto");
  }
  const isOverridden = uses.bindings.some(({ receiver }) => unwrap(receiver) === binding.call);
  return (
    !(isNative && has(context, "jsonSchema")) &&
    !isOverridden &&
    !(thinksAlready(context) && has(context, "outputConfig"))
  );
}

export function unforceOutput(context: Context, binding: Binding): Change[] {
  if (!forcesOutput(context, binding)) return [];
  const { target } = context;
  const gate = gateFor(context, binding.receiver);
  const edits = takesFormat(context, binding) ? toFormat(binding, gate) : undefined;
  if (!edits) return toUnforcedTool(context, binding, gate);
  const message = `The object is now asked for with \`method: "jsonSchema"\`: ${target} rejects the forced tool that LangChain uses by default.`;
  const at = nameOf(binding);
  return [
    {
      kind: "edit",
      rule: RULE,
      at,
      message,
      edits: [...edits, ...(gate?.edits ?? [])],
      shared: sharedUnder(gate, [binding.call]),
    },
  ];
}

function nameOf({ call }: Binding): ts.Node {
  return ts.isPropertyAccessExpression(call.expression) ? call.expression.name : call;
}

function takesFormat(context: Context, binding: Binding): boolean {
  const { maker, intent } = context;
  if (maker.provider !== "anthropic" || !has(context, "jsonSchema")) return false;
  const schemas = argumentValues(binding.call, 0, anywhereAt(binding.call));
  return intent.suits.every(({ strict }) => strict) && fitOf(schemas) !== "unfit" && !readsRawCall(context, binding);
}

function includesRaw({ options }: Binding): boolean {
  return present(options, "includeRaw").some((it) => scalarOf([it]) !== false);
}

function silentMiss(at: ts.Node): Change {
  const message = "The model can now skip the call, and with `includeRaw` that can give `parsed: null`. Check for it.";
  return { kind: "note", note: { rule: "missing-tool-call", status: "review", at, message, marker: message } };
}

/** With `includeRaw` the program can see whether the answer came as a call. */
function readsRawCall(context: Context, binding: Binding): boolean {
  if (!includesRaw(binding)) return false;
  const flow = follow(runsOf(context, binding).map(({ call, frame }) => ({ node: call, frame, path: ["raw"] })));
  const { holders } = pastLimits(flow);
  return lossIn(flow) !== undefined || ["tool_calls", "content"].some((key) => readsOf(holders, key).length > 0);
}

function toFormat({ call }: Binding, gate: Gate | undefined): Edit[] | undefined {
  const [schema, given] = call.arguments;
  const test = gate?.testAt(call);
  if (!schema || (gate && !test)) return undefined;
  const method = stringCode("jsonSchema", call);
  const whole = objectCode({ method }, call);
  if (!given) return [append(schema, `, ${test ? `${test} ? ${whole} : undefined` : whole}`)];
  const options = unwrap(given);
  if (!ts.isObjectLiteralExpression(options) || options.properties.some(ts.isSpreadAssignment)) return undefined;
  const last = options.properties.at(-1);
  // With `strict` beside it, the other method throws.
  const strict = propertyOf(options, "strict");
  if (test) {
    const override = strict ? objectCode({ method, strict: "undefined" }, call) : whole;
    return [addItem(options, `...(${test} && ${override})`, last)];
  }
  const old = valueOfProperty(propertyOf(options, "method"));
  const set = old ? replaceValue(old, method) : addItem(options, `${keyCode("method", options)}: ${method}`, last);
  return strict ? [set, removeItem(strict)] : [set];
}

function toolNameOf({ call, options }: Binding): string | undefined {
  const schemas = argumentValues(call, 0, anywhereAt(call));
  const named = schemas.some(({ kind }) => kind === "object") && present(schemas, "name").length > 0;
  const names = membersOf(options, "name");
  if (named) return undefined;
  return names.every(isNullish) ? "extract" : stringIn(names);
}

/** LangChain's parser throws when the call is missing, so this needs no guard. */
function toUnforcedTool(context: Context, binding: Binding, gate: Gate | undefined): Change[] {
  const { maker, target } = context;
  const at = nameOf(binding);
  const held = (obstacle: string): Change[] => [
    { kind: "hold", hold: holdOf("langchain-structured-output", at, { target, obstacle }) },
  ];
  if (maker.provider === "openai") return held("this class gives no error when the model skips an unforced call");
  if (isRunUnseen(context, binding)) return held("the model is run where its prompt cannot be seen");
  const unforced = unforcing(context, binding, gate);
  if (!unforced) return [{ kind: "hold", hold: holdOf("langchain-shared-use", at, { target }) }];
  const runs = runsOf(context, binding);
  const asked = runs.map((run) => askForCall(run, binding, { tool: toolNameOf(binding), gate, isReplayed: false }));
  if (!asked.every((edits) => edits !== undefined))
    return held("the prompt has no place for a sentence that asks for the call");
  const edits = [...unforced, ...asked.flat()];
  const message = `The tool is no longer forced, and the prompt asks for it: ${target} rejects a forced tool.`;
  const shared = sharedUnder(gate, [binding.call, ...runs.map(({ call }) => call)]);
  const problem = `always forces a tool in \`withStructuredOutput\`, which ${target} rejects`;
  const inCode = upgradeFor(context, "overridableChoice", at, problem);
  if (edits.length > 0)
    inCode.push({ kind: "edit", rule: RULE, at, message, edits: [...edits, ...(gate?.edits ?? [])], shared });
  if (edits.length > 0 && includesRaw(binding)) inCode.push(silentMiss(at));
  if (maker.provider !== "bedrock") return inCode;
  const key = { of: [context.call.body], path: ["supportsToolChoiceValues"] };
  return [...inCode, { kind: "set", rule: RULE, key, value: ["auto"], message }];
}

/** An option of the run overrides the bound choice. The runnable's type no longer lists it, hence the cast. */
function unforcing(context: Context, { call }: Binding, gate: Gate | undefined): Edit[] | undefined {
  const isUnforced = has(context, "unforcedOutput") && context.intent.suits.every(({ forcing }) => !forcing);
  if (context.maker.provider === "bedrock" || isUnforced) return [];
  const test = gate?.testAt(call);
  if (gate && !test) return undefined;
  const options = castCode(objectCode({ tool_choice: stringCode("auto", call) }, call), "never", call);
  return [append(call, `.withConfig(${test ? `${test} ? (${options}) : {}` : options})`)];
}
