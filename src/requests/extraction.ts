/** A request that forces its only tool in order to get data, and where its tool and its choice are written. */
import { sdkHas } from "../claude/sdk.js";
import { MESSAGES } from "../dialects/messages/dialect.js";
import { readsOf } from "../flow/flow.js";
import { allMembers } from "../flow/keys.js";
import { membersOf } from "../flow/objects.js";
import type { Frame } from "../flow/frames.js";
import { commonSlots, isNullish, scalarOf, type Value } from "../flow/values.js";
import { ts } from "../syntax/compiler.js";
import { accessOn, keyOf, propertyOf } from "../syntax/nodes.js";
import { givesEvents } from "./replies/channels.js";
import type { Request } from "./request.js";

/** Why a request keeps its tool, as a clause, and the code that it is about. */
export class Misfit {
  constructor(
    readonly why: string,
    readonly at?: ts.Node,
  ) {}
}

export interface Extraction {
  tool: Value;
  /** The object literal that has `tools` and `tool_choice`, and its frame. */
  object: ts.ObjectLiteralExpression;
  frame: Frame;
  tools: ts.ObjectLiteralElementLike;
  choice: ts.ObjectLiteralElementLike;
  /** The author's own `output_config`, which stands beside them. */
  config: ts.ObjectLiteralExpression | undefined;
  /** `any` lets the model call the tool more than once. */
  mayCallTwice: boolean;
}

const TOOL_KEYS = new Set(["type", "name", "description", "input_schema", "strict"]);

export function isForcedMessage({ dialect, forcings }: Request): boolean {
  return dialect === MESSAGES && forcings.length > 0;
}

export function extractionOf(request: Request): Extraction | Misfit {
  const [element, ...otherTools] = request.tools;
  const [tool, ...otherValues] = element?.values ?? [];
  if (!request.alwaysForced) return new Misfit("the call is not forced every time");
  if (!element?.certain || otherTools.length + otherValues.length > 0) return new Misfit("it can send several tools");
  if (tool?.kind !== "object") return new Misfit("its tool is built at run time");
  const misfit = transportMisfit(request) ?? toolMisfit(tool) ?? promptMisfit(request);
  if (misfit) return misfit;

  const [tools, ...toolHandovers] = commonSlots(request.field("tools"));
  const [choice, ...choiceHandovers] = commonSlots(request.field("choice"));
  if (toolHandovers.length > 0 && choiceHandovers.length > 0)
    return new Misfit("its wrapper passes on `tools` and `tool_choice` by name, and no `output_config`");
  const object = tools?.node.parent;
  if (!tools || !choice || !object || !ts.isObjectLiteralExpression(object) || choice.node.parent !== object)
    return new Misfit("`tools` and `tool_choice` are not written side by side");
  if (tools.guard ?? choice.guard) return new Misfit("`tools` or `tool_choice` is set under a condition");

  const config = ownConfig(request, object);
  if (config instanceof Misfit) return config;
  const isSingle = scalarOf(membersOf(request.field("choice"), "disable_parallel_tool_use")) === true;
  return {
    tool,
    object,
    frame: tools.frame,
    tools: tools.node as ts.ObjectLiteralElementLike,
    choice: choice.node as ts.ObjectLiteralElementLike,
    config,
    mayCallTwice: !isSingle && request.forcings.some(({ name }) => !name),
  };
}

function transportMisfit(request: Request): Misfit | undefined {
  const { sink, platform } = request;
  if (platform === "bedrock") return new Misfit("Bedrock's support for an output format is not certain");
  if (sink.router !== undefined || sink.shared) return new Misfit("it can go to a gateway or to another provider");
  if (sink.sdk && !sdkHas(sink.sdk.version, "strict"))
    return new Misfit(`SDK ${sink.sdk.version} has no \`output_config.format\`, which came with 0.72`);
  if (sink.answer !== "message" && sink.answer !== "stream") return new Misfit("its reply is not read as one message");
  if (givesEvents(request) !== "never" || (sink.answer === "stream" && !isOnlyGathered(request)))
    return new Misfit("its reply is read as a stream of events");
  return undefined;
}

function isOnlyGathered({ reply: { result } }: Request): boolean {
  const isOtherUse = ({ node }: { node: ts.Node }): boolean => {
    const access = accessOn(node);
    return access ? keyOf(access) !== "finalMessage" : ts.isForOfStatement(node.parent);
  };
  const isGathered = readsOf(result.holders, "finalMessage").length > 0;
  return isGathered && result.escapes.length === 0 && !result.holders.some(isOtherUse);
}

function toolMisfit(tool: Value): Misfit | undefined {
  const members = allMembers({ ...tool, when: [] });
  if (!members) return new Misfit("its tool is built at run time");
  const [extra] = [...members].find(([key, values]) => !TOOL_KEYS.has(key) && !values.every(isNullish)) ?? [];
  if (extra !== undefined) return new Misfit(`a format has no place for the tool's \`${extra}\``);
  const strict = members.get("strict") ?? [];
  return strict.every(isNullish) || scalarOf(strict) === true ? undefined : new Misfit("its tool turns `strict` off");
}

function promptMisfit(request: Request): Misfit | undefined {
  const turns = request.turns.map(({ node }) => node.getText()).join();
  if (request.reply.replays.length > 0 || /["']tool_(use|result)["']/.test(turns))
    return new Misfit("its conversation holds tool calls or their results");
  if (/\bcitations\b["']?\s*:/.test(turns)) return new Misfit("citations do not go with an output format");
  const other = ["mcp_servers", "output_format"].find((key) => !request.at([key]).every(isNullish));
  return other === undefined ? undefined : new Misfit(`it can also send \`${other}\``);
}

function ownConfig(
  request: Request,
  object: ts.ObjectLiteralExpression,
): ts.ObjectLiteralExpression | Misfit | undefined {
  const values = request.at(["output_config"]);
  const property = propertyOf(object, "output_config");
  if (!property && values.every((it) => isNullish(it) && it.slots.length === 0)) return undefined;
  const config = property && ts.isPropertyAssignment(property) ? property.initializer : undefined;
  const isSent = values.every(({ node }) => node === config) && membersOf(values, "format").every(isNullish);
  if (config && ts.isObjectLiteralExpression(config) && isSent) return config;
  return new Misfit("its `output_config` has a format, or is not written out beside `tools`");
}
