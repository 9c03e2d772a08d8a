/** Follows an id, and the strings that are made from it. */
import { anywhereAt } from "../../flow/anywhere.js";
import { ANY_KEY, follow, methodOfHolder, type Flow, type Holder, type Start } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, operatorOf, wrapped } from "../../syntax/nodes.js";

const MAX_ROUNDS = 5;
const GIVES_TEXT = /^(replace|replaceAll|slice|substring|to(Lower|Upper)Case|toString|concat|trimEnd|trimStart)$/;
const GIVES_KEY = /^String$|(basename|slug(ify)?|(kebab|snake|camel)Case|toLower|encodeURIComponent)$/;
const GIVES_PARTS = /^(split|match)$/;

export interface IdFlow {
  /** Of the id itself. */
  flow: Flow;
  derived: Holder[];
}

/** A sentence with the id in it is no key. */
function joinsWords(node: ts.Node): boolean {
  const isSentence = (it: ts.Node): boolean => ts.isLiteralExpression(it) && /\s/.test(it.text);
  if (ts.isBinaryExpression(node)) return isSentence(node.left) || isSentence(node.right);
  return (
    ts.isTemplateExpression(node) &&
    [node.head, ...node.templateSpans.map((it) => it.literal)].some(({ text }) => /\s/.test(text))
  );
}

function madeFrom(from: Holder): Start[] {
  const { node, frame, path } = from;
  if (!ts.isExpression(node) || wrapped(node) !== node) return [];
  const method = methodOfHolder(node);
  if (path.length > 0) return method?.name === "join" && path.length === 1 ? [{ node: method.call, frame, from }] : [];
  if (method && GIVES_TEXT.test(method.name)) return [{ node: method.call, frame, from }];
  if (method && GIVES_PARTS.test(method.name)) return [{ node: method.call, frame, from, path: [ANY_KEY] }];
  const call = callTaking(node);
  if (call && asMethodCall(call)?.name === "exec") return [{ node: call, frame, from, path: [ANY_KEY] }];
  if (call && GIVES_KEY.test(dottedName(call.expression))) return [{ node: call, frame, from }];
  const { parent } = node;
  const joined = ts.isTemplateSpan(parent) ? parent.parent : operatorOf(parent) === "+" && parent;
  return joined && !joinsWords(joined) ? [{ node: joined, frame, from }] : [];
}

export function followWithDerived(start: ts.Node): IdFlow {
  return remember(flowsByStart, start, () => searchFrom(start));
}

const flowsByStart = new WeakMap<ts.Node, IdFlow>();

function searchFrom(start: ts.Node): IdFlow {
  const flow = follow([{ node: start, frame: anywhereAt(start) }]);
  const derived: Holder[] = [];
  const seen = new Set<ts.Node>();
  let sources = flow.holders;
  for (let round = 0; round < MAX_ROUNDS && sources.length > 0; round++) {
    const starts = sources.flatMap(madeFrom).filter(({ node }) => !seen.has(node));
    for (const { node } of starts) seen.add(node);
    const { holders, carriers } = follow(starts, { maxPath: 2 });
    derived.push(...holders);
    sources = [...holders, ...carriers];
  }
  return { flow, derived };
}
