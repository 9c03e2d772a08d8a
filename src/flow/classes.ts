/** The members of classes and of their instances. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import {
  asMethodCall,
  contains,
  hasModifier,
  isAccess,
  isAssignment,
  isFunction,
  isIncrement,
  operatorOf,
  wrapped,
} from "../syntax/nodes.js";
import { classMember, ownerOfThis, thisUses } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import { anywhereAt, anywhereFrom } from "./anywhere.js";
import { initialValues, once } from "./bindings.js";
import { afresh, BUDGETS, step } from "./budget.js";
import { changesAt } from "./changes.js";
import { changePattern, readersOf } from "./elsewhere.js";
import { evaluate, typedAs } from "./evaluate.js";
import { valuesOfProperty } from "./layers.js";
import { seenAt } from "./mutations.js";
import { givenWholesale, selvesOfLiteral } from "./selves.js";
import { basesOf, baseValuesOf, subclassesOf, type Class } from "./subclasses.js";
import { frameOf, type Frame } from "./frames.js";
import { gapsOf, unknownAt, valueAt, type Change, type Value } from "./values.js";

export function isPrivate(member: ts.NamedDeclaration): boolean {
  return (
    hasModifier(member, ts.SyntaxKind.PrivateKeyword) ||
    (member.name !== undefined && ts.isPrivateIdentifier(member.name))
  );
}

export function valuesOfThis(node: ts.Node, frame: Frame): Value[] {
  const owner = ownerOfThis(node);
  if (!owner) return [unknownAt(node, frame)];
  const anywhere = anywhereFrom(frame, node);
  if (!ts.isClassLike(owner)) return selvesOfLiteral(owner, node, anywhere);
  const member = ts.findAncestor(node, ({ parent }) => parent === owner) as ts.Node;
  const isStatic = ts.isClassStaticBlockDeclaration(member) || hasModifier(member, ts.SyntaxKind.StaticKeyword);
  const kind = isStatic ? "class" : "instance";
  if (node.kind === ts.SyntaxKind.SuperKeyword) {
    return basesOf(owner).map((base) =>
      valueAt(base, anywhere, { kind: ts.isCallExpression(node.parent) ? "class" : kind }),
    );
  }
  const key = isAccess(node.parent) && ts.isPropertyAccessExpression(node.parent) ? node.parent.name.text : undefined;
  const own = key === undefined ? undefined : classMember(owner, key);
  const heirs =
    key === undefined || (own && isPrivate(own)) ? [] : subclassesOf(owner).filter((it) => defines(it, key));
  if (heirs.length === 0) return [valueAt(owner, anywhere, { kind })];
  const isAbstract = own !== undefined && hasModifier(own, ts.SyntaxKind.AbstractKeyword);
  const classes = receiversOf(member, frame) ?? (isAbstract ? heirs : [owner, ...heirs]);
  return classes.map((it) => valueAt(it, anywhere, { kind }));
}

function defines(owner: Class, key: string): boolean {
  return classMember(owner, key) !== undefined || thisUses(owner, key).some((use) => assignedAt(use));
}

/** The classes of what a method was called on, where the frame tells them. */
function receiversOf(method: ts.Node, frame: Frame): Class[] | undefined {
  const entry = frameOf(method, frame)?.entry;
  if (!entry && isFunction(method)) frame.root.stopsAt?.(method, "in");
  const receiver = asMethodCall(entry?.call)?.receiver;
  if (!entry || !receiver) return undefined;
  if (receiver.kind === ts.SyntaxKind.ThisKeyword || receiver.kind === ts.SyntaxKind.SuperKeyword) {
    const owner = ownerOfThis(receiver);
    const caller = ts.findAncestor(receiver, ({ parent }) => parent === owner);
    if (!owner || !caller || !ts.isClassLike(owner)) return undefined;
    const concrete = [owner, ...subclassesOf(owner)].filter((it) => !hasModifier(it, ts.SyntaxKind.AbstractKeyword));
    return receiversOf(caller, entry.caller) ?? (concrete.length > 0 ? concrete : undefined);
  }
  const instances = evaluate(receiver, entry.caller);
  return instances.length > 0 && instances.every(({ kind }) => kind === "instance")
    ? instances.map(({ node }) => node as Class)
    : undefined;
}

/** What `place = …` assigns. */
function assignedAt(place: ts.Node): ts.Expression | undefined {
  const { parent } = wrapped(place);
  if (!isAssignment(parent) || parent.left !== wrapped(place)) return undefined;
  return operatorOf(parent) === "=" ? parent.right : parent;
}

