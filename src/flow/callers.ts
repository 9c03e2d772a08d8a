import { anywhereAt } from "./anywhere.js";
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { remember } from "../model/remember.js";
import { follow, type Start } from "./flow.js";
import { targetOf } from "../syntax/modules.js";
import { declarationOf, lookUp } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import { callOf, keyOf, type CallNode, type FunctionNode } from "../syntax/nodes.js";

export interface Callers {
  calls: CallNode[];
  /** It may also be called from code that cannot be seen. */
  open: boolean;
  /** Where the function was lost within the project, so that callers there are missing from `calls`. */
  gaps: Gap[];
}

const callersByFunction = new WeakMap<FunctionNode, Callers>();

/** The calls of a function anywhere in the project. Calls from other files' tests do not count. */
export function callersOf(fn: FunctionNode): Callers {
  const known = callersByFunction.get(fn);
  if (known) return known;
  callersByFunction.set(fn, { calls: [], open: true, gaps: [] });
  const frame = anywhereAt(fn);
  const starts: Start[] = [{ node: ts.isConstructorDeclaration(fn) ? fn.parent : fn, frame }, ...throughInterfaces(fn)];
  const { holders, escapes, gaps } = follow(starts);
  const calls = [...new Set(holders.flatMap(({ node }) => (ts.isExpression(node) && callOf(node)) || []))];
  const callers = {
    calls,
    gaps,
    open: calls.length === 0 || escapes.some(({ path }) => path.every((key) => /^\d+$/.test(key))),
  };
  callersByFunction.set(fn, callers);
  return callers;
}

/** A method is also called on whatever is declared to be of an interface that its class implements. */
function throughInterfaces(fn: FunctionNode): Start[] {
  const key = keyOf(fn);
  if (!ts.isClassLike(fn.parent) || key === undefined) return [];
  const names = fn.parent.heritageClauses?.flatMap(({ types }) => types.map(({ expression }) => expression)) ?? [];
  return names.filter(ts.isIdentifier).flatMap((name) => {
    const declaration = lookUp(name.text, name, "type");
    const target = declaration && targetOf(declaration, "type");
    const frame = anywhereAt(fn);
    return target?.kind === "declaration" ? [{ node: target.declaration, frame, path: [key] }] : [];
  });
}

const subclassesByClass = new WeakMap<ts.ClassLikeDeclaration, ts.ClassLikeDeclaration[]>();

export function subclassesOf(owner: ts.ClassLikeDeclaration): ts.ClassLikeDeclaration[] {
  return remember(subclassesByClass, owner, () => {
    // Classes that extend each other must not be searched for ever.
    subclassesByClass.set(owner, []);
    return heirsOf(owner);
  });
}

function heirsOf(owner: ts.ClassLikeDeclaration): ts.ClassLikeDeclaration[] {
  const { project, path: home } = sourceOf(owner);
  const name = owner.name?.text ?? "";
  const mayExtend = (path: string): boolean =>
    project.workspace.raw(path).includes(`extends ${name}`) && !project.isTest(path);
  const withBarrels = (path: string, hops: number): string[] =>
    project.importers
      .filesImporting(path)
      .flatMap((it) => (hops > 0 && /index\.\w+$/.test(it) ? [it, ...withBarrels(it, hops - 1)] : it));
  const paths = [...new Set([home, ...withBarrels(home, 2)])].filter(mayExtend);
  return paths
    .flatMap((path) => project.source(path)?.identifiers.get(name) ?? [])
    .flatMap((use) => {
      const clause = use.parent.parent;
      const declaration = ts.isHeritageClause(clause) ? declarationOf(use) : undefined;
      const target = declaration && targetOf(declaration, "value");
      const base =
        target?.kind === "declaration" ? target.declaration : target?.kind === "expression" ? target.node : undefined;
      return base === owner && ts.isClassLike(clause.parent) && clause.parent !== owner
        ? [clause.parent, ...subclassesOf(clause.parent)]
        : [];
    });
}
