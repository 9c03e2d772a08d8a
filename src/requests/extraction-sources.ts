/** What else can arrive at the code that reads a reply. Code that is rewritten for one reply must get no other. */
import { parametersOf } from "../flow/bindings.js";
import { callersOf } from "../flow/callers.js";
import type { Holder } from "../flow/flow.js";
import { writesTo } from "../flow/variables.js";
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  enclosingFunction,
  isAccess,
  isFunction,
  isReturnValue,
  keyOf,
  operatorOf,
  returnedExpressions,
  unwrap,
} from "../syntax/nodes.js";
import { isNamed } from "../syntax/scope.js";

/** The expressions whose values join the reply on its way to the holders. */
export function sourcesOf(holders: readonly Holder[]): ts.Node[] {
  const steps = new Set<Holder>();
  for (const holder of holders) {
    for (let step: Holder | undefined = holder; step && !steps.has(step); step = step.from) steps.add(step);
  }
  const own = new Set([...steps].map(({ node }) => node));
  return [...new Set([...steps].flatMap(joinedAt))].filter((node) => !own.has(node) && !isEmpty(node));
}

function isEmpty(node: ts.Node): boolean {
  return ts.isExpression(node) && /^(null|undefined|\[\]|\{\})$/.test(unwrap(node).getText());
}

/** Where the reply is stored beside values that cannot be listed, the store itself stands for them. */
function joinedAt({ node, from }: Holder): ts.Node[] {
  if (!from) return [];
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isBinaryExpression(node)) return /^(\?\?|\|\|)$/.test(operatorOf(node) ?? "") ? [node.left, node.right] : [];
  if (ts.isParameter(node)) return [...argumentsFor(node), ...writtenTo(node)];
  if (ts.isVariableDeclaration(node)) return [...(node.initializer ? [node.initializer] : []), ...writtenTo(node)];
  const returning = isReturnValue(from.node) ? enclosingFunction(from.node) : undefined;
  if (returning) return returnedExpressions(returning);
  const method = asMethodCall(node);
  const [handler] = method?.name === "catch" ? method.call.arguments : [];
  if (handler) return isFunction(handler) ? returnedExpressions(handler) : [handler];
  return [];
}

function writtenTo(declaration: ts.Node): ts.Node[] {
  const writes = isNamed(declaration) ? writesTo(declaration) : [];
  return writes.map((write) => (ts.isBinaryExpression(write) ? write.right : write));
}

function argumentsFor(parameter: ts.ParameterDeclaration): ts.Node[] {
  const fn = parameter.parent;
  if (!isFunction(fn)) return [parameter.parent];
  if (callTaking(fn)) return [];
  const { calls, takers, gaps } = callersOf(fn);
  const position = parametersOf(fn).indexOf(parameter);
  return [
    ...calls.flatMap((call) => call.arguments?.[position] ?? []),
    ...takers.map((taker) => asMethodCall(taker)?.receiver ?? taker),
    ...(gaps.length > 0 ? [fn] : []),
  ];
}

/** The place at which a reply is put into a store, such as a cache or a field, that others may fill too. */
export function storeOnWayTo(holder: Holder | undefined): ts.Node | undefined {
  const { parent } = holder?.node ?? {};
  if (!holder || !parent) return undefined;
  const isStored = ts.isBinaryExpression(parent) && operatorOf(parent) === "=" && isAccess(parent.left);
  const taker = callTaking(holder.node);
  const isCollected = taker !== undefined && /^(set|push|unshift|emit)$/.test(keyOf(taker.expression) ?? "");
  return isStored || isCollected ? parent : storeOnWayTo(holder.from);
}
