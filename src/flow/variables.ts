/** Where a variable is read and written. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { enclosingFunction, isAssignment, isIncrement, operatorOf, wrapped } from "../syntax/nodes.js";
import { referencesTo, type Declaration } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";

function isVar(node: ts.Node): boolean {
  return (
    ts.isVariableDeclaration(node) &&
    ts.isVariableDeclarationList(node.parent) &&
    !(node.parent.flags & ts.NodeFlags.BlockScoped)
  );
}

/** Every `var` of one name in one function declares the same variable. The first stands for it. */
export function declarationsOf(declaration: Declaration): [Declaration, ...Declaration[]] {
  if (!isVar(declaration)) return [declaration];
  const fn = enclosingFunction(declaration);
  const namesakes = sourceOf(declaration).identifiers.get(declaration.name.text) ?? [];
  const [first = declaration, ...others] = namesakes
    .filter(
      (name) => isVar(name.parent) && (name.parent as Declaration).name === name && enclosingFunction(name) === fn,
    )
    .map(({ parent }) => parent as Declaration);
  return [first, ...others];
}

export function usesOf(declaration: Declaration): ts.Identifier[] {
  return isVar(declaration) ? declarationsOf(declaration).flatMap(referencesTo) : referencesTo(declaration);
}

const writesByDeclaration = new WeakMap<Declaration, ts.Node[]>();

/** The assignments, increments, destructurings, loops and redeclarations that give the variable a new value. */
export function writesTo(declaration: Declaration): ts.Node[] {
  if (ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const) return [];
  return remember(writesByDeclaration, declaration, () => {
    const [, ...again] = declarationsOf(declaration);
    const gives = (it: Declaration): boolean =>
      "initializer" in it && (it.initializer !== undefined || !ts.isVariableStatement(it.parent.parent));
    return [...again.filter(gives), ...usesOf(declaration).flatMap((use) => writeAt(use) ?? [])].sort(
      (a, b) => a.end - b.end,
    );
  });
}

function isPattern(node: ts.Node): boolean {
  return (
    ts.isObjectLiteralExpression(node) ||
    ts.isArrayLiteralExpression(node) ||
    ts.isObjectLiteralElement(node) ||
    ts.isSpreadElement(node)
  );
}

/** `a = …`, `[a] = …`, `({ key: a } = …)` and `for (a of …)` write to `a`; `a.b = …` does not. */
export function writeAt(place: ts.Node): ts.Node | undefined {
  if (isIncrement(place.parent)) return place.parent;
  const target = ts.findAncestor(place, (node) => !isPattern(node.parent)) as ts.Node;
  const { parent } = target;
  if (isAssignment(parent)) return parent.left === target ? parent : undefined;
  return (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) && parent.initializer === target
    ? target
    : undefined;
}

/** What `place = …` assigns. */
export function assignedAt(place: ts.Node): ts.Expression | undefined {
  const { parent } = wrapped(place);
  if (!isAssignment(parent) || parent.left !== wrapped(place)) return undefined;
  return operatorOf(parent) === "=" ? parent.right : parent;
}
