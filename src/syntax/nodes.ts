import { remember } from "../model/remember.js";
import { countBefore } from "../model/search.js";
import { ts } from "./compiler.js";

export type FunctionNode = ts.FunctionLikeDeclaration;
export type CallNode = ts.CallExpression | ts.NewExpression;
export type AccessNode = ts.PropertyAccessExpression | ts.ElementAccessExpression;
type Wrapper =
  | ts.ParenthesizedExpression
  | ts.AssertionExpression
  | ts.SatisfiesExpression
  | ts.NonNullExpression
  | ts.AwaitExpression;

/** Syntax around a value that leaves it the same. A promise counts as its result throughout the analysis. */
export function isWrapper(node: ts.Node): node is Wrapper {
  return (
    ts.isParenthesizedExpression(node) ||
    ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isAwaitExpression(node)
  );
}

export function unwrap(node: ts.Expression): ts.Expression {
  return isWrapper(node) ? unwrap(node.expression) : node;
}

/** `this`, also in a cast. */
export function isThis(node: ts.Expression | undefined): boolean {
  return node !== undefined && unwrap(node).kind === ts.SyntaxKind.ThisKeyword;
}

/** A `this` that is not just read for a named member. */
export function isWholeThis(node: ts.Node): boolean {
  return node.kind === ts.SyntaxKind.ThisKeyword && !ts.isPropertyAccessExpression(wrapped(node).parent);
}

/** What a variable starts as, without casts. */
export function initialOf(declaration: ts.Node | undefined): ts.Expression | undefined {
  const initial = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return initial && unwrap(initial);
}

/** The node together with the wrappers around it. */
export function wrapped(node: ts.Node): ts.Node {
  return isWrapper(node.parent) && node.parent.expression === node ? wrapped(node.parent) : node;
}

