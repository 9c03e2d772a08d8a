/** Clients that can reach Claude, and for which no edits are known. Their requests are found so that they are held. */
import { anywhereIn } from "../../flow/anywhere.js";
import { calleesOf } from "../../flow/calls.js";
import { callsOf, follow } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { baseValuesOf, subclassesOf, usesOfSuper, type Class } from "../../flow/subclasses.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { callOf, dottedName, type CallNode } from "../../syntax/nodes.js";
import { constructorOf } from "../../syntax/scope.js";
import type { Search } from "../../syntax/search.js";
import type { Source } from "../../syntax/source.js";
import { namesClaude } from "../common/ids.js";
import { argumentValues, type Sink } from "../sink.js";
import { heldDialect, type Client } from "./dialect.js";

const UNSUPPORTED_CLIENT =
  /\b(?:BedrockChat|ChatVertexAI)\b|\bextends\s+Chat(?:Anthropic|Bedrock|OpenAI)|\.responses\s*\.(?:create|stream|parse)\b/;
const RESPONSES_CALL = /\.(responses\.(?:create|stream|parse))$/;
const CHAT_CLASS = /^(?:BedrockChat|Chat(?:Anthropic|Bedrock|OpenAI|VertexAI)\w*)$/;
const CLASSES: Record<string, Omit<Client, "name">> = {
  BedrockChat: { platform: "bedrock", instead: "`ChatBedrockConverse` from @langchain/aws" },
  ChatVertexAI: { platform: "vertex", instead: "`ChatAnthropic` with a `createClient` for Vertex" },
};

export function filesWithUnsupported(search: Search): readonly string[] {
  const parts = ["BedrockChat", "ChatVertexAI", "ChatAnthropic", "ChatBedrock", "ChatOpenAI", ".responses"];
  return search.filesMatching(UNSUPPORTED_CLIENT, ...parts);
}

export function findUnsupportedSinks(source: Source): Sink[] {
  if (!UNSUPPORTED_CLIENT.test(source.text)) return [];
  const frame = anywhereIn(source.project);
  const classes = (source.file.statements as readonly ts.Node[]).filter(ts.isClassLike);
  const sinks = [
    ...source.calls.flatMap((call) => directSink(call, frame) ?? []),
    ...classes.flatMap((owner) => subclassSinks(owner, frame)),
  ];
  return sinks.filter((sink) => !sink.shared || isForClaude(sink.models?.(frame) ?? []));
}

/** Among several providers' ids, those of Claude more likely go to another client, which the Id proof looks into. */
function isForClaude(ids: readonly Value[]): boolean {
  const written = ids.filter(({ kind }) => kind === "literal");
  return written.length > 0 && written.every(namesClaude);
}

function chatClassIn(values: readonly Value[]): string | undefined {
  const names = values.map((it) => (it.kind === "external" && it.module.includes("langchain") ? it.path.join() : ""));
  return names.find((name) => CHAT_CLASS.test(name));
}

function directSink(call: CallNode, frame: Frame): Sink | undefined {
  const method = RESPONSES_CALL.exec(dottedName(call.expression))?.[1];
  if (method) return sinkAt(call, { name: method, platform: "anthropic", instead: "`chat.completions.create`" }, []);
  const name = ts.isNewExpression(call) ? (chatClassIn(calleesOf(call, frame)) ?? "") : "";
  const known = CLASSES[name];
  return known && sinkAt(call, { name, ...known }, [call]);
}

/** The options arrive at `super`, or at each `new` of a class that has no constructor. */
function subclassSinks(owner: Class, frame: Frame): Sink[] {
  const base = chatClassIn(baseValuesOf(owner));
  if (!base) return [];
  const platform = CLASSES[base]?.platform ?? (base.includes("Bedrock") ? "bedrock" : "anthropic");
  const client = { name: owner.name?.text ?? base, platform, instead: `\`${base}\` itself, not a subclass` } as const;
  const family = [owner, ...subclassesOf(owner)];
  const { holders } = follow(family.map((node) => ({ node, frame })));
  const made = holders.flatMap(({ node }) => (ts.isExpression(node) && callOf(node)) || []);
  const supers = (constructorOf(owner) ? [owner] : family).flatMap(usesOfSuper).flatMap((use) => callOf(use) ?? []);
  const calls = constructorOf(owner) ? supers : [...made, ...supers];
  return calls.map((call) => ({ ...sinkAt(call, client, made), shared: !base.includes("Anthropic") }));
}

/** `made` are the calls that give the chat model. */
function sinkAt(call: CallNode, client: Client, made: readonly CallNode[]): Sink {
  const bodies = (frame: Frame): Value[] => argumentValues(call, 0, frame);
  const forcesLater = (frame: Frame): boolean =>
    callsOf(follow(made.map((node) => ({ node, frame }))).holders, "withStructuredOutput").length > 0;
  return {
    call,
    transport: client.name,
    dialect: heldDialect(client, forcesLater),
    platform: client.platform,
    answer: "message",
    shared: true,
    bodies,
    models: (frame) =>
      ["model", "modelName"].flatMap((key) => membersOf(bodies(frame), key)).filter((it) => !isNullish(it)),
    messages: () => [],
  };
}
