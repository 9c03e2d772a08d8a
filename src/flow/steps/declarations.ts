/** Steps into and out of variables, patterns, members and modules. */
import { foundIn, gapsIn, type Answer } from "../../syntax/answer.js";
import { arrivalsOf, type Arrival } from "../../syntax/arrivals.js";
import { ts } from "../../syntax/compiler.js";
import { usesElsewhere } from "../../syntax/globals.js";
import { commonJsKeys, exportedName, targetOf } from "../../syntax/modules.js";
import {
  asMethodCall,
  callTaking,
  enclosingFunction,
  isAccess,
  isAssignment,
  isFunction,
  isThis,
  keyOf,
  unwrap,
  valueOfProperty,
  type CallNode,
  type FunctionNode,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, ownerOfThis, thisUses } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import { anywhereAt } from "../anywhere.js";
import { parametersOf } from "../bindings.js";
import { overCallers } from "../budget.js";
import { callersOf, type Callers } from "../callers.js";
import { isPrivate } from "../fields.js";
import { lineageOf, wholeUsesOfThis } from "../subclasses.js";
import { frameOf, type Frame } from "../frames.js";
import { usesOf } from "../variables.js";
import type { Path, Walk } from "../walk.js";
import { ANY_KEY, matches, reordered } from "./paths.js";

export function intoPattern(walk: Walk, pattern: ts.BindingPattern): void {
  const { path } = walk.current;
  for (const element of [...pattern.elements].filter(ts.isBindingElement)) {
    if (element.dotDotDotToken) walk.to(element);
    else if (matches(path, keyOf(element))) walk.to(element, path.slice(1));
  }
}

export function intoDeclaration(walk: Walk, node: ts.Node): void {
  const { path, frame } = walk.current;
  const { name } = node as ts.NamedDeclaration;
  if (name && !ts.isIdentifier(name)) return walk.to(name);
  if (ts.isParameter(node) && node.modifiers?.length && ts.isConstructorDeclaration(node.parent)) {
    intoMember(walk, node.parent.parent, keyOf(node) ?? "", path, isPrivate(node));
  }
  const key = exportedName(node);
  const namespace = key === undefined ? undefined : ts.findAncestor(node.parent, ts.isModuleDeclaration);
  if (key && namespace) walk.to(namespace, [key, ...path]);
  else if (key) exported(walk, node, [key, ...path]);
  if (!isNamed(node)) return;
  const isLocal = enclosingFunction(node) !== undefined;
  for (const use of usesOf(node)) walk.to(use, path, isLocal ? frame : anywhereAt(node));
  if (!isLocal) arrive(walk, usesElsewhere(node, path));
}

export function exported(walk: Walk, from: ts.Node, path: Path): void {
  arrive(walk, arrivalsOf(sourceOf(from), path));
}

function arrive(walk: Walk, arrivals: Answer<Arrival>): void {
  walk.lose(gapsIn(arrivals));
  for (const { node, path } of foundIn(arrivals)) walk.to(node, path, anywhereAt(node));
}

export function outOfMember(walk: Walk, member: ts.NamedDeclaration): void {
  intoMember(walk, member.parent, keyOf(member) ?? ANY_KEY, walk.current.path, isPrivate(member));
}

/** The value is stored under `key` of a class's instances or of an object literal. */
function intoMember(walk: Walk, owner: ts.Node, key: string, path: Path, isHidden = key.startsWith("#")): void {
  const anywhere = anywhereAt(owner);
  // The methods of a base class run on its subclasses' instances too.
  for (const user of ts.isClassLike(owner) && !isHidden ? lineageOf(owner) : [owner]) {
    for (const use of thisUses(user, key)) walk.to(use, path, anywhere);
    for (const use of wholeUsesOfThis(user)) walk.to(use, [key, ...path], anywhere);
  }
  if (!isHidden) walk.to(owner, [key, ...path], anywhere);
}

/** A class's members are also found on its subclasses, and on whatever is declared to be of its type. */
export function namedAsType(walk: Walk, reference: ts.Node): void {
  const isInType = (node: ts.Node): boolean =>
    ts.isTypeNode(node) || ts.isHeritageClause(node) || ts.isExpressionWithTypeArguments(node);
  const user = ts.findAncestor(reference, (node) => !isInType(node));
  const [key, ...rest] = walk.current.path;
  if (!user || key === undefined) return;
  if (ts.isClassLike(user)) intoMember(walk, user, key, rest);
  else if (ts.isParameter(user) || ts.isPropertyDeclaration(user) || ts.isVariableDeclaration(user)) walk.to(user);
}

