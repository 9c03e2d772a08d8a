/** The code that sets or changes a field of a class's instances, inside the class and anywhere else. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import {
  callOf,
  hasModifier,
  isAccess,
  isAssignment,
  isIncrement,
  isThis,
  keyOf,
  operatorOf,
  unwrap,
  wrapped,
  type AccessNode,
} from "../syntax/nodes.js";
import { thisUses } from "../syntax/scope.js";
import { sourceOf, spellingsOf, type Source } from "../syntax/source.js";
import { anywhereAt } from "./anywhere.js";
import { writtenBy } from "./assigned.js";
import { afresh, BUDGETS } from "./budget.js";
import { changesAt } from "./changes.js";
import { changePattern, filesAssigning, readersOf } from "./elsewhere.js";
import { evaluate } from "./evaluate.js";
import type { Frame } from "./frames.js";
import { isHandover, mutationsOf, seenAt } from "./mutations.js";
import { subclassesOf, wholeUsesOfThis, type Class } from "./subclasses.js";
import { gapsOf, lostAt, valueAt, type Change, type Mutation, type Value } from "./values.js";

export interface Field {
  assigned: ts.Node[];
  changes: Change[];
  /** The assignments to an object that was lost, and so may be an instance. */
  doubtful: ts.Node[];
}

export function isPrivate(member: ts.NamedDeclaration): boolean {
  return (
    hasModifier(member, ts.SyntaxKind.PrivateKeyword) ||
    (member.name !== undefined && ts.isPrivateIdentifier(member.name))
  );
}

/** What `place = …` assigns. */
export function assignedAt(place: ts.Node): ts.Expression | undefined {
  const { parent } = wrapped(place);
  if (!isAssignment(parent) || parent.left !== wrapped(place)) return undefined;
  return operatorOf(parent) === "=" ? parent.right : parent;
}

const fieldsByClass = new WeakMap<Class, Map<string, Field>>();

export function fieldOf(owner: Class, key: string, member: ts.NamedDeclaration | undefined): Field {
  const fields = remember(fieldsByClass, owner, () => new Map<string, Field>());
  const isMethod = member !== undefined && ts.isMethodDeclaration(member);
  const from = (uses: ts.Node[], doubtful: ts.Node[] = []): Field => ({
    assigned: uses.flatMap((use) => assignedAt(use) ?? (isIncrement(use.parent) ? use.parent : [])),
    changes: isMethod ? [] : changesAt(uses),
    doubtful,
  });
  return remember(fields, key, () => {
    const own = thisUses(owner, key);
    const inside = from(own);
    fields.set(key, inside);
    if (member ? isPrivate(member) : own.length === 0) return inside;
    const uses = writesFromOutside(owner, key, isMethod).map((use) => ({ use, isOurs: isOnInstance(use, owner) }));
    const ours = uses.filter(({ isOurs }) => isOurs).map(({ use }) => use);
    const doubtful = uses.filter(({ use, isOurs }) => isOurs === undefined && assignedAt(use)).map(({ use }) => use);
    return uses.length === 0 ? inside : from([...own, ...ours], doubtful);
  });
}

/** Each `object.key` that is assigned anywhere, or changed in a file that knows the class. */
function writesFromOutside(owner: Class, key: string, isMethod: boolean): AccessNode[] {
  const { project } = sourceOf(owner);
  const near = isMethod ? [] : sourcesNear(owner, `.${key}`, changePattern(key));
  const isWritten = (use: AccessNode): boolean =>
    assignedAt(use) !== undefined || (near.includes(sourceOf(use)) && !changesAt([use]).every(isHandover));
  return [...new Set([...near, ...project.programAt(filesAssigning(project, key))])]
    .flatMap((source) => spellingsOf(source, key))
    .map(({ parent }) => parent)
    .filter(isAccess)
    .filter((use) => keyOf(use) === key && !isThis(use.expression) && isWritten(use));
}

/** The class's own file and those that import it, as far as their text has `word` and matches. */
function sourcesNear(owner: Class, word: string, pattern: RegExp): Source[] {
  const home = sourceOf(owner);
  const { project } = home;
  const readers = readersOf(home).filter((path) => project.workspace.raw(path).includes(word) && !project.isTest(path));
  return project.sourcesMatching([home.path, ...readers], pattern);
}

/** Undefined if the object was lost. */
function isOnInstance(use: AccessNode, owner: Class): boolean | undefined {
  const written = unwrap(use.expression);
  const object = isAccess(written) && keyOf(written) === "prototype" ? written.expression : written;
  const classOf = (value: Value): ts.Node | undefined => (value.kind === "unknown" ? value.type?.ownClass : value.node);
  const isOurs = (it: ts.Node | undefined): boolean => it === owner || subclassesOf(owner).includes(it as Class);
  const ask = (): boolean | undefined => {
    const values = evaluate(object, anywhereAt(owner));
    if (values.map(classOf).some(isOurs)) return true;
    return gapsOf(values).length > 0 ? undefined : false;
  };
  return afresh(BUDGETS.helper, ask, () => undefined);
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
    const changes = changesAt([...wholeUsesOfThis(owner), ...constructionsOf(owner)]);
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

/** What the field gets in other ways than by an assignment that is known to be to it. */
export function givenOtherwise(owner: Class, key: string, { doubtful }: Field, frame: Frame): Value[] {
  const frameFor = (it: Mutation): Frame => (it.via.length > 0 ? it.frame : frame);
  const wholesale = wholesaleChanges(owner).flatMap((it) => writtenBy({ ...it, frame: frameFor(it) }, key));
  return [
    ...wholesale.filter(({ kind }) => kind !== "undefined"),
    ...doubtful.map((write) => lostAt(write, frame, "syntax", "assignment")),
  ];
}
