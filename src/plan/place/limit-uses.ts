/** Where an output limit comes from, and what else its number serves for. */
import { modelsNamedIn } from "../../claude/retell.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { scalarsOf } from "../../flow/compute.js";
import { evaluate } from "../../flow/evaluate.js";
import { followFar } from "../../flow/far.js";
import { follow, methodOfHolder, type Flow, type Holder } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import type { Slot, Value } from "../../flow/values.js";
import { rowAround } from "../../requests/ids/rows.js";
import { waysOut } from "../../requests/replies/departures.js";
import { ts } from "../../syntax/compiler.js";
import {
  callTaking,
  contains,
  dottedName,
  enclosingFunction,
  exitOf,
  isAccess,
  isReturnValue,
  keyOf,
  operatorOf,
  unwrap,
  valueOfProperty,
  wrapped,
} from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

const LIMIT_NAME = /\bmax_?(completion_?|output_?)?tokens$/i;
const TOKENS_USED = /\b(completion|output)_?tokens$/i;

/** Arithmetic on lengths and numbers in the code, which nobody sets from outside. */
export function isWorkedOut(expression: ts.Expression, seen = new Set<ts.Node>()): boolean {
  const node = unwrap(expression);
  // A retry works its limit out from the last one.
  if (seen.has(node)) return true;
  seen.add(node);
  const isSo = (part: ts.Expression): boolean => isWorkedOut(part, seen);
  if (ts.isBinaryExpression(node))
    return isEstimate(node) || (/^[-+*/]=?$/.test(operatorOf(node) ?? "") && [node.left, node.right].every(isSo));
  if (ts.isCallExpression(node) && dottedName(node.expression).startsWith("Math.")) return node.arguments.every(isSo);
  if (ts.isPropertyAccessExpression(node) && node.name.text === "length") return true;
  const values = evaluate(node, anywhereAt(node));
  const isDerived = ({ node: origin }: Value): boolean =>
    origin !== node && (ts.isBinaryExpression(origin) || ts.isCallExpression(origin)) && isSo(origin);
  const isLength = ({ node: origin }: Value): boolean => keyOf(origin) === "length";
  return values.length > 0 && values.every((it) => it.kind === "literal" || isLength(it) || isDerived(it));
}

/** As in `words * 1.4`: whoever gives that number asks for a length, and sets no limit on tokens. */
function isEstimate(product: ts.BinaryExpression): boolean {
  const factors = operatorOf(product) === "*" ? [product.left, product.right] : [];
  const isTokensPerItem = (it: ts.Node): boolean =>
    ts.isNumericLiteral(it) && Number(it.text) > 1 && Number(it.text) < 1000;
  return factors.some(isTokensPerItem) && !/token|limit|env\b/i.test(product.getText());
}

/** A table's entry for the old model stays as it is, and the one that is added for the new model is a copy of it. */
export function isInRowOfOldModel(node: ts.Node, { request, aim }: Job): boolean {
  const { model, idValue } = request;
  if (!model || !idValue || aim?.newId === undefined) return false;
  const isKey = (it: ts.Node): boolean => modelsNamedIn(it.getText()).some(({ family }) => family === model.family);
  const isRow = (it: ts.Node): boolean | "quit" => {
    if (ts.isStatement(it) || contains(it, idValue.node)) return "quit";
    if (ts.isPropertyAssignment(it)) return !ts.isIdentifier(it.name) && isKey(it.name);
    const cells = ts.isArrayLiteralExpression(it) ? it.elements : [];
    const fields = ts.isObjectLiteralExpression(it) ? it.properties.flatMap((own) => valueOfProperty(own) ?? []) : [];
    return [...cells, ...fields].some(
      (cell) => ts.isLiteralExpression(cell) && isKey(cell) && rowAround(cell)?.node === it,
    );
  };
  return ts.findAncestor(node, isRow) !== undefined;
}

/** A number that other limits are checked against is the author's cap on them. */
export function isCap({ node, frame }: Value, board: Board): boolean {
  if (!ts.isVariableDeclaration(wrapped(node).parent)) return false;
  const boundsLimit = ({ node: use }: Holder): boolean => LIMIT_NAME.test(comparedInSize(use)?.getText() ?? "");
  return board.once(node, "a cap", () => follow([{ node, frame }]).holders.some(boundsLimit));
}

/** A test of the limit's size that throws, as a quota's does, and that a limit of `raised` is not known to pass. */
export function refusalOf({ value, frame }: Slot, raised: number): ts.Node | undefined {
  const mayRefuse = (use: Holder): boolean => {
    const bound = comparedInSize(use.node);
    if (!bound || TOKENS_USED.test(bound.getText()) || !leadsToThrow(use.node)) return false;
    // A bound of 0 or 1 asks only for a positive number.
    const size = highestOf(bound, use.frame);
    return size === undefined || (size > 1 && size < raised);
  };
  return followFar({ node: value, frame }).holders.find(mayRefuse)?.node.parent;
}

