/** Which classes of the project extend which. */
import { remember, rememberRecursive } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { callTaking, descendants, isFunction, isWholeThis } from "../syntax/nodes.js";
import { constructorOf, ownerOfThis } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import { anywhereAt } from "./anywhere.js";
import { afresh, BUDGETS } from "./budget.js";
import { functionsCalledBy } from "./calls.js";
import { readersOf } from "./elsewhere.js";
import { evaluate } from "./evaluate.js";
import { lostAt, type Value } from "./values.js";

export type Class = ts.ClassLikeDeclaration;

const basesByClass = new WeakMap<Class, Value[]>();
const subclassesByClass = new WeakMap<Class, Class[]>();
const selvesByOwner = new WeakMap<ts.Node, ts.Node[]>();

/** What the `extends` clause names. */
export function baseValuesOf(owner: Class): Value[] {
  return remember(basesByClass, owner, () => {
    const base = owner.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    return base
      ? afresh(
          BUDGETS.callee,
          () => evaluate(base.expression, anywhereAt(owner)),
          () => [lostAt(base, anywhereAt(owner), "limit")],
        )
      : [];
  });
}

export function basesOf(owner: Class): Class[] {
  return baseValuesOf(owner).flatMap(({ kind, node }) => (kind === "class" && node !== owner ? (node as Class) : []));
}

/** The class and all that it extends, nearest first. */
export function lineageOf(owner: Class): Class[] {
  const classes = new Set([owner]);
  for (const known of classes) for (const base of basesOf(known)) classes.add(base);
  return [...classes];
}

/** The constructor that `new` runs: the class's own, or else the nearest that it inherits. */
export function constructorFor(owner: Class): ts.ConstructorDeclaration | undefined {
  return constructorOf(owner) ?? lineageOf(owner).map(constructorOf).find(Boolean);
}

export function subclassesOf(owner: Class): Class[] {
  // Classes that extend each other must not be searched for ever.
  return rememberRecursive(subclassesByClass, owner, [], () => [
    ...new Set(heirsOf(owner).flatMap((heir) => [heir, ...subclassesOf(heir)])),
  ]);
}

function heirsOf(owner: Class): Class[] {
  const home = sourceOf(owner);
  const { project } = home;
  const name = owner.name?.text;
  if (name === undefined) return [];
  const paths = [home.path, ...readersOf(home).filter((path) => !project.isTest(path))];
  const word = name.replaceAll("$", ".");
  const uses = project
    .sourcesMatching([...new Set(paths)], new RegExp(String.raw`extends\s+[\w.(]*${word}\b|\w\(${word}\)`))
    .flatMap(({ identifiers }) => identifiers.get(name) ?? []);
  return uses.flatMap(classesBuiltOn).filter((heir) => lineageOf(heir).includes(owner) && heir !== owner);
}

/** The class whose `extends` clause has the name, and those of a mixin that is given it. */
function classesBuiltOn(use: ts.Identifier): Class[] {
  const clause = ts.findAncestor(use, (it) => (ts.isStatement(it) ? "quit" : ts.isHeritageClause(it)));
  const call = callTaking(use);
  const mixins = call && ts.isIdentifier(call.expression) ? functionsCalledBy(call, anywhereAt(call)) : [];
  const inner = mixins.flatMap(({ fn }) => descendants(fn, ts.isClassLike));
  return clause && ts.isClassLike(clause.parent) ? [clause.parent, ...inner] : inner;
}

/** Each `super`, and each `this` that is not just read for a named member. */
function selvesIn(owner: ts.Node): ts.Node[] {
  const isSelf = (node: ts.Node): node is ts.Node => node.kind === ts.SyntaxKind.SuperKeyword || isWholeThis(node);
  const mayHaveThem =
    ts.isClassLike(owner) || (ts.isObjectLiteralExpression(owner) && owner.properties.some(isFunction));
  return remember(selvesByOwner, owner, () =>
    mayHaveThem ? descendants(owner, isSelf).filter((it) => ownerOfThis(it) === owner) : [],
  );
}

export function usesOfSuper(owner: Class): ts.Node[] {
  return selvesIn(owner).filter(({ kind }) => kind === ts.SyntaxKind.SuperKeyword);
}

/** As in `this[name]`, `const { model } = this` and `helper(this)`. */
export function wholeUsesOfThis(owner: ts.Node): ts.Node[] {
  const isBound = ({ parent }: ts.Node): boolean =>
    ts.isCallExpression(parent) && parent.expression.getText().endsWith(".bind");
  return selvesIn(owner).filter((it) => it.kind === ts.SyntaxKind.ThisKeyword && !isBound(it));
}
