/** The members of classes and of their instances. */
import { ts } from "../syntax/compiler.js";
import { accessOn, asMethodCall, callOf, contains, hasModifier, isFunction, isThis, keyOf } from "../syntax/nodes.js";
import { classMember, constructorOf, ownerOfThis, thisUses } from "../syntax/scope.js";
import { anywhereFrom } from "./anywhere.js";
import { initialValues, once } from "./bindings.js";
import { step } from "./budget.js";
import { evaluate, typedAs } from "./evaluate.js";
import { fieldOf, isPrivate, type Field } from "./fields.js";
import { givenWholesale } from "./instances.js";
import { valuesOfProperty } from "./layers.js";
import { seenAt } from "./mutations.js";
import { selvesOfLiteral } from "./selves.js";
import { basesOf, baseValuesOf, constructorFor, subclassesOf, usesOfSuper, type Class } from "./subclasses.js";
import { enter, frameOf, type Frame } from "./frames.js";
import { gapsOf, lostAt, unknownAt, valueAt, type Value } from "./values.js";
import { assignedAt } from "./variables.js";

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
  const access = accessOn(node);
  const key = access && keyOf(access);
  const own = key === undefined ? undefined : classMember(owner, key);
  // Of a `this` that is taken apart or handed on, any member may be read.
  const heirs = own && isPrivate(own) ? [] : subclassesOf(owner).filter((it) => key === undefined || defines(it, key));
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
  if (isThis(receiver) || receiver.kind === ts.SyntaxKind.SuperKeyword) {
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

/** `built` is the frame of the constructor, where the object is of an heir whose `super(…)` runs it. */
export function fieldValues(object: Value, key: string, read: ts.Node, built?: Frame): Value[] {
  const owner = object.node as Class;
  const anywhere = anywhereFrom(object.frame, owner);
  const member = classMember(owner, key);
  if (member && ts.isMethodDeclaration(member) && member.body) return methodValues(owner, key, member, anywhere);
  if (member && isFunction(member)) return valuesOfProperty(member, anywhere);
  const field = fieldOf(owner, key, member);
  const { assigned, changes } = field;
  // As in `this.options = { ...this.options, ...given }`, where only a base class declares the field.
  const buildsOnInherited =
    !member &&
    basesOf(owner).length > 0 &&
    thisUses(owner, key).some((use) => assigned.some((it) => contains(it, use)));
  const anchor = member?.name ?? assigned[0]?.parent;
  const frameAt = (node: ts.Node | undefined): Frame =>
    node && built?.entry && contains(built.entry.fn, node) ? built : anywhere;
  const values = anchor
    ? once(anchor, built ?? anywhere, () => [
        ...(buildsOnInherited ? inherited(object, key, read, built) : declaredValues(member, frameAt(member))),
        ...assigned.flatMap((it) => evaluate(it, frameAt(it))),
        ...givenWholesale(owner, key, anywhere),
        ...doubtsOf(field, anywhere),
      ])
    : inherited(object, key, read, built);
  const sighting = { keeper: owner, use: contains(owner, read) ? read : owner, frame: anywhere };
  const { type } = (member ?? {}) as Partial<ts.PropertyDeclaration>;
  return typedAs(values.length > 0 ? values : [unknownAt(read, anywhere)], type).map((it) =>
    seenAt(it, { ...sighting, changes, below: [] }),
  );
}

/** The method, and the functions that are put in its place. */
function methodValues(owner: Class, key: string, method: ts.MethodDeclaration, frame: Frame): Value[] {
  const field = fieldOf(owner, key, method);
  const replacements = once(method.name, frame, () => [
    ...field.assigned.flatMap((it) => evaluate(it, frame)),
    // Data that is merged in at run time brings no functions.
    ...givenWholesale(owner, key, frame).filter(({ kind }) => kind === "function"),
    ...doubtsOf(field, frame),
  ]);
  return [...valuesOfProperty(method, frame), ...replacements.filter(({ node }) => node !== method)];
}

function doubtsOf({ doubtful }: Field, frame: Frame): Value[] {
  return doubtful.map((write) => lostAt(write, frame, "syntax", "assignment"));
}

function declaredValues(member: ts.NamedDeclaration | undefined, frame: Frame): Value[] {
  if (member && ts.isParameter(member)) return initialValues(member, frame);
  const { initializer } = (member ?? {}) as Partial<ts.PropertyDeclaration>;
  return initializer ? evaluate(initializer, frame) : [];
}

/** The frame in which a class's own `super(…)` runs the constructor of `base`, so that its siblings' are left out. */
function builtBy(owner: Class, base: Class, frame: Frame): Frame | undefined {
  const [own, next] = [constructorOf(owner), constructorFor(base)];
  if (!own) return frame.entry && frame;
  const [call, ...others] = usesOfSuper(owner).flatMap((it) => callOf(it) ?? []);
  return call && next && others.length === 0 ? enter(next, call, frame) : undefined;
}

function inherited(object: Value, key: string, read: ts.Node, built?: Frame): Value[] {
  const owner = object.node as Class;
  const anywhere = anywhereFrom(object.frame, owner);
  const bases = basesOf(owner);
  const valuesIn = (node: Class): Value[] =>
    fieldValues({ ...object, node }, key, read, builtBy(owner, node, built ?? anywhere));
  if (bases.length > 0) return step(() => bases.flatMap(valuesIn));
  return [valueAt(read, anywhere, { kind: "unknown", gap: gapsOf(baseValuesOf(owner))[0] })];
}
