/** The ids from which a request's model is cut or put together, as in `"anthropic/claude-…".split("/")[1]`. */
import { MODEL_ID } from "../../claude/model-names.js";
import { modelMeantBy } from "../../claude/retell.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, operatorOf } from "../../syntax/nodes.js";

const MAX_STEPS = 6;
const KEEPS_ID = /^(split|replace|replaceAll|slice|substring|trim|toLowerCase|at|pop|join|concat)$/;

/** A string or a piece of a template, and the id that it ends with. */
export interface Origin {
  node: ts.LiteralLikeNode;
  id: string;
}

const originsByValue = new WeakMap<Value, Origin[]>();

function originAt(node: ts.LiteralLikeNode): Origin[] {
  if (modelMeantBy(node.text)) return [{ node, id: node.text }];
  const [match] = node.text.matchAll(MODEL_ID);
  const isAtEnd = match && node.text.endsWith(match[0]) && !ts.isTemplateHead(node) && !ts.isTemplateMiddle(node);
  const id = isAtEnd ? node.text.replace(/^[./:]/, "") : "";
  return modelMeantBy(id) ? [{ node, id }] : [];
}

export function originsOf(value: Value): Origin[] {
  return remember(originsByValue, value, () => search(value, MAX_STEPS, new Set()));
}

function search(value: Value, steps: number, seen: Set<ts.Node>): Origin[] {
  const { node, frame } = value;
  const within = (part: ts.Node): Origin[] => {
    if (seen.has(part)) return [];
    seen.add(part);
    return evaluate(part, frame).flatMap((it) => search(it, steps - 1, seen));
  };
  if (ts.isStringLiteralLike(node)) return originAt(node);
  if (steps === 0) return [];
  if (value.kind === "unknown" && value.part) return search(value.part.of, steps - 1, seen);
  if (ts.isTemplateExpression(node)) {
    return node.templateSpans.flatMap(({ expression, literal }) => [...within(expression), ...originAt(literal)]);
  }
  if (ts.isBinaryExpression(node) && operatorOf(node) === "+") return [...within(node.left), ...within(node.right)];
  const method = asMethodCall(node);
  return method && KEEPS_ID.test(method.name) ? within(method.receiver) : [];
}
