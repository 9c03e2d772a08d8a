/** What `this` stands for in an object literal. */
import { remember, rememberRecursive } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import {
  accessOn,
  callTaking,
  descendants,
  dottedName,
  keyOf,
  methodCalledOn,
  valueOfProperty,
  wrapped,
} from "../syntax/nodes.js";
import { isNamed, ownerOfThis } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { afresh, BUDGETS } from "./budget.js";
import { changesAt } from "./changes.js";
import { changesByImporters } from "./elsewhere.js";
import { pastLimits } from "./far.js";
import { follow } from "./flow.js";
import { isHandover, seenAt } from "./mutations.js";
import type { Frame } from "./frames.js";
import { lostAt, unknownAt, valueAt, type Change, type Value } from "./values.js";

const changesByLiteral = new WeakMap<ts.Node, Change[]>();

/** What is done to an object literal with methods: as `this`, under its names, and by the files that import it. */
function changesOfLiteral(object: ts.ObjectLiteralExpression): Change[] {
  return remember(changesByLiteral, object, () => {
    const { parent } = wrapped(object);
    const exported = ts.isVariableDeclaration(parent) && isNamed(parent) ? parent : object;
    const isSelf = (it: ts.Node): it is ts.Node => it.kind === ts.SyntaxKind.ThisKeyword && ownerOfThis(it) === object;
    return [...changesAt([object, ...descendants(object, isSelf)]), ...changesByImporters(exported)];
  });
}

/** Whether the use lends all of an object's methods to another: by a spread, a mixin or a prototype. */
function lendsAll(use: ts.Node): boolean {
  const call = callTaking(use);
  const name = call ? dottedName(call.expression) : "";
  const isSource = /^Object\.(assign|setPrototypeOf)$/.test(name) && call?.arguments?.[0] !== use;
  return isSource || name === "Object.create" || ts.isSpreadAssignment(use.parent);
}

/** As in `{ ask: use.ask }` and `use.ask.call(other)`. */
function lendsOne(use: ts.Node, key: string | undefined): boolean {
  const method = accessOn(use);
  if (!method || keyOf(method) !== key) return false;
  const indirect = methodCalledOn(method);
  if (indirect) return indirect.call.arguments[0]?.getText() !== use.getText();
  return valueOfProperty(wrapped(method).parent) !== undefined;
}

const usesByLiteral = new WeakMap<ts.Node, ts.Node[] | undefined>();

/** Undefined if they are too many to find. */
function usesOfLiteral(object: ts.ObjectLiteralExpression): ts.Node[] | undefined {
  const search = (): ts.Node[] | undefined => {
    const flow = pastLimits(follow([{ node: object, frame: anywhereAt(object) }], { maxPath: 1, hasty: true }));
    const uses = flow.holders.map(({ node }) => node).filter(({ kind }) => kind !== ts.SyntaxKind.ThisKeyword);
    return flow.isCutShort ? undefined : uses;
  };
  return rememberRecursive(usesByLiteral, object, [], () => afresh(BUDGETS.value, search, () => undefined));
}

/** Where the method around `self` may come to run on another object. */
function loanOf(object: ts.ObjectLiteralExpression, self: ts.Node): ts.Node | undefined {
  const uses = usesOfLiteral(object);
  const key = keyOf(ts.findAncestor(self, ({ parent }) => parent === object) ?? self);
  return uses ? uses.find((use) => lendsAll(use) || lendsOne(use, key)) : object;
}

/** What `self`, a `this` in a method of the literal, can be. */
export function selvesOfLiteral(object: ts.ObjectLiteralExpression, self: ts.Node, frame: Frame): Value[] {
  const changes = changesOfLiteral(object);
  const own = seenAt(valueAt(object, frame, { kind: "object" }), {
    // It outlives the function that makes it.
    keeper: object.getSourceFile(),
    use: self,
    frame,
    changes,
    below: [],
  });
  const key = ts.isPropertyAccessExpression(self.parent) ? self.parent.name.text : undefined;
  const mayGive = (it: string | undefined): boolean => it === undefined || it === key;
  // A key that nothing gives the literal is another object's, as in the methods of a component or a mixin.
  const keys = [...object.properties.map(keyOf), ...changes.filter((it) => !isHandover(it)).map(({ path }) => path[0])];
  const isOthers = key !== undefined && !keys.some(mayGive);
  const loan = loanOf(object, self);
  if (!loan) return [isOthers ? unknownAt(self, frame) : own];
  return [...(isOthers ? [] : [own]), lostAt(loan, frame, "syntax", "copy of an object with methods")];
}
