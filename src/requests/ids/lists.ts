/** How the code uses a list of ids. */
import { defaultTarget, findModel } from "../../claude/models.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { follow, methodOfHolder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, callTaking, descendants, dottedName, isFunction, keyOf, wrapped } from "../../syntax/nodes.js";
import { rowAround } from "./rows.js";

const holdersByList = new WeakMap<ts.Node, ts.Node[]>();

function holdersOf(list: ts.Node): ts.Node[] {
  if (!ts.isArrayLiteralExpression(list)) return [];
  const { parent } = list;
  const node = ts.isNewExpression(parent) && /^(Set|Map)$/.test(dottedName(parent.expression)) ? parent : list;
  return remember(holdersByList, list, () => follow([{ node, frame: anywhereAt(list) }]).holders.map((it) => it.node));
}

export function membershipTests(list: ts.Node): ts.CallExpression[] {
  const methods = holdersOf(list).flatMap((node) => methodOfHolder(node) ?? []);
  return methods.filter(({ name }) => /^(includes|has|some|indexOf)$/.test(name)).map(({ call }) => call);
}

/** The fixed positions at which it is read, as in `MODELS[0]`. */
export function positionsRead(list: ts.Node): number[] {
  const reads = holdersOf(list).flatMap((node): readonly ts.Node[] => {
    const access = accessOn(node);
    if (ts.isArrayBindingPattern(node)) return node.elements;
    return access ? [access] : [];
  });
  return reads.map((read) => Number(keyOf(read))).filter(Number.isInteger);
}

/** Whether the loop or callback that takes each entry of the list at `node` waits for work on it. */
function awaitsEach(node: ts.Node): boolean {
  const waits = (code: ts.Node): boolean => descendants(code, ts.isAwaitExpression).length > 0;
  const { parent } = wrapped(node);
  if (ts.isForOfStatement(parent)) return waits(parent.statement);
  const method = methodOfHolder(node);
  if (!method || !/^(map|forEach)$/.test(method.name)) return false;
  const gatherer = callTaking(method.call);
  const isGathered = gatherer !== undefined && dottedName(gatherer.expression).startsWith("Promise.");
  const isAsync = method.call.arguments[0]?.getText().startsWith("async") === true;
  return isGathered || isAsync;
}

/** Whether the code goes from one entry to the next, as in `TIERS[rank + 1]`, `shift()` or `[first, ...rest]`. */
function stepsOn(node: ts.Node): boolean {
  if (ts.isArrayBindingPattern(node)) return node.elements.some((it) => ts.isBindingElement(it) && it.dotDotDotToken);
  const access = accessOn(node);
  const index = access && ts.isElementAccessExpression(access) ? access.argumentExpression.getText() : "";
  return methodOfHolder(node)?.name === "shift" || (/[+-] ?1\b/.test(index) && !index.includes("length"));
}

/** Whether an id is looked up to get its neighbour, so that only the owner knows where a new one belongs. */
export function isLadder(list: ts.Node): boolean {
  return holdersOf(list).some(stepsOn) && membershipTests(list).length > 0;
}

/** Whether each entry is called in turn, as in a vote or a chain of fallbacks, and none is picked out. */
export function isRunThrough(list: ts.Node): boolean {
  const holders = holdersOf(list);
  const isSearched = (node: ts.Node): boolean => /^(find\w*|includes|some)$/.test(methodOfHolder(node)?.name ?? "");
  const isShown = (node: ts.Node): boolean => ts.findAncestor(node, ts.isJsxExpression) !== undefined;
  return (
    holders.some((node) => awaitsEach(node) || stepsOn(node)) &&
    !isLadder(list) &&
    !holders.some((node) => isSearched(node) || isShown(node))
  );
}

/** Whether two of the ids would become one. */
function hasTwins(table: ts.Node): boolean {
  const models = new Set(descendants(table, ts.isStringLiteralLike).flatMap(({ text }) => findModel(text) ?? []));
  return new Set([...models].map((model) => defaultTarget(model, false))).size < models.size;
}

/** Whether one more entry would be one more call. A chain of fallbacks whose ids would become one grows instead. */
export function movesInPlace(list: ts.Node): boolean {
  return isRunThrough(list) && (!hasTwins(list) || isVote(list));
}

export function isCalledInTurn(id: ts.Node): boolean {
  return movesInPlace((rowAround(id)?.node ?? wrapped(id)).parent);
}

/** Whether every entry is called, where a chain of fallbacks stops at the first that answers. */
export function isVote(list: ts.Node): boolean {
  const leaves = (it: ts.Node): it is ts.Node => ts.isReturnStatement(it) || ts.isBreakStatement(it);
  const stopsEarly = (node: ts.Node): boolean => {
    const { parent } = wrapped(node);
    return ts.isForOfStatement(parent) && descendants(parent.statement, leaves, (it) => !isFunction(it)).length > 0;
  };
  return isRunThrough(list) && !holdersOf(list).some((node) => stopsEarly(node) || stepsOn(node));
}

/** The other ids of the vote that this one is in. Two that became one would be one opinion, counted twice. */
export function fellowVoters(id: ts.Node): ts.Node[] {
  const list = rowAround(id)?.node.parent;
  return list && isVote(list) ? descendants(list, ts.isStringLiteralLike).filter((it) => it !== id) : [];
}
