/** How the code uses a list of ids. */
import { anywhereAt } from "../../flow/anywhere.js";
import { follow, methodOfHolder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, callTaking, descendants, dottedName, keyOf, wrapped } from "../../syntax/nodes.js";
import { rowAround } from "./rows.js";

const holdersByList = new WeakMap<ts.Node, ts.Node[]>();

function holdersOf(list: ts.Node): ts.Node[] {
  if (!ts.isArrayLiteralExpression(list)) return [];
  const node = ts.isNewExpression(list.parent) ? list.parent : list;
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

/** Whether each entry is called in turn, as in a vote or a chain of fallbacks, and none is picked out. */
export function isRunThrough(list: ts.Node): boolean {
  const holders = holdersOf(list);
  const isSearched = (node: ts.Node): boolean => /^(find\w*|includes|some)$/.test(methodOfHolder(node)?.name ?? "");
  const isShown = (node: ts.Node): boolean => ts.findAncestor(node, ts.isJsxExpression) !== undefined;
  return holders.some(awaitsEach) && !holders.some((node) => isSearched(node) || isShown(node));
}

/** An id in a list that is run through: one more entry would be one more call. */
export function isCalledInTurn(id: ts.Node): boolean {
  return isRunThrough((rowAround(id)?.node ?? wrapped(id)).parent);
}
