/** Requests through LangChain. The sink is where the model is made, since that is where its settings are written. */
import { anywhereIn } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import type { Frame } from "../../flow/frames.js";
import { stringIn } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { dottedName, type CallNode } from "../../syntax/nodes.js";
import type { Search } from "../../syntax/search.js";
import type { Source } from "../../syntax/source.js";
import { namesClaude } from "../common/ids.js";
import { routerAt } from "../openai/route.js";
import type { Sink } from "../sink.js";
import { dialectOf } from "./dialect.js";
import { idsOf, optionsOf, providersOf } from "./ids.js";
import { prefixOf, present, providerNamed, type Maker, type Provider } from "./maker.js";

const PACKAGE = /^(?:langchain|@langchain\/.+|deepagents)$/;
const MAKER_NAME = /Chat(?:Anthropic|BedrockConverse|OpenAI)|initChatModel|create(?:Deep)?Agent/;
const CLASSES: Record<string, Provider> = {
  ChatAnthropic: "anthropic",
  ChatAnthropicMessages: "anthropic",
  ChatBedrockConverse: "bedrock",
  ChatOpenAI: "openai",
  ChatOpenAICompletions: "openai",
};

export function filesMakingModels(search: Search): readonly string[] {
  return search.filesMatching(MAKER_NAME, "langchain", "deepagents");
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
  const providers = providersOf(maker, frame);
  if (!isOwnClass && !providers.includes("anthropic") && !ids.some(namesClaude)) return undefined;
  const isOnlyAnthropic = providers.length > 0 && providers.every((it) => it === "anthropic");
  return {
    call,
    transport: name,
    dialect: dialectOf(maker),
    platform: maker.provider === "bedrock" ? "bedrock" : "anthropic",
    router:
      maker.provider === "openai" ? routerAt(present(optionsOf(maker, frame), "configuration", "baseURL")) : "litellm",
    sdk: maker.provider === "anthropic" ? { version: undefined } : undefined,
    answer: "message",
    shared: !isOwnClass && !isOnlyAnthropic,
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
  const provider = providerNamed(named ?? prefixOf(id) ?? "anthropic");
  return provider && { ...maker, provider };
}
