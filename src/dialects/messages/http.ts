/** Requests that are posted without the SDK: `fetch`, axios and their like. Found by following the URL. */
import { anywhereIn } from "../../flow/anywhere.js";
import { BUDGETS, within } from "../../flow/budget.js";
import { evaluate, textsOf } from "../../flow/evaluate.js";
import { follow, type Holder, type Start } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import type { Frame } from "../../flow/frames.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, operatorOf } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { argumentValues, type Sink, type Step } from "../sink.js";
import { MESSAGES } from "./dialect.js";
import { postsTo } from "./posts.js";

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
    .flatMap((escape) => sinksAt(escape, url))
    .map((sink) => ({ ...sink, origin: source.file }));
}

/** Follows a piece of a URL into the strings that are built from it, and on to the calls that take those. */
function escapesOf(starts: Start[], hops: number): Holder[] {
  const { holders, escapes } = follow(starts, { maxPath: 2 });
  const longer = holders.flatMap(({ node, frame }) => {
    const { parent } = node;
    const isUrl = ts.isNewExpression(parent) && /^(URL|Request)$/.test(dottedName(parent.expression));
    const whole = ts.isTemplateSpan(parent) ? parent.parent : operatorOf(parent) === "+" || isUrl ? parent : undefined;
    return whole ? { node: whole, frame } : [];
  });
  return [...escapes, ...(hops > 0 && longer.length > 0 ? escapesOf(longer, hops - 1) : [])];
}

function stepsTo({ entry }: Frame): Step[] {
  return entry ? [...stepsTo(entry.caller), { call: entry.call, fn: entry.fn }] : [];
}

export function urlsOf(value: Value): string[] {
  const { node, frame } = value;
  return ts.isNewExpression(node) ? argumentValues(node, 0, frame).flatMap(urlsOf) : textsOf(value);
}

function sinksAt(escape: Holder, wanted: RegExp): Sink[] {
  const { node, frame, path } = escape;
  if (path.length > 1 || !/^(url|path)$/.test(path[0] ?? "url") || !callTaking(node)) return [];
  const known = (): string[] => membersOf(evaluate(node, frame), ...path).flatMap(urlsOf);
  const urls = within({ ...BUDGETS.callee, callerSearches: 0 }, known, () => []);
  const match = urls.map((url) => wanted.exec(url)).find(Boolean);
  if (!match || match[1] === "/batches") return [];
  const common = {
    dialect: MESSAGES,
    platform: /Predict/.test(match[0]) ? "vertex" : "anthropic",
    answer: match[1] ? "count" : "message",
    shared: urls.some((url) => OTHER_API.test(url)),
  } as const;
  // A path alone is the application's own, but for an axios instance that has a base URL.
  return postsTo(escape)
    .filter(({ transport }) => transport === "axios" || !urls.includes("/messages"))
    .map(({ frame: at, ...post }) => ({ ...common, ...post, steps: stepsTo(at) }));
}
