/** Code that goes by a block's index, which an added block shifts. */
import { followLocally, methodOfHolder, type Holder, type Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, comparedWith, isFunction, keyOf } from "../../syntax/nodes.js";
import { declarationOf, referencesTo } from "../../syntax/scope.js";
import type { Objection } from "./objection.js";
import type { Trail } from "./trail.js";

export function indexObjections(trail: Trail): Objection[] {
  if (trail.specimen.role !== "block") {
    const reads = ["index", "contentBlockIndex"].flatMap((key) => trail.readsOf(key));
    return reads
      .filter(isComparedWithNumber)
      .map(({ node, from }) => ({ reason: "stream-position", at: node, holder: from as Holder, trail }));
  }
  return trail.lists.flatMap((holder) => {
    const method = methodOfHolder(holder.node);
    const [callback] = method && method.name !== "reduce" ? method.call.arguments : [];
    const index = callback && isFunction(callback) ? callback.parameters[1] : undefined;
    const goesByIndex =
      index && isComparedWithNumber({ node: index, frame: holder.frame }) && !trail.isExpectedAt(holder);
    return goesByIndex ? { reason: "block-unexpected", at: index, holder, trail } : [];
  });
}

function isComparedWithNumber({ node, frame }: Start): boolean {
  return followLocally([{ node, frame }]).holders.some((holder) => {
    const other = comparedWith(holder.node);
    return other !== undefined && ts.isNumericLiteral(other);
  });
}

/** `parts[event.index]` is filled from a stream, and then read as `parts[0]`. */
export function firstOfIndexed(indexes: readonly Start[]): ts.Node | undefined {
  const lists = followLocally(indexes).holders.flatMap(({ node: { parent }, node }) => {
    const isKey = ts.isElementAccessExpression(parent) && parent.argumentExpression === node;
    return (isKey && ts.isIdentifier(parent.expression) && declarationOf(parent.expression)) || [];
  });
  const accesses = lists.flatMap((list) => referencesTo(list)).flatMap((use) => accessOn(use) ?? []);
  return accesses.find((access) => keyOf(access) === "0");
}
