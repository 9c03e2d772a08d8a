/** Where the instances of a class are, and the changes to them that name no field. */
import { remember, rememberRecursive } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, callOf, dottedName, isAccess, isThis, keyOf, unwrap } from "../syntax/nodes.js";
import { sourceOf, type Source } from "../syntax/source.js";
import { anywhereAt } from "./anywhere.js";
import { writtenBy } from "./assigned.js";
import { afresh, BUDGETS } from "./budget.js";
import { changesAt } from "./changes.js";
import { readersOf } from "./elsewhere.js";
import { evaluate } from "./evaluate.js";
import type { Frame } from "./frames.js";
import { mutationsOf, seenAt } from "./mutations.js";
import { lineageOf, subclassesOf, wholeUsesOfThis, type Class } from "./subclasses.js";
import { gapsOf, lostAt, valueAt, type Change, type Mutation, type Value } from "./values.js";

const MERGE = "Object.assign(";
const MERGES_INTO = /Object\.assign\(\s*(?!this,|new )[\w$]/;

/** The class's own file and those that import it, as far as their text has `word` and matches. */
export function sourcesNear(owner: Class, word: string, pattern: RegExp): Source[] {
  const home = sourceOf(owner);
  const { project } = home;
  const readers = readersOf(home).filter((path) => project.workspace.raw(path).includes(word) && !project.isTest(path));
  return project.sourcesMatching([home.path, ...readers], pattern);
}

/** A base class's constructor is done before the class sets its own fields, but its methods run at any time. */
export function usesInBases(owner: Class, usesIn: (base: Class) => ts.Node[]): ts.Node[] {
  const uses = lineageOf(owner).slice(1).flatMap(usesIn);
  return uses.filter((use) => !ts.findAncestor(use, ts.isConstructorDeclaration));
}

const objectsByExpression = new WeakMap<ts.Node, Value[]>();

/** Whether the expression can be the class, its prototype or an instance. Undefined if it was lost. */
export function isInstance(expression: ts.Expression, owner: Class): boolean | undefined {
  const written = unwrap(expression);
  const object = isAccess(written) && keyOf(written) === "prototype" ? written.expression : written;
  const frame = anywhereAt(object);
  const values = rememberRecursive(objectsByExpression, object, [], () =>
    afresh(
      BUDGETS.helper,
      () => evaluate(object, frame),
      () => [lostAt(object, frame, "limit")],
    ),
  );
  const isOurs = (value: Value): boolean => {
    const made = value.kind === "unknown" ? value.type?.ownClass : value.node;
    return made !== undefined && ts.isClassLike(made) && lineageOf(made).includes(owner);
  };
  if (values.some(isOurs)) return true;
  return gapsOf(values).length > 0 ? undefined : false;
}

/** Each `new` of the class whose result is kept or handed on. */
function constructionsOf(owner: Class): ts.Node[] {
  const name = owner.name?.text;
  if (name === undefined) return [];
  const kept = new RegExp(String.raw`[=(]\s*new ${name.replaceAll("$", ".")}\b`);
  return sourcesNear(owner, `new ${name}`, kept)
    .flatMap(({ identifiers }) => identifiers.get(name) ?? [])
    .flatMap((use) => callOf(use) ?? []);
}

const wholesaleByClass = new WeakMap<Class, Mutation[]>();

/** As `Object.assign(instance, options)` and `instance[key] = value`, which can set any field. */
function wholesaleChanges(owner: Class): Mutation[] {
  const isWholesale = ({ kind, path }: Change): boolean =>
    kind === "merge" || (kind === "set" && path[0] === undefined);
  return remember(wholesaleByClass, owner, () => {
    wholesaleByClass.set(owner, []);
    const frame = anywhereAt(owner);
    const changes = changesAt([
      ...[owner, ...subclassesOf(owner)].flatMap(wholeUsesOfThis),
      ...usesInBases(owner, wholeUsesOfThis),
      ...constructionsOf(owner),
    ]);
    // A method can run at any time, so it sees a change that stands below the class too.
    const use = owner.members.find(ts.isMethodDeclaration)?.body ?? owner;
    const sighting = { keeper: owner, use, frame, changes, below: [] };
    const instance = seenAt(valueAt(owner, frame, { kind: "instance" }), sighting);
    return afresh(
      BUDGETS.value,
      () => mutationsOf(instance).filter(isWholesale),
      () => [
        { ...sighting, kind: "lost", node: owner, path: [], values: [], via: [], gap: { kind: "limit", at: owner } },
      ],
    );
  });
}

const mergesByClass = new WeakMap<Class, ts.CallExpression[]>();

/** The calls of `Object.assign` in the files that know the class, and in any other that spells the key in one. */
function mergesAround(owner: Class, key: string): ts.CallExpression[] {
  const { project } = sourceOf(owner);
  const mergesIn = (sources: Source[]): ts.CallExpression[] =>
    sources
      .flatMap(({ identifiers }) => identifiers.get("assign") ?? [])
      .flatMap(({ parent }) => asMethodCall(callOf(parent))?.call ?? [])
      .filter((call) => dottedName(call.expression) === "Object.assign");
  const near = remember(mergesByClass, owner, () => mergesIn(sourcesNear(owner, MERGE, MERGES_INTO)));
  const spells = new RegExp(
    String.raw`${MERGES_INTO.source}[^;]{0,300}?[{,]\s*(?:async )?${key.replace(/\W/g, ".")}\b`,
  );
  return [...new Set([...near, ...mergesIn(project.programAt(project.search.filesMatching(spells, MERGE)))])];
}

/** What the changes that name no field give this one. */
export function givenWholesale(owner: Class, key: string, frame: Frame): Value[] {
  const near = wholesaleChanges(owner).map((it) => ({ ...it, frame: it.via.length > 0 ? it.frame : frame }));
  const far = mergesAround(owner, key).flatMap((node) => {
    const [target, ...values] = node.arguments;
    const isNew = target && !isThis(target) && !near.some((it) => it.node === node);
    return isNew && isInstance(target, owner) ? { kind: "merge" as const, node, path: [], values, frame } : [];
  });
  return [...near, ...far].flatMap((it) => writtenBy(it, key)).filter(({ kind }) => kind !== "undefined");
}
