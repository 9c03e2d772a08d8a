/** How the code uses a list of ids. */
import { anywhereAt } from "../../flow/anywhere.js";
import { follow, methodOfHolder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, keyOf } from "../../syntax/nodes.js";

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
