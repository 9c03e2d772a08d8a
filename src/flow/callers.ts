import { rememberRecursive } from "../model/remember.js";
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { targetOf } from "../syntax/modules.js";
import { callOf, callTaking, keyOf, methodCalledOn, type CallNode, type FunctionNode } from "../syntax/nodes.js";
import { lookUp } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { reworkingDecorators } from "./decorators.js";
import { follow, type Holder, type Start } from "./flow.js";
import { strayCallsOf } from "./namesakes.js";
import { basesOf, constructorFor, subclassesOf, usesOfSuper } from "./subclasses.js";

export interface Callers {
  calls: CallNode[];
  /** The calls that take it as a callback, and whose code cannot be seen. */
  takers: CallNode[];
  /** It may also be called from code that cannot be seen. */
  open: boolean;
  /** Where the function was lost within the project, so that callers there are missing from `calls`. */
  gaps: Gap[];
}

const NOT_YET_KNOWN: Callers = { calls: [], takers: [], open: true, gaps: [] };
const callersByFunction = new WeakMap<FunctionNode, Callers>();
/** The searches under way, outermost first. */
const searching: FunctionNode[] = [];
/** Those that leant on an unfinished one, as the methods of a builder do that each `return this`. They may lack calls. */
const provisional = new Set<FunctionNode>();

/** The calls of a function anywhere in the project. Calls from other files' tests do not count. */
export function callersOf(fn: FunctionNode): Callers {
  const position = searching.indexOf(fn);
  if (position >= 0) for (const inner of searching.slice(position + 1)) provisional.add(inner);
  else if (provisional.has(fn)) for (const inner of searching.slice(1)) provisional.add(inner);
  return rememberRecursive(callersByFunction, fn, NOT_YET_KNOWN, () => {
    searching.push(fn);
    try {
      return searchCallers(fn);
    } finally {
      searching.pop();
      if (searching.length === 0) forgetProvisional();
    }
  });
}

function forgetProvisional(): void {
  for (const fn of provisional) callersByFunction.delete(fn);
  provisional.clear();
}

function searchCallers(fn: FunctionNode): Callers {
  const isConstructor = ts.isConstructorDeclaration(fn);
  const own = isConstructor ? [fn.parent, ...heirsThatInherit(fn.parent)] : [fn];
  const starts = [...own.map((node) => ({ node, frame: anywhereAt(fn) })), ...throughInterfaces(fn)];
  const flow = follow(starts, { wrappers: true });
  const direct = flow.holders.flatMap(({ node }) => (ts.isExpression(node) && callOf(node)) || []);
  const strays = strayCallsOf(fn, flow, new Set(direct));
  const calls = [...new Set([...direct, ...strays.calls, ...(isConstructor ? superCallsTo(fn.parent) : [])])];
  const handedOut = flow.escapes.filter(({ path }) => path.every((key) => /^\d+$/.test(key)));
  return {
    calls,
    takers: handedOut.flatMap(({ node }) => callTaking(node) ?? []),
    open: calls.length === 0 || handedOut.length > 0,
    gaps: [...strays.gaps, ...flow.holders.flatMap(indirectCall), ...reworkingDecorators(fn)],
  };
}

/** `call`, `apply` and a `bind` with arguments shift what the parameters get. */
function indirectCall({ node }: Holder): Gap[] {
  const method = ts.isExpression(node) ? methodCalledOn(node) : undefined;
  if (!method || !/^(call|apply|bind)$/.test(method.name)) return [];
  const isPlainBind = method.name === "bind" && method.call.arguments.length <= 1;
  return isPlainBind ? [] : [{ kind: "syntax", at: method.call, detail: `\`.${method.name}()\`` }];
}

/** The subclasses that have no constructor of their own, nor get another's. */
function heirsThatInherit(owner: ts.ClassLikeDeclaration): ts.ClassLikeDeclaration[] {
  return subclassesOf(owner).filter((heir) => runsConstructorOf(heir, owner));
}

function superCallsTo(owner: ts.ClassLikeDeclaration): CallNode[] {
  return subclassesOf(owner)
    .filter((heir) => basesOf(heir).some((base) => runsConstructorOf(base, owner)))
    .flatMap((heir) => usesOfSuper(heir).flatMap((use) => callOf(use) ?? []));
}

function runsConstructorOf(heir: ts.ClassLikeDeclaration, owner: ts.ClassLikeDeclaration): boolean {
  return constructorFor(heir)?.parent === owner;
}

/** A method is also called on whatever is declared to be of an interface or a class that its class takes after. */
function throughInterfaces(fn: FunctionNode): Start[] {
  const key = keyOf(fn);
  if (!ts.isClassLike(fn.parent) || key === undefined) return [];
  const frame = anywhereAt(fn);
  const names = fn.parent.heritageClauses?.flatMap(({ types }) => types.map(({ expression }) => expression)) ?? [];
  const declared = names.filter(ts.isIdentifier).flatMap((name) => {
    const declaration = lookUp(name.text, name, "type");
    const target = declaration && targetOf(declaration, "type");
    return target?.kind === "declaration" ? [{ node: target.declaration, frame, path: [key] }] : [];
  });
  const bySuper = subclassesOf(fn.parent)
    .flatMap(usesOfSuper)
    .map((node) => ({ node, frame, path: [key] }));
  return [...declared, ...bySuper];
}
