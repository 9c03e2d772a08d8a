/** The code within one file that changes an object, under whatever name, or hands it to a function. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callOf,
  callTaking,
  dottedName,
  enclosingFunction,
  isAccess,
  isAssignment,
  isFunction,
  isReturnValue,
  isThis,
  keyOf,
  operatorOf,
  unwrap,
  wrapped,
  type CallNode,
  type MethodCall,
} from "../syntax/nodes.js";
import { declarationOf, isNamed, ownerOfThis, thisUses, type Declaration } from "../syntax/scope.js";
import { copyOfArgument, isCloned } from "./copies.js";
import { isFold, keepsArgument, METHOD_RESULTS, passageThrough, positionOfElement, SAME_ELEMENTS } from "./library.js";
import type { Change, Keys } from "./values.js";
import { usesOf, writeAt } from "./variables.js";
import { member, viewAfter, within, type View } from "./views.js";

const METHOD_KINDS = new Map<string, Change["kind"]>([
  ["push", "append"],
  ["add", "append"],
  ["unshift", "prepend"],
  ["set", "entry"],
  ...["splice", "pop", "shift", "delete", "clear", "reverse", "sort"].map((name) => [name, "other"] as const),
]);
const MERGES = /^(Object\.assign|(_|lodash)\.(merge|assign|assignIn|extend))$/;
const SETS_BY_KEY = /^(Object\.definePropert(y|ies)|Reflect\.(set|defineProperty)|(_|lodash)\.set)$/;
const MAX_KEYS = 6;

const changesByName = new WeakMap<ts.Node, Map<string, Change[]>>();

/** The changes to what a variable, parameter or import holds, `inside` keys down. */
export function changesThrough(declaration: ts.Node, inside: Keys = []): Change[] {
  const byKeys = remember(changesByName, declaration, () => new Map<string, Change[]>());
  return remember(byKeys, inside.join("\0"), () =>
    new Search().run((it) => it.named(declaration, { path: [], inside })),
  );
}

/** The changes to what any of `references` gives. */
export function changesAt(references: readonly ts.Node[], inside: Keys = []): Change[] {
  return new Search().run((it) => references.forEach((reference) => it.at(reference, { path: [], inside })));
}

/** Whether a choice, such as `a ?? b`, can come out as this operand of it. */
function mayGive(choice: ts.Node, operand: ts.Node): boolean {
  if (ts.isConditionalExpression(choice)) return choice.condition !== operand;
  if (!ts.isBinaryExpression(choice)) return false;
  return (choice.right === operand ? /^(\?\?|\|\||&&|,)$/ : /^(\?\?|\|\|)$/).test(operatorOf(choice) ?? "");
}

/** As `place = place[key]` does, which can get to any part. Named keys would multiply the paths. */
function descends(before: View, after: View): boolean {
  if (after.inside.length < before.inside.length) return true;
  return after.inside.length === 0 && after.path.length === before.path.length + 1 && after.path.at(-1) === undefined;
}

class Search {
  private readonly found: Change[] = [];
  /** The names on the way to the current one, as `node = node.next` leads in a circle. */
  private readonly open = new Map<ts.Node, View | undefined>();
  private readonly done = new Map<ts.Node, Set<string>>();

  run(start: (search: Search) => void): Change[] {
    start(this);
    return this.found.sort((a, b) => a.node.end - b.node.end);
  }

  named(declaration: ts.Node, view: View | undefined): void {
    const { name } = declaration as ts.NamedDeclaration;
    if (!view || !name) return;
    if (ts.isParameter(declaration) && ts.isParameterPropertyDeclaration(declaration, declaration.parent))
      this.inField(declaration.parent.parent, keyOf(declaration), view);
    if (isNamed(declaration)) return this.visit(declaration, usesOf(declaration), view);
    for (const element of (name as ts.BindingPattern).elements) {
      if (!ts.isBindingElement(element)) continue;
      if (!element.dotDotDotToken) this.named(element, member(view, keyOf(element)));
      else if (view.inside.length > 0) this.named(element, view);
    }
  }