export function isFunction(node: ts.Node): node is FunctionNode {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

export function isAccess(node: ts.Node): node is AccessNode {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

export function isCall(node: ts.Node): node is CallNode {
  return ts.isCallExpression(node) || ts.isNewExpression(node);
}

export function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  if (!ts.isBinaryExpression(node)) return false;
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

/** `++` or `--`, on either side. */
export function isIncrement(node: ts.Node): boolean {
  return ts.isPostfixUnaryExpression(node) || (ts.isPrefixUnaryExpression(node) && /^(\+\+|--)/.test(node.getText()));
}

export function operatorOf(node: ts.Node): string | undefined {
  return ts.isBinaryExpression(node) ? ts.tokenToString(node.operatorToken.kind) : undefined;
}

export function isEquality(node: ts.Node): node is ts.BinaryExpression {
  return /^[!=]==?$/.test(operatorOf(node) ?? "");
}

export function isNegation(node: ts.Node): node is ts.PrefixUnaryExpression {
  return ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken;
}

/** The other side of the equality test that `node` is one side of. */
export function comparedWith(node: ts.Node): ts.Expression | undefined {
  const operand = wrapped(node);
  const test = operand.parent;
  if (!isEquality(test)) return undefined;
  return unwrap(test.left === operand ? test.right : test.left);
}

export function stringOf(node: ts.Node | undefined): string | undefined {
  return node && ts.isStringLiteralLike(node) ? node.text : undefined;
}

export function enclosingFunction(node: ts.Node): FunctionNode | undefined {
  return ts.findAncestor(node.parent, isFunction);
}

export function contains(outer: ts.Node, inner: ts.Node): boolean {
  return outer.pos <= inner.pos && inner.end <= outer.end && outer.getSourceFile() === inner.getSourceFile();
}

export function hasModifier(node: ts.Node, kind: ts.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (node.modifiers?.some((modifier) => modifier.kind === kind) ?? false);
}

/** The key that a member declares, an access reads or a pattern takes, if it is written out. */
export function keyOf(node: ts.Node): string | undefined {
  if (ts.isElementAccessExpression(node)) {
    const index = unwrap(node.argumentExpression);
    return ts.isLiteralExpression(index) ? index.text : undefined;
  }
  if (ts.isBindingElement(node) && ts.isArrayBindingPattern(node.parent)) {
    return String(node.parent.elements.indexOf(node));
  }
  const name = (ts.isBindingElement(node) && node.propertyName) || (node as ts.NamedDeclaration).name;
  return name && (ts.isMemberName(name) || ts.isLiteralExpression(name)) ? name.text : undefined;
}

export function propertyOf(object: ts.ObjectLiteralExpression, key: string): ts.ObjectLiteralElementLike | undefined {
  return object.properties.find((property) => keyOf(property) === key);
}

/** The expression that a property of an object literal is given. */
export function valueOfProperty(property: ts.Node | undefined): ts.Expression | undefined {
  if (property && ts.isShorthandPropertyAssignment(property)) return property.name;
  return property && ts.isPropertyAssignment(property) ? property.initializer : undefined;
}

/** The access that reads a member of `node`. */
export function accessOn(node: ts.Node): AccessNode | undefined {
  const receiver = wrapped(node);
  return isAccess(receiver.parent) && receiver.parent.expression === receiver ? receiver.parent : undefined;
}

/** The call that has `node` as its callee. */
export function callOf(node: ts.Node): CallNode | undefined {
  const callee = wrapped(node);
  return isCall(callee.parent) && callee.parent.expression === callee ? callee.parent : undefined;
}

/** The call that has `node` as an argument. */
export function callTaking(node: ts.Node): CallNode | undefined {
  const argument = wrapped(node);
  return isCall(argument.parent) && argument.parent.expression !== argument ? argument.parent : undefined;
}

export interface MethodCall {
  call: ts.CallExpression;
  receiver: ts.Expression;
  name: string;
}

export function asMethodCall(node: ts.Node | undefined): MethodCall | undefined {
  if (!node || !ts.isCallExpression(node)) return undefined;
  const callee = unwrap(node.expression);
  return ts.isPropertyAccessExpression(callee)
    ? { call: node, receiver: callee.expression, name: callee.name.text }
    : undefined;
}

/** The call of a method of `node`. */
export function methodCalledOn(node: ts.Node): MethodCall | undefined {
  const access = accessOn(node);
  return asMethodCall(access && callOf(access));
}

/** `a.b.c` for a chain of names, with `?` for whatever else it starts from. */
export function dottedName(node: ts.Expression): string {
  const inner = unwrap(node);
  if (ts.isIdentifier(inner)) return inner.text;
  if (inner.kind === ts.SyntaxKind.ThisKeyword) return "this";
  return ts.isPropertyAccessExpression(inner) ? `${dottedName(inner.expression)}.${inner.name.text}` : "?";
}

export function descendants<T extends ts.Node>(
  root: ts.Node,
  matches: (node: ts.Node) => node is T,
  enters: (node: ts.Node) => boolean = () => true,
): T[] {
  const found: T[] = [];
  const visit = (node: ts.Node): void => {
    if (matches(node)) found.push(node);
    if (node === root || enters(node)) ts.forEachChild(node, visit);
  };
  visit(root);
  return found;
}

/** As `descendants`, but it enters only the nodes in whose text the global `pattern` matches. */
export function descendantsNear<T extends ts.Node>(
  file: ts.SourceFile,
  pattern: RegExp,
  matches: (node: ts.Node) => node is T,
): T[] {
  const offsets = [...file.text.matchAll(pattern)].map(({ index }) => index);
  const hasMatch = ({ pos, end }: ts.Node): boolean => (offsets[countBefore(offsets, (at) => at < pos)] ?? end) < end;
  return descendants(file, matches, hasMatch);
}

export function mentionsString(root: ts.Node, text: string): boolean {
  return descendants(root, ts.isStringLiteralLike).some((literal) => literal.text === text);
}

/** Whether the node is all that a `return` or an arrow without braces gives back. */
export function isReturnValue(node: ts.Node): boolean {
  const { parent } = node;
  return ts.isReturnStatement(parent) || (ts.isArrowFunction(parent) && parent.body === node);
}

const returnsByFunction = new WeakMap<FunctionNode, ts.Expression[]>();

export function returnedExpressions(fn: FunctionNode): ts.Expression[] {
  return remember(returnsByFunction, fn, () => {
    if (!fn.body || !ts.isBlock(fn.body)) return fn.body ? [fn.body] : [];
    const statements = descendants(fn.body, ts.isReturnStatement, (node) => !isFunction(node));
    return statements.flatMap(({ expression }) => expression ?? []);
  });
}

/** The `return`, `throw`, `break` or `continue` that a branch always ends in. */
export function exitOf(statement: ts.Statement | undefined): ts.Statement | undefined {
  if (!statement) return undefined;
  if (ts.isBlock(statement)) return exitOf(statement.statements.at(-1));
  const exits =
    ts.isReturnStatement(statement) || ts.isThrowStatement(statement) || ts.isBreakOrContinueStatement(statement);
  return exits ? statement : undefined;
}

/** The statements of the block that `statement` stands in, or undefined for a branch without braces. */
export function siblingsOf(statement: ts.Node): readonly ts.Statement[] | undefined {
  return (statement.parent as Partial<ts.Block>).statements;
}

export function statementOf(node: ts.Node): ts.Statement | undefined {
  return ts.findAncestor(node, (ancestor) => ts.isStatement(ancestor) && !ts.isBlock(ancestor)) as ts.Statement;
}

/** The innermost loop around `node` within its function. */
export function loopAround(node: ts.Node): ts.IterationStatement | undefined {
  const loop = ts.findAncestor(node.parent, (it) => (isFunction(it) ? "quit" : ts.isIterationStatement(it, false)));
  return loop as ts.IterationStatement | undefined;
}
