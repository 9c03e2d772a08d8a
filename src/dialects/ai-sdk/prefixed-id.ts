import { evaluate } from "../../flow/evaluate.js";
import { stringIn, under, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";

export interface PrefixedId {
  /** What can stand before the first separator; undefined if that is not known. */
  prefixes: string[] | undefined;
  /** Where the model is written: the whole string, or what a template puts after the separator. */
  ids: Value[];
}

/** Takes `anthropic:claude-…`, `` `anthropic/${name}` `` or `` `${provider}:${name}` `` apart. */
export function splitId(id: Value, separator: string): PrefixedId {
  const prefixOf = (text: string | undefined): string[] | undefined =>
    text?.includes(separator) ? text.split(separator, 1) : undefined;
  const { node, frame, when } = id;
  if (id.kind !== "text" || !ts.isTemplateExpression(node)) return { prefixes: prefixOf(stringIn([id])), ids: [id] };
  const [first, second, ...rest] = node.templateSpans;
  const last = second ?? first;
  const beforeLast = second && first ? first.literal.text : node.head.text;
  if (!last || rest.length > 0 || last.literal.text !== "" || !beforeLast.endsWith(separator)) {
    return { prefixes: prefixOf(node.head.text), ids: [id] };
  }
  const names = second && first ? evaluate(first.expression, frame).map((it) => stringIn([it])) : [undefined];
  return {
    prefixes: prefixOf(node.head.text) ?? (names.every((name) => name !== undefined) ? names : undefined),
    ids: under(when, evaluate(last.expression, frame)),
  };
}