  private visit(name: ts.Node, uses: readonly ts.Node[], view: View): void {
    const views = remember(this.done, name, () => new Set<string>());
    const id = JSON.stringify(view);
    const outer = this.open.get(name);
    if ((outer && !descends(outer, view)) || views.has(id) || view.path.length + view.inside.length > MAX_KEYS) return;
    views.add(id);
    this.open.set(name, view);
    for (const use of uses) this.at(use, view);
    this.open.set(name, outer);
  }

  at(reference: ts.Node, view: View | undefined): void {
    if (!view) return;
    const node = wrapped(reference);
    const { parent } = node;
    const [access, call] = [accessOn(node), callTaking(node)];
    if (access) this.accessed(access, view);
    else if (isReturnValue(node)) this.returned(node, view);
    else if (ts.isYieldExpression(parent)) this.returned(node, parent.asteriskToken ? view : within(view, undefined));
    else if (call) this.passed(node as ts.Expression, call, view);
    else if (isAssignment(parent) && parent.right === node) this.assigned(parent, view);
    else if ((parent as Partial<ts.VariableDeclaration>).initializer === node) this.initialised(parent, view);
    else if (ts.isForOfStatement(parent) && parent.expression === node) this.looped(parent, member(view, undefined));
    else if (ts.isShorthandPropertyAssignment(parent)) this.at(parent.parent, within(view, keyOf(parent)));
    else if (ts.isArrayLiteralExpression(parent)) this.at(parent, within(view, undefined));
    else if (ts.isSpreadAssignment(parent) && view.inside.length > 0) this.at(parent.parent, view);
    else if (ts.isSpreadElement(parent) && ts.isArrayLiteralExpression(parent.parent))
      this.at(parent.parent, viewAfter(SAME_ELEMENTS, view));
    else if (mayGive(parent, node)) this.at(parent, view);
  }

  private returned(node: ts.Node, view: View): void {
    this.add({ kind: "returned", node, values: [], ...view });
    const callback = enclosingFunction(node);
    const method = callback && asMethodCall(callTaking(callback));
    if (method?.name === "then") this.at(method.call, view);
    else if (method?.name === "map") this.at(method.call, within(view, undefined));
    else if (method && isFold(method.name)) this.folded(method.call, view);
  }

  /** What `reduce` starts with, or its callback gives, goes to the next turn or is the result. */
  private folded(call: ts.CallExpression, view: View): void {
    const [callback] = call.arguments.map(unwrap);
    if (callback && isFunction(callback) && callback.parameters[0]) this.named(callback.parameters[0], view);
    this.at(call, view);
  }

  private assigned(assignment: ts.BinaryExpression, view: View): void {
    this.stored(assignment.left, view);
    this.at(assignment, view);
  }

  private initialised(declaration: ts.Node, view: View): void {
    if (ts.isPropertyAssignment(declaration)) this.at(declaration.parent, within(view, keyOf(declaration)));
    else if (ts.isPropertyDeclaration(declaration)) this.inField(declaration.parent, keyOf(declaration), view);
    else if (!ts.isJsxAttribute(declaration) && !ts.isForStatement(declaration)) this.named(declaration, view);
  }

  private inField(owner: ts.Node, key: string | undefined, view: View): void {
    const uses = key === undefined ? [] : thisUses(owner, key);
    if (uses[0]) this.visit(uses[0], uses, view);
  }

  private looped({ initializer }: ts.ForOfStatement, item: View | undefined): void {
    if (ts.isVariableDeclarationList(initializer)) for (const it of initializer.declarations) this.named(it, item);
  }

