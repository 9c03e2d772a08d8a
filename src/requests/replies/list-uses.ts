/** What the code does with a list of blocks that has an added one in it. */
import { followLocally, methodOfHolder, readsOf, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  isCall,
  methodCalledOn,
  operatorOf,
  stringOf,
  unwrap,
  wrapped,
  type MethodCall,
} from "../../syntax/nodes.js";
import { isCount, isNoCount } from "./counts.js";
import { isInHistory } from "./lineage.js";
import { isLogged, isReported } from "./logging.js";
import type { Objection } from "./objection.js";
import { isBlank, type Outcome } from "./outcome.js";
import { isPickedBlindly } from "./positional.js";
import { Probe, type Call } from "./probe.js";
import { isNamedIn } from "./specimens.js";
import type { Trail } from "./trail.js";

/** They hand out or copy the blocks, which are judged where they arrive, or they work from the end. */
const PASSES_ON = new Set(
  `forEach filter findLast findLastIndex entries values concat flat slice at shift pop push unshift includes reverse
  toReversed sort toSorted then catch finally`.split(/\s+/),
);

export function listObjections(trail: Trail): Objection[] {
  const lists = trail.specimen.role === "block" ? trail.lists.filter((list) => !trail.isExpectedAt(list)) : [];
  return lists.flatMap((holder): Objection[] => {
    const isOfOneReply = !isInHistory(holder, trail);
    const count = readsOf([holder], "length").find(({ node }) => (isOfOneReply ? !isNoCount(node) : isCount(node)));
    if (count && !isReported(count.node)) return [{ reason: "blocks-counted", at: count.node, holder, trail }];
    const method = methodOfHolder(holder.node);
    const isChanged = method && !isReported(method.call) && changesResult(trail, holder, method, isOfOneReply);
    if (isChanged) return [{ reason: "block-unexpected", at: method.call, holder, trail }];
    const isPicked =
      isOfOneReply && (isPickedBlindly(holder) || fillsParameters(holder.node)) && !isReported(holder.node);
    return isPicked ? [{ reason: "block-unexpected", at: holder.node, holder, trail }] : [];
  });
}

/** The list is spread over a function's parameters, which then go by position. */
function fillsParameters({ parent }: ts.Node): boolean {
  const call = ts.isSpreadElement(parent) && isCall(parent.parent) ? parent.parent : undefined;
  return call !== undefined && !((asMethodCall(call)?.name ?? "") in Array.prototype);
}

/** With `isStrict`, a method or a callback that is not understood counts as a change. */
function changesResult(trail: Trail, { frame }: Holder, { name, call }: MethodCall, isStrict: boolean): boolean {
  const [callback] = call.arguments;
  if (PASSES_ON.has(name)) return false;
  if (!callback) return isStrict && name in Array.prototype;
  const isFold = name === "reduce" || name === "reduceRight";
  const calls = Probe.inCallees(callback, Number(isFold), trail.specimen.value, frame);
  if (calls.some(({ fn }) => isNamedIn(fn, trail.specimen)) && name !== "every") return false;
  if (isFold) return isStrict && (calls.length === 0 || !calls.every(keepsTotal));
  const result = trail.resultOf(callback, frame);
  if (name === "every") return !result?.value;
  if (name === "some") return result ? Boolean(result.value) : isStrict;
  if (name === "find" || name === "findIndex") return isStrict && findsAddition(trail, result);
  if (name !== "map" && name !== "flatMap") return isStrict && name in Array.prototype;
  if (isBlank(result)) return !isDropped(result, call, frame);
  if (calls.length === 0) return isStrict;
  const isKind = result !== undefined && result.value === trail.specimen.value.type;
  return isKind ? isStrict && !isOnlySearched(call, frame) : !calls.every((it) => keepsBlock(trail, it));
}

/** A search that is sure to find text is judged by what is done with it. */
function findsAddition({ specimen }: Trail, result: Outcome): boolean {
  return result ? Boolean(result.value) && specimen.addition === "thinking" : true;
}

/** The callback of a `reduce` gives its first parameter back, with nothing added to it. */
function keepsTotal({ fn, probe }: Call): boolean {
  const total = fn.parameters[0]?.name.getText();
  const isTotal = (expression: ts.Expression): boolean => {
    const node = unwrap(expression);
    if (ts.isConditionalExpression(node))
      return [node.whenTrue, node.whenFalse].every((arm) => probe.reachOf(arm) === "never" || isTotal(arm));
    if (!ts.isBinaryExpression(node)) return node.getText() === total;
    return (
      /^(\+=?|\?\?|\|\|)$/.test(operatorOf(node) ?? "") && isTotal(node.left) && isBlank(probe.outcomeOf(node.right))
    );
  };
  return probe.returnsOf(fn).every(isTotal);
}

/** The list of kinds is only asked whether it has one. */
function isOnlySearched(mapping: ts.CallExpression, frame: Holder["frame"]): boolean {
  const uses = followLocally([{ node: mapping, frame }]).holders.filter(({ node }) => isUse(node));
  return uses.every(({ node }) => isReported(node) || methodCalledOn(node)?.name === "includes");
}

/** The callback gives back the block, or a copy of it. */
function keepsBlock({ flow }: Trail, { fn, probe }: Call): boolean {
  const holders = [...flow.holders, ...flow.carriers];
  return probe.returnsOf(fn).every((returned) => holders.some(({ node }) => node === returned));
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