/** The value is assigned to `place`. */
export function assigned(walk: Walk, place: ts.Expression, path: Path): void {
  const target = unwrap(place);
  if (ts.isObjectLiteralExpression(target) || ts.isArrayLiteralExpression(target))
    return intoTargets(walk, target, path);
  const declaration = ts.isIdentifier(target) && !commonJsKeys(target) && declarationOf(target);
  if (declaration) walk.to(declaration, path);
  else stored(walk, target, path);
}

/** `({ content } = reply)` and `[first] = list`. */
function intoTargets(walk: Walk, pattern: ts.ObjectLiteralExpression | ts.ArrayLiteralExpression, path: Path): void {
  const parts: readonly ts.Node[] = ts.isObjectLiteralExpression(pattern) ? pattern.properties : pattern.elements;
  for (const [index, part] of parts.entries()) {
    if (ts.isSpreadAssignment(part)) assigned(walk, part.expression, path);
    else if (ts.isSpreadElement(part)) assigned(walk, part.expression, reordered(path));
    else if (!ts.isOmittedExpression(part) && matches(path, ts.isExpression(part) ? String(index) : keyOf(part))) {
      const place = valueOfProperty(part) ?? (part as ts.Expression);
      assigned(walk, isAssignment(place) ? place.left : place, path.slice(1));
    }
  }
}

/** The value is now `path` keys inside the object that `place` gives, so also under that object's other names. */
export function stored(
  walk: Walk,
  place: ts.Expression,
  path: Path,
  frame = walk.current.frame,
  seen: ts.Node[] = [],
): void {
  const target = unwrap(place);
  const exportKeys = commonJsKeys(target);
  if (exportKeys) return exported(walk, target, [...exportKeys, ...path]);
  if (isAccess(target)) {
    const key = keyOf(target) ?? ANY_KEY;
    const owner = isThis(target.expression) && ownerOfThis(target);
    return owner ? intoMember(walk, owner, key, path) : stored(walk, target.expression, [key, ...path], frame, seen);
  }
  const declaration = ts.isIdentifier(target) ? declarationOf(target) : undefined;
  if (!declaration) {
    const isOtherName = seen.length > 0;
    return isOtherName
      ? undefined
      : walk.lose([{ kind: "escapes", at: target, detail: target.getText().slice(0, 40) }]);
  }
  if (seen.includes(declaration)) return;
  const origin = targetOf(declaration, "value");
  if (origin?.kind === "declaration" && origin.declaration !== declaration)
    walk.to(origin.declaration, path, anywhereAt(target));
  walk.to(declaration, path, frame);
  for (const other of otherNamesOf(walk, declaration, frame))
    stored(walk, other.node, path, other.frame, [...seen, declaration]);
}

/** What a variable was given, or the arguments that a parameter stands for. */
function otherNamesOf(walk: Walk, declaration: ts.Node, frame: Frame): { node: ts.Expression; frame: Frame }[] {
  if (ts.isVariableDeclaration(declaration))
    return declaration.initializer ? [{ node: declaration.initializer, frame }] : [];
  const fn = declaration.parent;
  if (!ts.isParameter(declaration) || !isFunction(fn)) return [];
  const given = (call: CallNode, caller: Frame): { node: ts.Expression; frame: Frame }[] => {
    const node = call.arguments?.[parametersOf(fn).indexOf(declaration)];
    return node ? [{ node, frame: caller }] : [];
  };
  const entry = frameOf(fn, frame)?.entry;
  if (entry) return entry.given ? [] : given(entry.call, entry.caller);
  const taker = callTaking(fn);
  const calls = taker ? [] : callersFor(walk, fn, "in").calls;
  // As a middleware's `request`, which the framework goes on to give to the handlers.
  const isLent = taker ? !((asMethodCall(taker)?.name ?? "") in Array.prototype) : calls.length === 0;
  if (isLent && !walk.reach.local && !frame.root.stopsAt)
    walk.lose([{ kind: "escapes", at: walk.current.node, detail: declaration.name.getText() }]);
  return calls.flatMap((call) => given(call, anywhereAt(fn)));
}

/** The callers of a function whose frame names none, as far as the search may go to them. */
export function callersFor(walk: Walk, fn: FunctionNode, way: "in" | "out"): Pick<Callers, "calls" | "takers"> {
  const none = { calls: [], takers: [] };
  if (walk.reach.local || walk.current.frame.root.stopsAt?.(fn, way)) return none;
  const callers = overCallers(
    () => callersOf(fn),
    (found) => found,
  );
  if (!callers) walk.escape();
  walk.lose(callers?.gaps ?? [{ kind: "limit", at: fn }]);
  return callers ?? none;
}
