/** Calls that give back a value, or a copy with the same members. */
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  comparedWith,
  dottedName,
  isCall,
  isEquality,
  methodCalledOn,
  operatorOf,
  unwrap,
  type CallNode,
} from "../syntax/nodes.js";

const IDENTITIES = /^(Object\.freeze|Promise\.(resolve|all)|(React\.)?useCallback|pTimeout|(first|last)ValueFrom)$/;
const CLONES = /^(structuredClone|((_|lodash)\.)?cloneDeep)$/;

/** The argument of `node`, if it is a call of `name` that has no other. */
function soleArgumentOf(node: ts.Expression | undefined, name: string): ts.Expression | undefined {
  const call = node && unwrap(node);
  if (!call || !isCall(call) || dottedName(call.expression) !== name) return undefined;
  return call.arguments?.length === 1 ? call.arguments[0] : undefined;
}

/** As `([, value]) => value !== undefined`. */
function keepsPresent(callback: ts.Expression | undefined): boolean {
  if (!callback || !ts.isArrowFunction(callback) || ts.isBlock(callback.body)) return false;
  const pair = callback.parameters[0]?.name;
  const name = pair && ts.isArrayBindingPattern(pair) ? pair.elements[1]?.getText() : undefined;
  const asksPresence = (test: ts.Expression): boolean => {
    if (!ts.isBinaryExpression(test)) return false;
    if (operatorOf(test) === "&&") return asksPresence(unwrap(test.left)) && asksPresence(unwrap(test.right));
    const isAboutValue = isEquality(test) && operatorOf(test)?.startsWith("!") && test.left.getText() === name;
    return isAboutValue === true && /^(undefined|null)$/.test(comparedWith(test.left)?.getText() ?? "");
  };
  return asksPresence(unwrap(callback.body));
}

/** The expression whose value the call gives back. */
export function copiedBy(call: CallNode): ts.Expression | undefined {
  const name = dottedName(call.expression);
  const [first] = call.arguments ?? [];
  if (IDENTITIES.test(name) || CLONES.test(name)) return first;
  if (name === "JSON.parse") return soleArgumentOf(soleArgumentOf(call, name), "JSON.stringify");
  const filter = name === "Object.fromEntries" && first ? asMethodCall(unwrap(first)) : undefined;
  const dropsMissing = filter?.name === "filter" && keepsPresent(filter.call.arguments[0]);
  return dropsMissing ? soleArgumentOf(filter.receiver, "Object.entries") : undefined;
}

/** The call that gives back the first argument of `call`: that call itself, or one around it. */
export function copyOfArgument(call: CallNode): CallNode | undefined {
  const [first] = call.arguments ?? [];
  const outer = callTaking(methodCalledOn(call)?.call ?? call);
  return [call, outer].find((it) => it && first && copiedBy(it) === first);
}

/** Whether what goes on from here is a new object, which later changes to the old one do not reach. */
export function isCloned(use: ts.Node): boolean {
  const call = callTaking(use);
  const copy = call && copyOfArgument(call);
  return copy !== undefined && !IDENTITIES.test(dottedName(copy.expression));
}
