/** Steps from an expression to the syntax around it. */
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  enclosingFunction,
  isAccess,
  isAssignment,
  isCall,
  isFunction,
  isReturnValue,
  isWrapper,
  keyOf,
  operatorOf,
  type CallNode,
  type FunctionNode,
} from "../../syntax/nodes.js";
import { thisUses } from "../../syntax/scope.js";
import { anywhereAt } from "../anywhere.js";
import { ITERATORS } from "../library.js";
import { functionsCalledBy } from "../calls.js";
import type { Holder } from "../flow.js";
import { frameOf } from "../frames.js";
import type { Path, Walk } from "../walk.js";
import { isKept, passed } from "./arguments.js";
import { callsInHelper, keepsCallback, placesInResult } from "./callback-results.js";
import { assigned, callersFor, exported, namedAsType } from "./declarations.js";
import { intoState } from "./handovers.js";
import { read } from "./members.js";
import { ANY_KEY, isIndex, reordered } from "./paths.js";

/** Syntax that uses a value up, as a test does, so that it goes no further. */
const ENDS = new Set(
  `ExpressionStatement IfStatement WhileStatement DoStatement ForStatement ForInStatement SwitchStatement CaseClause
  TypeOfExpression VoidExpression DeleteExpression PrefixUnaryExpression PostfixUnaryExpression ComputedPropertyName
  TypeQuery QualifiedName TypePredicate Decorator JsxOpeningElement JsxSelfClosingElement JsxClosingElement LiteralType
  ImportDeclaration ExportDeclaration`
    .split(/\s+/)
    .map((name) => ts.SyntaxKind[name as keyof typeof ts.SyntaxKind]),
);

export function outOfExpression(walk: Walk, node: ts.Expression): void {
  const { parent } = node;
  const { path } = walk.current;
  if (isWrapper(parent)) return walk.to(parent);
  if (isAccess(parent)) return parent.expression === node ? read(walk, parent) : undefined;
  if (isCall(parent)) return parent.expression === node ? called(walk, parent) : passed(walk, node, parent);
  if (ts.isBinaryExpression(parent)) return asOperand(walk, node, parent);
  if (ts.isConditionalExpression(parent)) return parent.condition === node ? undefined : walk.to(parent);
  if (isReturnValue(node)) return returned(walk, node, path);
  if (ts.isYieldExpression(parent)) return returned(walk, node, parent.asteriskToken ? path : [ANY_KEY, ...path]);
  if (ts.isTemplateSpan(parent)) return ts.isTaggedTemplateExpression(parent.parent.parent) ? walk.escape() : undefined;
  if (ENDS.has(parent.kind) || intoContainer(walk, node) || intoName(walk, node)) return;
  if (ts.isJsxExpression(parent) || ts.isJsxSpreadAttribute(parent) || ts.isJsxAttribute(parent))
    return intoProps(walk, parent);
  if (ts.isTypeReferenceNode(parent) || ts.isExpressionWithTypeArguments(parent)) return namedAsType(walk, parent);
  const isKey =
    (parent as ts.NamedDeclaration).name === node || (parent as Partial<ts.BindingElement>).propertyName === node;
  if (!isKey) walk.stumble(parent, `\`${parent.getText().split(/\s/, 1)[0]}\``);
}

const objectsWithMethods = new WeakMap<ts.Node, boolean>();

function hasMethods(object: ts.ObjectLiteralExpression): boolean {
  const isMethod = (it: ts.Node): boolean =>
    isFunction(it) || (ts.isPropertyAssignment(it) && ts.isFunctionExpression(it.initializer));
  return remember(objectsWithMethods, object, () => object.properties.some(isMethod));
}

/** Whether the value is put into an object, a list or the arguments of a call. */
function intoContainer(walk: Walk, node: ts.Expression): boolean {
  const { parent } = node;
  const { path } = walk.current;
  if (ts.isShorthandPropertyAssignment(parent) || (ts.isPropertyAssignment(parent) && parent.initializer === node)) {
    const key = keyOf(parent) ?? ANY_KEY;
    if (hasMethods(parent.parent)) for (const use of thisUses(parent.parent, key)) walk.to(use);
    walk.to(parent.parent, [key, ...path]);
  } else if (ts.isEnumMember(parent)) {
    walk.to(parent.parent, [keyOf(parent) ?? ANY_KEY]);
  } else if (ts.isSpreadAssignment(parent)) {
    walk.to(parent.parent);
  } else if (ts.isSpreadElement(parent)) {
    const list = parent.parent;
    if (isCall(list)) passed(walk, parent, list);
    else walk.to(list, list.elements[0] === parent || !isIndex(path[0]) ? path : reordered(path));
  } else if (ts.isArrayLiteralExpression(parent)) {
    const isTuple = !parent.elements.some(ts.isSpreadElement);
    walk.to(parent, [isTuple ? String(parent.elements.indexOf(node)) : ANY_KEY, ...path]);
  } else {
    return false;
  }
  return true;
}

