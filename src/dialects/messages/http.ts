/** Requests that are posted without the SDK: `fetch`, axios and their like. Found by following the URL. */
import { anywhereIn } from "../../flow/anywhere.js";
import { BUDGETS, within } from "../../flow/budget.js";
import { evaluate, textsOf } from "../../flow/evaluate.js";
import { follow, readsOf, type Holder, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, operatorOf, wrapped, type CallNode } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { afterDecoding, argumentValues, beforeEncoding, type Sink, type Step } from "../sink.js";
import { MESSAGES } from "./dialect.js";

export const OTHER_API = /chat\/completions|\/responses|generateContent|openai\.com|openrouter/;
const MESSAGES_URL =
  /(?:\/v1|anthropic\.com\0|^\0?)\/messages(\/count_tokens|\/batches)?(?:\?|$)|anthropic\/models\/.*:\w*[rR]awPredict/;

export function findHttpSinks(source: Source): Sink[] {
  return findPosts(source, /\/messages\b[^ ]*$|[rR]awPredict/, MESSAGES_URL);
}

/** The calls that post to `url`, by way of the file's strings that match `piece`. */
export function findPosts(source: Source, piece: RegExp, url: RegExp): Sink[] {
  const frame = anywhereIn(source.project);
  const starts = source.strings
    .filter(({ text }) => piece.test(text))
    .map((string) => ({ node: ts.findAncestor(string, ts.isExpression) as ts.Node, frame }));
  return escapesOf(starts, 3)
    .flatMap((escape) => sinkAt(escape, url))
    .map((sink) => ({ ...sink, origin: source.file }));
}

/** Follows a piece of a URL into the strings that are built from it, and on to the calls that take those. */
function escapesOf(starts: Start[], hops: number): Holder[] {
  const { holders, escapes } = follow(starts, { maxPath: 2 });
  const longer = holders.flatMap(({ node, frame }) => {
    const { parent } = node;
    const isUrl = ts.isNewExpression(parent) && dottedName(parent.expression) === "URL";
    const whole = ts.isTemplateSpan(parent) ? parent.parent : operatorOf(parent) === "+" || isUrl ? parent : undefined;
    return whole ? { node: whole, frame } : [];
  });
  return [...escapes, ...(hops > 0 && longer.length > 0 ? escapesOf(longer, hops - 1) : [])];
}

function stepsTo({ entry }: Frame): Step[] {
  return entry ? [...stepsTo(entry.caller), { call: entry.call, fn: entry.fn }] : [];
}

function urlsOf(value: Value): string[] {
  const { node, frame } = value;
  return ts.isNewExpression(node) ? argumentValues(node, 0, frame).flatMap(urlsOf) : textsOf(value);
}

function sinkAt({ node, frame, path }: Holder, wanted: RegExp): Sink[] {
  const call = callTaking(node);
  const isUrl = path.length === 0 || (path.length === 1 && path[0] === "url");
  if (
    !call ||
    !ts.isCallExpression(call) ||
    !isUrl ||
    call.arguments.length + path.length < 2 ||
    call.arguments[0] !== wrapped(node)
  )
    return [];
  const known = (): string[] => membersOf(evaluate(node, frame), ...path).flatMap(urlsOf);
  const urls = within({ ...BUDGETS.callee, callerSearches: 0 }, known, () => []);
  const match = urls.map((url) => wanted.exec(url)).find(Boolean);
  if (!match || match[1] === "/batches") return [];
  const isAxios = (at: Frame): boolean =>
    /axios/i.test(call.expression.getText()) ||
    evaluate(call.expression, at).some((callee) => callee.kind === "external" && callee.module === "axios");
  const viaAxios = isAxios(frame);
  const bodies = (at: Frame): Value[] => beforeEncoding(postedBy(call, viaAxios, path.length, at));
  if (bodies(frame).length === 0 || (!viaAxios && urls.includes("/messages"))) return [];
  const sink: Sink = {
    call,
    transport: viaAxios ? "axios" : "fetch",
    dialect: MESSAGES,
    platform: /Predict/.test(match[0]) ? "vertex" : "anthropic",
    answer: match[1] ? "count" : "message",
    steps: stepsTo(frame),
    shared: urls.some((url) => OTHER_API.test(url)),
    bodies,
    messages: (result) => (viaAxios ? readsOf(result.holders, "data") : afterDecoding(result)),
  };
  return [sink];
}

/** `post(url, body)` and `axios({ url, data })` take the object; `fetch(url, { body })` takes its text. */
export function postedBy(call: CallNode, viaAxios: boolean, urlDepth: number, frame: Frame): Value[] {
  const given = argumentValues(call, urlDepth === 0 ? 1 : 0, frame);
  if (viaAxios)
    return urlDepth === 0 && dottedName(call.expression).endsWith(".post") ? given : membersOf(given, "data");
  return [...membersOf(given, "body"), ...membersOf(given, "json").filter(({ kind }) => kind === "object")];
}