function leadsToThrow(use: ts.Node): boolean {
  const statement = ts.findAncestor(use, ts.isStatement);
  const exit = statement && ts.isIfStatement(statement) ? exitOf(statement.thenStatement) : undefined;
  return exit !== undefined && ts.isThrowStatement(exit);
}

/** An argument of `Math.min` that keeps the limit below `tokens`. */
export function capBelow({ node, frame }: Value, tokens: number): ts.Node | undefined {
  const given = ts.isCallExpression(node) && dottedName(node.expression) === "Math.min" ? node.arguments : [];
  return given.find((it) => (highestOf(it, frame) ?? Infinity) < tokens);
}

function highestOf(expression: ts.Expression, frame: Frame): number | undefined {
  const numbers = scalarsOf(expression, frame);
  return numbers?.every((it) => typeof it === "number") ? Math.max(...numbers) : undefined;
}

/** The other side of a `<` or a `>`. */
function comparedInSize(use: ts.Node): ts.Expression | undefined {
  const { parent } = use;
  if (!ts.isBinaryExpression(parent) || !/^[<>]=?$/.test(operatorOf(parent) ?? "")) return undefined;
  return parent.left === use ? parent.right : parent.left;
}

/** A constant with other uses, such as in a prompt, is raised at the request. */
export function isOnlyALimit({ node, frame, slots }: Pick<Value, "node" | "frame" | "slots">, board: Board): boolean {
  const holder = wrapped(node).parent;
  const isInBody =
    slots.length === 1 && slots.some(({ value }) => contains(value, node)) && board.isPartOfRequest(holder.parent);
  if (isInBody && frame !== anywhereAt(node)) return true;
  return board.once(node, "only a limit", () => {
    const flow = followFar({ node, frame });
    const { holders, carriers, escapes, isCutShort } = flow;
    if (isCutShort || carriers.some(isJoined) || isShown(flow, board)) return false;
    const isOtherCall = (escape: Holder): boolean => {
      const call = callTaking(escape.node);
      if (!call) return true;
      const isSent = board.isPartOfRequest(call) || board.usersOf(escape.node).size > 0;
      return (
        !isSent && !/^(JSON\.stringify|console\.\w+)$/.test(dottedName(call.expression)) && !isLimitOfUser(call, board)
      );
    };
    // Another provider's request takes the limit within a body of its own.
    const isOtherBody = ({ node: body, path }: Holder): boolean =>
      path.some((key) => LIMIT_NAME.test(key ?? "")) &&
      !ts.findAncestor(body, (it) => board.isPartOfRequest(it)) &&
      !(callTaking(body)?.expression.getText() ?? "console.").startsWith("console.");
    const isUsedElsewhere = (escape: Holder): boolean =>
      escape.path.length === 0 ? isOtherCall(escape) : isOtherBody(escape);
    return !holders.some(isComputedWith) && !escapes.some(isUsedElsewhere) && !isPinnedByTest(holder, board);
  });
}

/** Whether the number is read, and then given to a client, a store or a caller outside as a part of something else. */
function isShown(flow: Flow, board: Board): boolean {
  const isReadForIt = ({ node, path, from }: Holder): boolean => {
    if (path.length === 0) return ts.isIdentifier(node) || isAccess(node) || (from !== undefined && isReadForIt(from));
    return !board.isPartOfRequest(node) && from !== undefined && isReadForIt(from);
  };
  const ways = waysOut({ ...flow, gaps: [] }).map(({ holder }) => holder);
  return ways.some((it) => (it.path.length > 0 || isReturnValue(it.node)) && isReadForIt(it));
}

/** Whether a test asserts the value of the constant itself. */
function isPinnedByTest(holder: ts.Node, { project }: Board): boolean {
  const name = ts.isVariableDeclaration(holder) ? keyOf(holder) : undefined;
  if (name === undefined || enclosingFunction(holder)) return false;
  const assertions = [`expect(${name})`, `qual(${name},`];
  return assertions.flatMap((it) => project.search.filesWith(it)).some((path) => project.isTest(path));
}

/** As `Math.min(limit, 4096)` can be. */
function isLimitOfUser(call: ts.Node, board: Board): boolean {
  const [user] = board.usersOf(call);
  return user?.request.field("maxTokens").some(({ node }) => node === call) ?? false;
}

function isJoined({ node, path }: Holder): boolean {
  return path.length === 1 && methodOfHolder(node)?.name === "join";
}

function isComputedWith({ node }: Holder): boolean {
  // A test for a reply that was cut off must follow the limit.
  if (TOKENS_USED.test(comparedInSize(node)?.getText() ?? "")) return false;
  const { parent } = node;
  return (
    ts.isTemplateSpan(parent) ||
    /^(toString|toLocaleString|toFixed)$/.test(methodOfHolder(node)?.name ?? "") ||
    (ts.isBinaryExpression(parent) && !["??", "||", "="].includes(operatorOf(parent) ?? ""))
  );
}
