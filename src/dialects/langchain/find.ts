/** Requests through LangChain. The sink is where the model is made, since that is where its settings are written. */
import { anywhereIn } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { evaluate, isString } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, stringIn, unknownAt, valueAt, type Frame, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, dottedName, isAccess, type CallNode } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { namesClaude, routerAt } from "../openai/route.js";
import { argumentValues, type Sink } from "../sink.js";
import { dialectOf } from "./dialect.js";
import { isWritten, present, type Maker, type Provider } from "./maker.js";

const PACKAGE = /^(?:langchain|@langchain\/.+|deepagents)$/;
const MAKER_NAME = /Chat(?:Anthropic|BedrockConverse|OpenAI)|initChatModel|create(?:Deep)?Agent/;
const CLASSES: Record<string, Provider> = {
  ChatAnthropic: "anthropic",
  ChatAnthropicMessages: "anthropic",
  ChatBedrockConverse: "bedrock",
  ChatOpenAI: "openai",
  ChatOpenAICompletions: "openai",
};
const TAKES_PART = /^(?:slice|substring|split|replace|pop|at|join)$/;

export function mayMakeModel(raw: string): boolean {
  return MAKER_NAME.test(raw) && /langchain|deepagents/.test(raw);
}

/** The name under which LangChain exports what `call` runs. */
export function exportCalledBy(call: CallNode, frame: Frame): string | undefined {
  const callee = calleesOf(call, frame).find((it) => it.kind === "external" && PACKAGE.test(it.module));
  return callee?.kind === "external" && !callee.path.includes("()") ? callee.path.join(".") : undefined;
}

export function findLangChainSinks(source: Source): Sink[] {
  return source.calls.flatMap((call) => langChainSinkAt(call, anywhereIn(source.project)) ?? []);
}

export function langChainSinkAt(call: CallNode, frame: Frame): Sink | undefined {
  // A class may be imported under another name; a function is known by its own.
  if (!ts.isNewExpression(call) && !MAKER_NAME.test(dottedName(call.expression))) return undefined;
  const name = exportCalledBy(call, frame) ?? "";
  const maker = makerAt(call, name, frame);
  if (!maker) return undefined;
  const isOwnClass = maker.form === "class" && maker.provider === "anthropic";
  const ids = idsOf(maker, frame);
  const named = stringIn(present(optionsOf(maker, frame), "modelProvider"));
  if (!isOwnClass && named !== "anthropic" && !ids.some(namesClaude)) return undefined;
  return {
    call,
    transport: name,
    dialect: dialectOf(maker),
    platform: maker.provider === "bedrock" ? "bedrock" : "anthropic",
    router:
      maker.provider === "openai" ? routerAt(present(optionsOf(maker, frame), "configuration", "baseURL")) : "litellm",
    sdk: maker.provider === "anthropic" ? { version: undefined } : undefined,
    answer: "message",
    shared: !isOwnClass && named !== "anthropic",
    bodies: (at) => optionsOf(maker, at),
    models: (at) => idsOf(maker, at),
    messages: () => [],
  };
}

function makerAt(call: CallNode, name: string, frame: Frame): Maker | undefined {
  const own = CLASSES[name];
  if (own) return { call, provider: own, form: "class" };
  if (!/^(?:initChatModel|create(?:Deep)?Agent)$/.test(name)) return undefined;
  const maker: Maker = { call, provider: "anthropic", form: name === "initChatModel" ? "init" : "agent" };
  const named = stringIn(present(optionsOf(maker, frame), "modelProvider"));
  const id = stringIn(idsOf(maker, frame).filter(namesClaude).slice(0, 1)) ?? "";
  const provider = named ?? /^([\w-]+):(?!\d)/.exec(id)?.[1] ?? "anthropic";
  if (provider === "anthropic" || provider === "openai") return { ...maker, provider };
  return /^(?:bedrock|aws)/.test(provider) ? { ...maker, provider: "bedrock" } : undefined;
}

/** `new ChatAnthropic(id, options)` is a form of the constructor too. */
export function takesIdFirst({ call, form }: Maker, frame: Frame): boolean {
  if (form !== "class") return form === "init";
  return (call.arguments?.length ?? 0) > 1 || argumentValues(call, 0, frame).some(isString);
}

function optionsOf(maker: Maker, frame: Frame): Value[] {
  const { call, form } = maker;
  const given = form === "agent" ? [] : argumentValues(call, takesIdFirst(maker, frame) ? 1 : 0, frame);
  const options = given.filter((value) => !isNullish(value));
  // A request needs a body. This one has no key, and no place for one.
  return options.length > 0 ? options : [valueAt(call, frame, { kind: "literal", value: false })];
}

function idsOf(maker: Maker, frame: Frame): Value[] {
  const { call, form } = maker;
  if (form === "agent") return present(argumentValues(call, 0, frame), "model").filter(mayBeId);
  if (takesIdFirst(maker, frame)) return argumentValues(call, 0, frame).flatMap((id) => wholeIds(id));
  const options = optionsOf(maker, frame);
  const key = isWritten(options, "modelName") && !isWritten(options, "model") ? "modelName" : "model";
  const ids = membersOf(options, key);
  return ids.every(isNullish) ? [unknownAt(call, frame)] : ids;
}

function mayBeId(model: Value): boolean {
  return isString(model) || model.kind === "unknown";
}

/** An id that is cut out of `provider/model` moves where the whole is written. */
function wholeIds(id: Value, nesting = 0): Value[] {
  if (id.kind === "literal" || nesting > 3) return [id];
  const method = asMethodCall(id.node);
  const cutFrom = method && TAKES_PART.test(method.name) ? method.receiver : undefined;
  const whole = cutFrom ?? (isAccess(id.node) ? asMethodCall(id.node.expression)?.call : undefined);
  const found = whole ? evaluate(whole, id.frame).flatMap((it) => wholeIds(it, nesting + 1)) : [];
  return found.some(namesClaude) ? found : [id];
}
