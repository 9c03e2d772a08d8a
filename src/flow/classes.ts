/** The members of classes and of their instances. */
import { anywhereFrom } from "./anywhere.js";
import { ts } from "../syntax/compiler.js";
import { initialValues, once } from "./bindings.js";
import { step } from "./budget.js";
import { subclassesOf } from "./callers.js";
import { evaluate, typedAs } from "./evaluate.js";
import { changeAt } from "./mutations.js";
import { classMember, thisUses } from "../syntax/scope.js";
import { hasModifier, isAccess, isFunction } from "../syntax/nodes.js";
import { unknownAt, valueAt, type Value } from "./values.js";
import { memberOf, valuesOfProperty } from "./objects.js";

export function fieldValues(object: Value, key: string, read: ts.Node): Value[] {
  const owner = object.node as ts.ClassLikeDeclaration;
  const anywhere = anywhereFrom(object.frame, owner);
  const member = classMember(owner, key);
  const uses = thisUses(owner, key);
  const isOnThis = isAccess(read) && read.expression.kind === ts.SyntaxKind.ThisKeyword;
  const overrides =
    isOnThis && !/^(private |#)/.test(member?.getText().slice(0, 8) ?? "")
      ? subclassesOf(owner)
          .filter((it) => classMember(it, key))
          .flatMap((it) => memberOf(valueAt(it, anywhere, { kind: "instance" }), key))
      : [];
  if (member && hasModifier(member, ts.SyntaxKind.AbstractKeyword) && overrides.length > 0) return overrides;
  if (member && isFunction(member)) return [...valuesOfProperty(member, anywhere), ...overrides];
  const assignments = uses.flatMap((use) => changeAt(use, [key]));
  const anchor = member?.name ?? assignments[0]?.node;
  if (!anchor) {
    const base = owner.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0];
    const inherited = base
      ? evaluate(base.expression, anywhere).filter(({ kind, node }) => kind === "class" && node !== owner)
      : [];
    return inherited.length > 0
      ? step(() => inherited.flatMap((it) => fieldValues(it, key, read)))
      : [unknownAt(read, anywhere)];
  }
  return once(anchor, anywhere, () => {
    const { initializer, type } = (member ?? {}) as Partial<ts.PropertyDeclaration>;
    const own =
      member && ts.isParameter(member)
        ? initialValues(member, anywhere)
        : initializer
          ? evaluate(initializer, anywhere)
          : [];
    const isReplacement = ({ kind, path }: { kind: string; path: readonly unknown[] }): boolean =>
      kind === "set" && path.length === 1;
    const assigned = assignments
      .filter(isReplacement)
      .flatMap(({ values }) => values.flatMap((it) => evaluate(it, anywhere)));
    const mutations = assignments
      .filter((change) => !isReplacement(change))
      .map((change) => ({ ...change, path: change.path.slice(1), frame: anywhere, use: owner }));
    const values = [...own, ...assigned, ...overrides].map((it) => ({
      ...it,
      mutations: [...it.mutations, ...mutations],
    }));
    return typedAs(values.length > 0 ? values : [unknownAt(read, anywhere)], type);
  });
}
