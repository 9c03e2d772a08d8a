/** Where an error that a guard throws would be dropped without a trace: in its own function, or in any caller. */
import { anywhereAt } from "../../flow/anywhere.js";
import { callersOf } from "../../flow/callers.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { followLocally } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  callTaking,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  isAccess,
  isAssignment,
  isFunction,
  keyOf,
  methodCalledOn,
  operatorOf,
  unwrap,
  type FunctionNode,
} from "../../syntax/nodes.js";
import { isNamed, referencesTo } from "../../syntax/scope.js";
import type { Request } from "../request.js";
import { isLoud } from "./loudness.js";
import { ifTesting } from "./missing.js";
import { outcomeOf, type Leaf } from "./outcome.js";
import { reachOf } from "./reach.js";

export interface Catcher {
  /** A `catch` clause, a callback that is written in place, or else the call that drops the error. */
  at: ts.Node;
  /** The last call of one of the project's functions that the error comes out of. */
  call: ts.Node | undefined;
}

type Fate = "passes on" | "told" | "dropped";

const MAX_CALLS = 6;

export function silentCatchers(request: Request, guard: ts.Node): Catcher[] {
  const found: Catcher[] = [];
  const seen = new Set<ts.Node>();
  /** False once the error has been caught. */
  const comesOut = (node: ts.Node, call: ts.Node | undefined): boolean => {
    const caught = handlersOf(node).find(({ fate }) => fate !== "passes on");
    if (caught?.fate === "dropped") found.push({ at: caught.at, call });
    return caught === undefined;
  };
  const rise = (node: ts.Node, call: ts.Node | undefined, depth: number): void => {
    if (seen.has(node) || depth > MAX_CALLS) return;
    seen.add(node);
    const fn = comesOut(node, call) ? enclosingFunction(node) : undefined;
    if (!fn) return;
    const taker = callTaking(fn);
    const calls = callsOnPath(request, fn);
    // The helper that runs a callback has other callers, which this error does not reach.
    if (taker) return calls.every((next) => comesOut(next, call)) ? rise(taker, call, depth + 1) : undefined;
    for (const next of calls) rise(next, next, depth + 1);
    for (const next of isOnPath(request, fn) ? [] : callersOf(fn).takers) rise(next, undefined, depth + 1);
  };
  rise(guard, undefined, 0);
  return found;
}

function isOnPath({ levels }: Request, fn: FunctionNode): boolean {
  return levels.some(({ frame }) => frame.entry?.fn === fn);
}

function callsOnPath({ levels }: Request, fn: FunctionNode): ts.Node[] {
  const entry = levels.find(({ frame }) => frame.entry?.fn === fn)?.frame.entry;
  return entry ? [entry.call] : callersOf(fn).calls;
}

/** What meets the error within the function around `node`, in order. */
function handlersOf(node: ts.Node): { at: ts.Node; fate: Fate }[] {
  const isAround = (it: ts.Node): boolean => ts.isTryStatement(it) && contains(it.tryBlock, node);
  const clauses: ts.CatchClause[] = [];
  for (let it = node.parent; it && !isFunction(it); it = it.parent) {
    const clause = isAround(it) ? (it as ts.TryStatement).catchClause : undefined;
    if (clause) clauses.push(clause);
  }
  return [
    ...(ts.isCallExpression(node) ? onPromise(node) : []),
    ...clauses.map((at) => ({ at, fate: fateIn(at.block, at.variableDeclaration) })),
  ];
}

function onPromise(promise: ts.CallExpression): { at: ts.Node; fate: Fate }[] {
  const { holders, carriers } = followLocally([{ node: promise, frame: anywhereAt(promise) }]);
  const own = [...holders, ...carriers].filter(({ node }) => enclosingFunction(node) === enclosingFunction(promise));
  return own.flatMap(({ node }) => {
    const taker = callTaking(node);
    if (taker && dottedName(taker.expression) === "Promise.allSettled")
      return { at: taker, fate: fateOfSettled(taker) };
    const method = methodCalledOn(node);
    if (!method) return [];
    const handler = method.call.arguments[["catch", "then"].indexOf(method.name)];
    if (handler) return { at: isFunction(unwrap(handler)) ? unwrap(handler) : method.call, fate: fateBy(handler) };
    return method.name === "then" || (method.name === "map" && node === promise) ? onPromise(method.call) : [];
  });
}

function fateOfSettled(call: ts.Node): Fate {
  const scope = enclosingFunction(call) ?? call.getSourceFile();
  return /\breason\b|["']rejected["']/.test(scope.getText()) ? "told" : "dropped";
}

function fateBy(handler: ts.Expression): Fate {
  const callee = { expression: unwrap(handler) as ts.LeftHandSideExpression };
  const [own] = functionsCalledBy(callee, anywhereAt(handler));
  return own?.fn.body ? fateIn(own.fn.body, own.fn.parameters[0]) : "told";
}

function fateIn(body: ts.Node, error: ts.VariableDeclaration | ts.ParameterDeclaration | undefined): Fate {
  if (error && !isNamed(error)) return "told";
  const uses: ts.Node[] = error ? referencesTo(error) : [];
  const judge: Leaf = (test) => outcomeOf(test, asPlainError(uses));
  const runs = (node: ts.Node): boolean => reachOf(node, body, error ?? body, judge) !== "never";
  const taken = uses.filter((use) => !ifTesting(use) && runs(use));
  const isKept = taken.some(({ parent }) => isAssignment(parent));
  if (isLoud({ statements: ts.isBlock(body) ? body.statements : [body as ts.Statement] })) return "told";
  if (isKept || descendants(body, ts.isThrowStatement).some(runs)) return "passes on";
  return taken.length > 0 ? "told" : "dropped";
}

/** A guard throws an `Error` with nothing but a message. */
function asPlainError(uses: readonly ts.Node[]): Leaf {
  const isError = (node: ts.Expression): boolean => uses.includes(unwrap(node));
  return (node) => {
    if (ts.isBinaryExpression(node) && operatorOf(node) === "instanceof" && isError(node.left))
      return { value: node.right.getText() === "Error" };
    const key = isAccess(node) && isError(node.expression) ? keyOf(node) : undefined;
    if (key === undefined || key === "message" || key === "stack") return undefined;
    return { value: key === "name" ? "Error" : undefined };
  };
}