const fieldsByClass = new WeakMap<Class, Map<string, Field>>();

interface Field {
  assigned: ts.Node[];
  changes: Change[];
}

function fieldOf(owner: Class, key: string, member: ts.NamedDeclaration | undefined): Field {
  const fields = remember(fieldsByClass, owner, () => new Map<string, Field>());
  const from = (uses: ts.Node[]): Field => ({
    assigned: uses.flatMap((use) => assignedAt(use) ?? (isIncrement(use.parent) ? use.parent : [])),
    changes: changesAt(uses),
  });
  return remember(fields, key, () => {
    const own = thisUses(owner, key);
    fields.set(key, from(own));
    const isOpen = member ? !isPrivate(member) : own.length > 0;
    return isOpen ? from([...own, ...usesFromOutside(owner, key)]) : from(own);
  });
}

/** Each `instance.key` that is written or changed, in the files that know the class. */
function usesFromOutside(owner: Class, key: string): ts.Node[] {
  const home = sourceOf(owner);
  const anywhere = anywhereAt(owner);
  const pattern = changePattern(key);
  const { project } = home;
  const paths = [
    home.path,
    ...readersOf(home).filter((path) => !project.isTest(path) && project.workspace.raw(path).includes(`.${key}`)),
  ];
  const isOfClass = ({ expression }: ts.PropertyAccessExpression): boolean => {
    const isOurs = ({ kind, node }: Value): boolean =>
      (kind === "instance" || kind === "class") && (node === owner || subclassesOf(owner).includes(node as Class));
    return afresh(
      BUDGETS.callee,
      () => evaluate(expression, anywhere).some(isOurs),
      () => false,
    );
  };
  return project
    .sourcesMatching(paths, pattern)
    .flatMap(({ identifiers }) => identifiers.get(key) ?? [])
    .map(({ parent }) => parent)
    .filter(ts.isPropertyAccessExpression)
    .filter((use) => use.name.text === key && use.expression.kind !== ts.SyntaxKind.ThisKeyword)
    .filter(
      (use) =>
        (assignedAt(use) ?? changesAt([use]).find(({ kind }) => kind !== "passed" && kind !== "returned")) &&
        isOfClass(use),
    );
}

export function fieldValues(object: Value, key: string, read: ts.Node): Value[] {
  const owner = object.node as Class;
  const anywhere = anywhereFrom(object.frame, owner);
  const member = classMember(owner, key);
  if (member && isFunction(member)) return valuesOfProperty(member, anywhere);
  const { assigned, changes } = fieldOf(owner, key, member);
  // As in `this.options = { ...this.options, ...given }`, where only a base class declares the field.
  const buildsOnInherited =
    !member &&
    basesOf(owner).length > 0 &&
    thisUses(owner, key).some((use) => assigned.some((it) => contains(it, use)));
  const anchor = member?.name ?? assigned[0]?.parent;
  const values = anchor
    ? once(anchor, anywhere, () => [
        ...(buildsOnInherited ? inherited(object, key, read) : declaredValues(member, anywhere)),
        ...assigned.flatMap((it) => evaluate(it, anywhere)),
        ...givenWholesale(owner, key, anywhere),
      ])
    : inherited(object, key, read);
  const sighting = { keeper: owner, use: contains(owner, read) ? read : owner, frame: anywhere };
  const { type } = (member ?? {}) as Partial<ts.PropertyDeclaration>;
  return typedAs(values.length > 0 ? values : [unknownAt(read, anywhere)], type).map((it) =>
    seenAt(it, { ...sighting, changes, below: [] }),
  );
}

function declaredValues(member: ts.NamedDeclaration | undefined, frame: Frame): Value[] {
  if (member && ts.isParameter(member)) return initialValues(member, frame);
  const { initializer } = (member ?? {}) as Partial<ts.PropertyDeclaration>;
  return initializer ? evaluate(initializer, frame) : [];
}

function inherited(object: Value, key: string, read: ts.Node): Value[] {
  const owner = object.node as Class;
  const anywhere = anywhereFrom(object.frame, owner);
  const bases = basesOf(owner);
  if (bases.length > 0) return step(() => bases.flatMap((node) => fieldValues({ ...object, node }, key, read)));
  return [valueAt(read, anywhere, { kind: "unknown", gap: gapsOf(baseValuesOf(owner))[0] })];
}
