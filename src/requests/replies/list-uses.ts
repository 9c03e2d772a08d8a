/** What the code does with a list of blocks that has an added one in it. */
import { followLocally, methodOfHolder, readsOf, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  isEquality,
  isReturnValue,
  methodCalledOn,
  operatorOf,
  stringOf,
  wrapped,
  type MethodCall,
} from "../../syntax/nodes.js";
import { isLogged } from "./logging.js";
import type { Objection } from "./objection.js";
import { isBlank, type Outcome } from "./outcome.js";
import { Probe, type Call } from "./probe.js";
import { isNamedIn } from "./specimens.js";
import type { Trail } from "./trail.js";

export function listObjections(trail: Trail): Objection[] {
  const lists = trail.specimen.role === "block" ? trail.lists.filter((list) => !trail.isExpectedAt(list)) : [];
  return lists.flatMap((holder): Objection[] => {
    const count = readsOf([holder], "length").find(
      ({ node }) => isCount(node) || (trail.specimen.addition === "prose" && isGivenBack(node)),
    );
    if (count && !isLogged(count.node)) return [{ reason: "blocks-counted", at: count.node, holder, trail }];
    const method = methodOfHolder(holder.node);
    const isChanged = method && !isLogged(method.call) && changesResult(trail, holder, method);
    return isChanged ? [{ reason: "block-unexpected", at: method.call, holder, trail }] : [];
  });
}

/** A test for an empty list is no count. */
function isCount(length: ts.Node): boolean {
  const test = length.parent;
  if (!ts.isBinaryExpression(test)) return false;
  const other = test.left === length ? test.right : test.left;
  if (isEquality(test) && ts.isPropertyAccessExpression(other) && other.name.text === "length") return true;
  const bound = ts.isNumericLiteral(other) ? Number(other.text) : 0;
  const operator = operatorOf(test) ?? "";
  if (isEquality(test) || operator === ">" || operator === "<=") return bound >= 1;
  return (operator === "<" || operator === ">=") && bound >= 2;
}

/** A forced reply held only calls, so its length was their number. */
function isGivenBack(length: ts.Node): boolean {
  const { parent } = length;
  return isReturnValue(ts.isPropertyAssignment(parent) ? parent.parent : length) || operatorOf(parent) === "+=";
}

function changesResult(trail: Trail, { frame }: Holder, { name, call }: MethodCall): boolean {
  const [callback] = call.arguments;
  if (!callback || !/^(every|some|map|flatMap)$/.test(name)) return false;
  const calls = Probe.inCallees(callback, 0, trail.specimen.value, frame);
  if (calls.some(({ fn }) => isNamedIn(fn, trail.specimen)) && name !== "every") return false;
  const result = trail.resultOf(callback, frame);
  if (name === "every") return !result?.value;
  if (name === "some") return Boolean(result?.value);
  if (isBlank(result)) return !isDropped(result, call, frame);
  return !calls.every((it) => keepsBlockOrKind(trail, it));
}

/** The callback gives back the block, a copy of it, or only its kind. */
function keepsBlockOrKind({ flow, specimen }: Trail, { fn, probe }: Call): boolean {
  const holds = (returned: ts.Expression): boolean =>
    [...flow.holders, ...flow.carriers].some(({ node }) => node === returned) ||
    probe.outcomeOf(returned)?.value === specimen.value.type;
  return probe.returnsOf(fn).every(holds);
}

/** Whether a blank element leaves no trace in what is made of the mapped list. */
function isDropped(blank: Outcome, mapping: ts.CallExpression, frame: Holder["frame"]): boolean {
  if (Array.isArray(blank?.value) && isFlatMap(mapping)) return true;
  const { holders } = followLocally([{ node: mapping, frame }]);
  if (holders.some(({ node }) => ts.isArrayBindingPattern(node))) return false;
  const uses = holders.filter(({ node }) => isUse(node));
  return uses.every(({ node }) => {
    const next = methodCalledOn(node);
    if (next?.name !== "join") return ts.isJsxExpression(node.parent) || /^(filter|find|flat)$/.test(next?.name ?? "");
    const [separator] = next.call.arguments.map(stringOf);
    return separator === "" || (separator?.trim() === "" && isTrimmed(next.call));
  });
}

function isFlatMap({ expression }: ts.CallExpression): boolean {
  return ts.isPropertyAccessExpression(expression) && expression.name.text === "flatMap";
}

function isUse(node: ts.Node): boolean {
  return ts.isExpression(node) && wrapped(node) === node && !ts.isVariableDeclaration(node.parent) && !isLogged(node);
}

function isTrimmed(text: ts.Node): boolean {
  const next = methodCalledOn(text);
  return next !== undefined && (/^trim(Start)?$/.test(next.name) || isTrimmed(next.call));
}