/** Whether the value is given a name: by a declaration, a loop or an export. */
function intoName(walk: Walk, node: ts.Expression): boolean {
  const { parent } = node;
  const { path } = walk.current;
  if (ts.isForOfStatement(parent)) {
    const { initializer } = parent;
    if (path.length === 0 || initializer === node) return true;
    if (ts.isVariableDeclarationList(initializer))
      for (const it of initializer.declarations) walk.to(it, path.slice(1));
    else assigned(walk, initializer, path.slice(1));
  } else if (ts.isExportSpecifier(parent)) {
    exported(walk, parent, [parent.name.text, ...path]);
  } else if (ts.isExportAssignment(parent)) {
    exported(walk, parent, parent.isExportEquals ? path : ["default", ...path]);
  } else if ((parent as Partial<ts.VariableDeclaration>).initializer === node && !ts.isJsxAttribute(parent)) {
    walk.to(parent);
  } else {
    return false;
  }
  return true;
}

function called(walk: Walk, call: CallNode): void {
  const isFunctionItself = walk.reach.wrappers && walk.current.path.length === 0;
  if (!isFunctionItself && isWrapperOfCallback(walk.current, walk.current.path.length)) return walk.to(call);
  if (walk.current.path.length === 0) return;
  if (ts.isNewExpression(call)) walk.to(call);
  // What a library made of it, such as a store's hook, hands out its members.
  else walk.lose([{ kind: "escapes", at: call, detail: call.expression.getText().slice(0, 40) }]);
}

/** In `const ask = memoize(() => value)`, it is a call of `ask` that gives the value. */
function isWrapperOfCallback({ node, from, path }: Holder, depth: number): boolean {
  if (!from) return false;
  // A call that gives an object around the wrapper, such as `new Service()`, is not the wrapper's.
  if (!isCall(node) || path.length > depth) return isWrapperOfCallback(from, depth);
  const callback = isReturnValue(from.node) ? enclosingFunction(from.node) : undefined;
  return callback !== undefined && callTaking(callback) === node && isKept(node);
}

function asOperand(walk: Walk, node: ts.Expression, parent: ts.BinaryExpression): void {
  const operator = operatorOf(parent) ?? "";
  const isRight = parent.right === node;
  if (isAssignment(parent) && isRight) assigned(walk, parent.left, walk.current.path);
  if (/^(\?\?|\|\|)=?$/.test(operator) || (isRight && /^(&&|,|=)$/.test(operator))) walk.to(parent);
}

function intoProps(walk: Walk, holder: ts.JsxExpression | ts.JsxSpreadAttribute | ts.JsxAttribute): void {
  const { path, frame } = walk.current;
  const attribute = ts.isJsxExpression(holder) ? holder.parent : holder;
  const key = ts.isJsxAttribute(attribute) ? attribute.name.getText() : "children";
  const isChild = !ts.isJsxAttribute(attribute) && !ts.isJsxSpreadAttribute(attribute);
  const tag = isChild ? (attribute as Partial<ts.JsxElement>).openingElement?.tagName : attribute.parent.parent.tagName;
  const isComponent = tag && /^[A-Z]|\./.test(tag.getText());
  const components = isComponent ? functionsCalledBy({ expression: tag as ts.LeftHandSideExpression }, frame) : [];
  if (components.length === 0) walk.escape();
  for (const { fn } of components) {
    if (fn.parameters[0])
      walk.to(fn.parameters[0], ts.isJsxSpreadAttribute(attribute) ? path : [key, ...path], anywhereAt(fn));
  }
}

function returned(walk: Walk, node: ts.Node, path: Path): void {
  const { frame } = walk.current;
  const fn = enclosingFunction(node);
  if (!fn) return;
  const entry = frameOf(fn, frame)?.entry;
  if (entry) return entry.given ? outOfCallback(walk, entry.call, path) : walk.to(entry.call, path, entry.caller);
  if (ts.isGetAccessor(fn)) return walk.to(fn, path);
  const taker = callTaking(fn);
  if (taker) outOfCallback(walk, taker, path);
  if (taker && walk.reach.intoHelpers)
    for (const call of callsInHelper(taker, fn, frame)) walk.to(call.node, path, call.frame);
  if (!taker || (walk.reach.wrappers && keepsCallback(taker))) toCallers(walk, fn, path);
}

/** A retry, cache or trace helper gives back what its callback does. */
function outOfCallback(walk: Walk, taker: CallNode, path: Path): void {
  const method = asMethodCall(taker)?.name ?? "";
  if (intoState(walk, taker, path)) return;
  if (method === "map") walk.to(taker, [ANY_KEY, ...path]);
  else if (method === "flatMap") walk.to(taker, isIndex(path[0]) ? reordered(path) : [ANY_KEY, ...path]);
  else if (!ITERATORS.has(method)) for (const place of placesInResult(taker)) walk.to(taker, [...place, ...path]);
}

function toCallers(walk: Walk, fn: FunctionNode, path: Path): void {
  const { frame } = walk.current;
  const scope = enclosingFunction(fn);
  const { calls, takers } = callersFor(walk, fn, "out");
  for (const call of calls) walk.to(call, path, scope && contains(scope, call) ? frame : anywhereAt(fn));
  for (const taker of takers) {
    if (/^(map|flatMap|then)$/.test(asMethodCall(taker)?.name ?? "")) outOfCallback(walk, taker, path);
  }
}
