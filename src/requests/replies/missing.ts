/** How the author's conditions come out when the model answers in prose. */
import { ts } from "../../syntax/compiler.js";
import { comparedWith, contains, isAccess, isFunction, keyOf, stringOf, unwrap } from "../../syntax/nodes.js";
import { outcomeOf, type Outcome } from "./outcome.js";

/** The expressions whose value is known in that case. */
export type Known = ReadonlyMap<ts.Node, unknown>;
export const PROSE_STOP = "end_turn";

export function isNothing(expression: ts.Expression | undefined): boolean {
  return !expression || /^(null|undefined)$/.test(unwrap(expression).getText());
}

export function ifTesting(node: ts.Node): ts.IfStatement | undefined {
  const statement = ts.findAncestor(node, (it) => ts.isStatement(it) || isFunction(it));
  return statement && ts.isIfStatement(statement) && contains(statement.expression, node) ? statement : undefined;
}

export function whenMissing(expression: ts.Expression, known: Known): Outcome {
  return outcomeOf(expression, (node) => {
    if (known.has(node)) return isAboutOtherStop(node, known) ? undefined : { value: known.get(node) };
    if (!isAccess(node)) return undefined;
    // A first block that is tested for its type is prose by then.
    const isOfBlock = known.has(unwrap(node.expression)) && /^(type|toolUse)$/.test(keyOf(node) ?? "");
    const isOfNothing = ts.isOptionalChain(node) && whenMissing(node.expression, known) !== undefined;
    return isOfBlock || isOfNothing ? { value: undefined } : undefined;
  });
}

/** Only a test for `tool_use` tells a missing call from other reasons to stop. */
function isAboutOtherStop(node: ts.Node, known: Known): boolean {
  const other = comparedWith(node);
  return known.get(node) === PROSE_STOP && other !== undefined && !/^(tool_use|end_turn)$/.test(stringOf(other) ?? "");
}
