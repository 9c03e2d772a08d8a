import type { Project } from "../syntax/project.js";
import type { Source } from "../syntax/source.js";
import type { Router } from "../claude/spelling.js";
import { elementAt, listed } from "../flow/arrays.js";
import { evaluate } from "../flow/evaluate.js";
import { callsOf, follow, type Flow, type Start } from "../flow/flow.js";
import type { Frame } from "../flow/frames.js";
import { membersOf } from "../flow/objects.js";
import { isNullish, unknownAt, type Value } from "../flow/values.js";
import type { RequestRecord } from "../model/result.js";
import { ts } from "../syntax/compiler.js";
import { callTaking, dottedName, type CallNode, type FunctionNode } from "../syntax/nodes.js";
import type { Dialect } from "./dialect.js";

export type Platform = RequestRecord["platform"];

/** A call of one of the project's functions on the way to a sink. */
export interface Step {
  call: CallNode;
  fn: FunctionNode;
}

/** A call that sends a request. Each transport's file finds its own. */
export interface Sink {
  call: CallNode;
  transport: string;
  dialect: Dialect;
  platform: Platform;
  /** Who reads an id of the form `anthropic/…`, which decides how its version is spelled. */
  router?: Router;
  /** Bedrock's Mantle endpoint, whose ids have no regional prefix. */
  takesBareIds?: boolean;
  /** Set when the SDK's types and limits apply. */
  sdk?: { version: string | undefined };
  /**
   * What comes back: one message (or events, if the body asks to stream), a stream that may be gathered into one,
   * a token count, or results that are read elsewhere.
   */
  answer: "message" | "stream" | "count" | "batch" | "runner";
  /** The callers that make it a call to Claude, as when a helper is given the URL. */
  steps?: Step[];
  /** The file whose text led to it. */
  origin?: ts.Node;
  /** The same call also goes to other providers. */
  shared?: boolean;
  bodies(frame: Frame): Value[];
  /** Where the model id stands outside the body. */
  models?(frame: Frame): Value[];
  /** The places where the decoded message first appears. */
  messages(result: Flow): Start[];
}

export function argumentValues(call: CallNode, position: number, frame: Frame): Value[] {
  const given = call.arguments ?? [];
  if (given.slice(0, position + 1).some(ts.isSpreadElement)) return elementAt(listed(given, frame), position) ?? [];
  const argument = given[position];
  return argument ? evaluate(argument, frame) : [];
}

/** Whether the body is an object in which the code gives the key a value. */
export function isWritten(body: Value, key: string): boolean {
  return body.kind === "object" && membersOf([body], key).some(({ slots }) => slots.length > 0);
}

/** The values that `JSON.stringify` was given, looking through byte encoders. */
export function beforeEncoding(values: readonly Value[]): Value[] {
  return values.flatMap((value) => {
    const { node, frame } = value;
    if (isNullish(value)) return [];
    if (value.kind === "object") return [value];
    const name = ts.isCallExpression(node) ? dottedName(node.expression) : "";
    if (!/^(JSON\.stringify|Buffer\.from)$|\.encode$/.test(name)) return [unknownAt(node, frame)];
    const inner = argumentValues(node as CallNode, 0, frame);
    return name === "JSON.stringify" ? inner : beforeEncoding(inner);
  });
}

/** Where bytes or an HTTP response become an object. */
export function afterDecoding({ holders, escapes }: Flow, hops = 3): Start[] {
  const passedTo = (name: RegExp): Start[] =>
    escapes.flatMap((from) => {
      const node = from.path.length === 0 ? callTaking(from.node) : undefined;
      return node && name.test(dottedName(node.expression)) ? { node, frame: from.frame, from } : [];
    });
  const texts = [
    ...["text", "toString", "transformToString"].flatMap((name) => callsOf(holders, name)),
    ...passedTo(/^Buffer\.from$|\.decode$/),
  ];
  const further = hops > 0 && texts.length > 0 ? afterDecoding(follow(texts), hops - 1) : [];
  return [...callsOf(holders, "json"), ...passedTo(/^JSON\.parse$/), ...further];
}

/** One way to call Claude. */
export interface Finder {
  /** The files that are worth parsing, by their text. */
  among(candidates: readonly string[], project: Project): string[];
  find(source: Source): Sink[];
}