  private accessed(access: ts.PropertyAccessExpression | ts.ElementAccessExpression, view: View): void {
    const method = asMethodCall(callOf(access));
    if (method) return this.called(method, view);
    const key = keyOf(access);
    const place = wrapped(access);
    const write = writeAt(place);
    const path = [...view.path, key];
    const isDeleted = ts.isDeleteExpression(place.parent);
    if (!write && !isDeleted) return this.at(access, member(view, key));
    if (view.inside.length > 0) return;
    const name = key === undefined && ts.isElementAccessExpression(access) ? access.argumentExpression : undefined;
    if (!write) return this.add({ kind: "delete", node: place.parent, path, values: [], name, maybe: view.maybe });
    const isPlain = isAssignment(write) && write.left === place;
    const value = isPlain && operatorOf(write) === "=" ? write.right : (write as ts.Expression);
    const isInPattern = isAssignment(write) && !isPlain;
    this.add({ kind: "set", node: write, path, values: isInPattern ? [] : [value], name, maybe: view.maybe });
    // `(params.extra ??= {}).key = …`
    if (isPlain) this.at(write, member(view, key));
  }

  private called({ call, name }: MethodCall, view: View): void {
    const kind = METHOD_KINDS.get(name);
    if (kind && view.inside.length === 0)
      this.add({ kind, node: call, path: view.path, values: call.arguments, maybe: view.maybe });
    const passage = METHOD_RESULTS.get(name);
    if (passage && name !== "clone") this.at(call, viewAfter(passage, view));
    if (name === "then") return this.handed(call, 0, view);
    const position = positionOfElement(name);
    if (position !== undefined) this.handed(call, position, member(view, undefined));
  }

  /** The method hands it to a parameter of its callback. */
  private handed(call: ts.CallExpression, position: number, view: View | undefined): void {
    const [callback] = call.arguments.map(unwrap);
    if (!view || !callback) return;
    if (!isFunction(callback)) this.add({ kind: "passed", node: call, values: [callback], position, ...view });
    else if (callback.parameters[position]) this.named(callback.parameters[position], view);
  }

  /** Where the standard library puts an argument. */
  private keptBy(call: CallNode, argument: ts.Expression, view: View): void {
    const method = asMethodCall(call);
    const position = call.arguments?.indexOf(argument) ?? 0;
    if (method && keepsArgument(call, position)) this.stored(method.receiver, within(view, undefined));
    if (method && isFold(method.name) && position === 1) this.folded(method.call, view);
    if (position > 0) return;
    const passage = passageThrough(call);
    if (passage) this.at(call, viewAfter(passage, view));
    // What is written to a proxy arrives at its target.
    const isSame = /^(Proxy|Object\.assign)$/.test(dottedName(call.expression));
    if (isSame || (copyOfArgument(call) === call && !isCloned(argument))) this.at(call, view);
  }

  private passed(argument: ts.Expression, call: CallNode, view: View): void {
    const { path, inside, maybe } = view;
    const name = dottedName(call.expression);
    const [first, ...others] = call.arguments ?? [];
    const isTarget = first === argument && inside.length === 0;
    this.keptBy(call, argument, view);
    if (isTarget && MERGES.test(name)) this.add({ kind: "merge", node: call, path, values: others, maybe });
    else if (isTarget && name.endsWith(".setPrototypeOf"))
      this.add({ kind: "merge", node: call, path, values: others, maybe: true });
    else if (isTarget && SETS_BY_KEY.test(name))
      this.add({
        kind: "set",
        node: call,
        path: [...path, undefined],
        values: [],
        name: name.endsWith("ies") ? undefined : others[0],
      });
    else if (!/^(Proxy|(console|JSON|Object|Array|Math)\.\w+)$/.test(name))
      this.add({ kind: "passed", node: call, path, values: [argument], inside });
  }

  private stored(place: ts.Expression, view: View): void {
    const target = unwrap(place);
    const declaration: Declaration | undefined = ts.isIdentifier(target) ? declarationOf(target) : undefined;
    if (declaration) return this.named(declaration, view);
    if (!isAccess(target)) return;
    const key = keyOf(target);
    const owner = isThis(target.expression) && ownerOfThis(target);
    if (owner && key !== undefined) this.inField(owner, key, view);
    else this.stored(target.expression, within(view, key));
  }

  private add(change: Change): void {
    this.found.push(change);
  }
}
