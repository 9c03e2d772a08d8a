/** Code that goes by a block's index, which an added block shifts. */
import { testsAround } from "../../flow/conditions.js";
import { followLocally, methodOfHolder, type Holder, type Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  comparedWith,
  descendants,
  enclosingFunction,
  mentionsString,
  isFunction,
  keyOf,
  methodCalledOn,
  stringOf,
} from "../../syntax/nodes.js";
import { declarationOf, referencesTo } from "../../syntax/scope.js";
import type { Objection } from "./objection.js";
import { isCounter } from "./positional.js";
import type { Trail } from "./trail.js";

export function indexObjections(trail: Trail): Objection[] {
  if (trail.specimen.role !== "block") {
    const reads = ["index", "contentBlockIndex"].flatMap((key) => trail.readsOf(key));
    return reads
      .filter(isComparedWithNumber)
      .map(({ node, from }) => ({ reason: "stream-position", key: "index", at: node, holder: from as Holder, trail }));
  }
  return trail.lists.flatMap((holder) => {
    const index = indexOver(holder);
    const goesByIndex =
      index && isComparedWithNumber({ node: index, frame: holder.frame }) && !trail.isExpectedAt(holder);
    return goesByIndex ? { reason: "block-unexpected", at: index, holder, trail } : [];
  });
}

/** The variable that has each block's index: in a callback, beside the block in `entries()`, or as a loop's counter. */
function indexOver({ node }: Holder): ts.Node | undefined {
  const { parent } = node;
  if (ts.isElementAccessExpression(parent) && isCounter(parent.argumentExpression))
    return declarationOf(parent.argumentExpression as ts.Identifier);
  const method = methodOfHolder(node);
  if (!method) return undefined;
  const loop = method.call.parent;
  if (method.name === "entries" && ts.isForOfStatement(loop))
    return descendants(loop.initializer, ts.isBindingElement)[0];
  const [callback] = method.call.arguments;
  return callback && isFunction(callback) ? callback.parameters[method.name === "reduce" ? 2 : 1] : undefined;
}

function isComparedWithNumber({ node, frame }: Start): boolean {
  return followLocally([{ node, frame }]).holders.some((holder) => {
    const other = comparedWith(holder.node);
    return other !== undefined && ts.isNumericLiteral(other);
  });
}

/** `parts[event.index]` is filled from a stream, and then read as `parts[0]`, joined so that a gap would show, or filled without gaps. */
export function firstOfIndexed(indexes: readonly Start[]): ts.Node | undefined {
  const lists = followLocally(indexes).holders.flatMap(({ node: { parent }, node }) =>
    ts.isElementAccessExpression(parent) && parent.argumentExpression === node ? parent.expression : [],
  );
  const accesses = lists.flatMap(usesOfList).flatMap((use) => accessOn(use) ?? []);
  return accesses.find((access) => keyOf(access) === "0") ?? lists.find((it) => isJoinedApart(it) || hasSomeKinds(it));
}

/** Blocks are added to the list under a test of their kind, so that an index fits it only while all are of that kind. */
function hasSomeKinds(list: ts.Node): boolean {
  const pushes = usesOfList(list).filter((use) => methodCalledOn(use)?.name === "push");
  const isForKind = (push: ts.Node): boolean =>
    testsAround(push).some(({ test }) => test !== undefined && /[bB]lock\??\.type\b/.test(test.getText()));
  return pushes.length > 0 && pushes.every(isForKind) && !mentionsString(enclosingFunction(list) ?? list, "thinking");
}

/** The list is joined with a separator, so that even an empty entry shows. */
export function isJoinedApart(list: ts.Node | undefined): boolean {
  const isJoined = (node: ts.Node): boolean => {
    const method = methodCalledOn(node);
    if (method?.name === "map") return isJoined(method.call);
    return method?.name === "join" && stringOf(method.call.arguments[0]) !== "";
  };
  return list !== undefined && usesOfList(list).some(isJoined);
}

function usesOfList(list: ts.Node): ts.Node[] {
  const declaration = ts.isIdentifier(list) ? declarationOf(list) : undefined;
  return declaration ? referencesTo(declaration) : [];
}
