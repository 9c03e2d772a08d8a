/** What `this` stands for in an object literal, and the changes to it that name no field. */
import { remember, rememberRecursive } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { callTaking, descendants, dottedName, keyOf, wrapped } from "../syntax/nodes.js";
import { isNamed, ownerOfThis } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { writtenBy } from "./assigned.js";
import { afresh, BUDGETS } from "./budget.js";
import { changesAt } from "./changes.js";
import { changesByImporters } from "./elsewhere.js";
import { follow } from "./flow.js";
import { isHandover, seenAt } from "./mutations.js";
import type { Frame } from "./frames.js";
import { wholeUsesOfThis, type Class } from "./subclasses.js";
import { lostAt, unknownAt, valueAt, type Change, type Value } from "./values.js";

const changesByLiteral = new WeakMap<ts.Node, Change[]>();

/** What is done to an object literal with methods: as `this`, under its names, and by the files that import it. */
function changesOfLiteral(object: ts.ObjectLiteralExpression): Change[] {
  return remember(changesByLiteral, object, () => {
    const { parent } = wrapped(object);
    const exported = ts.isVariableDeclaration(parent) && isNamed(parent) ? parent : object;
    const isSelf = (it: ts.Node): it is ts.Node => it.kind === ts.SyntaxKind.ThisKeyword && ownerOfThis(it) === object;
    return [...changesAt([object, ...descendants(object, isSelf)]), ...changesByImporters(exported)].filter(
      (change) => !isHandover(change),
    );
  });
}

const copiesByLiteral = new WeakMap<ts.Node, ts.Node | undefined>();

/** Where the literal's methods are lent to another object: by a spread, a mixin or a prototype. */
function copyOf(object: ts.ObjectLiteralExpression): ts.Node | undefined {
  const lends = (node: ts.Node): boolean => {
    const call = callTaking(node);
    const name = call ? dottedName(call.expression) : "";
    const isSource = /^Object\.(assign|setPrototypeOf)$/.test(name) && call?.arguments?.[0] !== node;
    return isSource || name === "Object.create" || ts.isSpreadAssignment(node.parent);
  };
  const search = (): ts.Node | undefined =>
    follow([{ node: object, frame: anywhereAt(object) }], { local: true, maxPath: 1, hasty: true }).holders.find(
      ({ node }) => node.kind !== ts.SyntaxKind.ThisKeyword && lends(node),
    )?.node;
  return rememberRecursive(copiesByLiteral, object, undefined, () => afresh(BUDGETS.value, search, () => undefined));
}

/** What `self`, a `this` in a method of the literal, can be. */
export function selvesOfLiteral(object: ts.ObjectLiteralExpression, self: ts.Node, frame: Frame): Value[] {
  const changes = changesOfLiteral(object);
  const own = seenAt(valueAt(object, frame, { kind: "object" }), {
    keeper: object,
    use: self,
    frame,
    changes,
    below: [],
  });
  const key = ts.isPropertyAccessExpression(self.parent) ? self.parent.name.text : undefined;
  const mayGive = (it: string | undefined): boolean => it === undefined || it === key;
  // A key that nothing gives the literal is another object's, as in the methods of a component or a mixin.
  const isOthers =
    key !== undefined && !object.properties.map(keyOf).some(mayGive) && !changes.some(({ path }) => mayGive(path[0]));
  if (isOthers) return [unknownAt(self, frame)];
  const copy = copyOf(object);
  return copy ? [own, lostAt(copy, frame, "syntax", "copy of an object with methods")] : [own];
}

const wholesaleByClass = new WeakMap<Class, Change[]>();

/** `Object.assign(this, options)` and `this[key] = value`, which can set any field. */
function wholesaleChanges(owner: Class): Change[] {
  const isWholesale = ({ kind, path }: Change): boolean =>
    kind === "merge" ? path.length === 0 : kind === "set" && path.length === 1 && path[0] === undefined;
  return remember(wholesaleByClass, owner, () => changesAt(wholeUsesOfThis(owner)).filter(isWholesale));
}

export function givenWholesale(owner: Class, key: string, frame: Frame): Value[] {
  const values = wholesaleChanges(owner).flatMap((change) => writtenBy({ ...change, frame }, key));
  return values.filter(({ kind }) => kind !== "undefined");
}
