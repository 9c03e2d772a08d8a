import { ts } from "../../syntax/compiler.js";
import { descendants, statementOf, wrapped } from "../../syntax/nodes.js";
import type { Value } from "../../flow/values.js";
import { defaultTarget, findModel } from "../../claude/models.js";

/**
 * Whether the id is one entry of a list that is chosen from at run time, such as a model picker's. Each entry stands
 * for its own model, so moving them would leave several names for one and break the choices that users have stored.
 */
export function isMenuEntry({ node }: Value, alternatives: readonly Value[]): boolean {
  const list = statementOf(node);
  const model = ts.isStringLiteralLike(node) ? findModel(node.text) : undefined;
  const entries = new Set(
    alternatives.flatMap((value) => (value.kind === "literal" && statementOf(value.node) === list ? value.node : [])),
  );
  if (!list || !model || entries.size < 2 || ts.isConditionalExpression(wrapped(node).parent)) return false;
  const record = wrapped(node).parent.parent;
  const isDescribed =
    ts.isObjectLiteralExpression(record) &&
    ts.isArrayLiteralExpression(record.parent) &&
    /["'][^"']*\b(Claude|Sonnet|Opus|Haiku)\b/.test(record.getText());
  const others = descendants(list, ts.isStringLiteralLike).flatMap(({ text }) => findModel(text) ?? []);
  return (
    isDescribed ||
    others.some((other) => other !== model && defaultTarget(other, false) === defaultTarget(model, false))
  );
}
