/** Conditions that look at an id. */
import { regExpOf, runMethod } from "../../flow/built-ins.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  comparedWith,
  methodCalledOn,
  operatorOf,
  unwrap,
  wrapped,
} from "../../syntax/nodes.js";

export interface IdTest {
  /** `id === "…"`, `id.includes("…")`, `/…/.test(id)` or `id.indexOf("…") >= 0`. */
  node: ts.Expression;
  /** What the id is compared with or searched for. */
  pattern: ts.Expression;
  kind: "equality" | "text" | "regex";
  /** The call within `node`, or `node` itself. */
  core: ts.Expression;
  /** The pattern is a member, such as `Model.SONNET_4_6`, beside which one for the new model is added. */
  isMember?: true;
}

const KINDS: Record<string, IdTest["kind"] | undefined> = {
  includes: "text",
  startsWith: "text",
  endsWith: "text",
  indexOf: "text",
  match: "regex",
  search: "regex",
};

/** The test in which `subject` is the id. */
export function testOf(subject: ts.Node): IdTest | undefined {
  const other = comparedWith(subject);
  const equality = wrapped(subject).parent as ts.Expression;
  if (other) return { node: equality, pattern: other, kind: "equality", core: equality };
  const taker = asMethodCall(callTaking(subject));
  if (taker?.name === "test")
    return { node: taker.call, pattern: unwrap(taker.receiver), kind: "regex", core: taker.call };
  const method = methodCalledOn(subject);
  const kind = method && Object.hasOwn(KINDS, method.name) ? KINDS[method.name] : undefined;
  const [pattern] = method?.call.arguments ?? [];
  if (!method || !kind || !pattern) return undefined;
  const { parent } = wrapped(method.call);
  const isCompared = /^([!=]==?|[<>]=?)$/.test(operatorOf(parent) ?? "");
  return {
    node: isCompared ? (parent as ts.Expression) : method.call,
    pattern: unwrap(pattern),
    kind,
    core: method.call,
  };
}

/** The test in which `pattern` is what some id is held against. */
export function testWith(pattern: ts.Node): IdTest | undefined {
  const call = asMethodCall(callTaking(pattern));
  const subject = comparedWith(pattern) ?? call?.receiver ?? methodCalledOn(pattern)?.call.arguments[0];
  const test = subject && testOf(subject);
  return test?.pattern === pattern ? test : undefined;
}

/** The test with all that is joined to it by `||` and `&&`. */
export function wholeCondition(test: ts.Node): ts.Expression {
  const { parent } = test;
  const joins = /^(\|\||&&)$/.test(operatorOf(parent) ?? "") || ts.isParenthesizedExpression(parent);
  return joins ? wholeCondition(parent) : (test as ts.Expression);
}

/** Whether the test is true for the id that it names. */
export function isPositive({ node, core }: IdTest): boolean {
  if (!ts.isBinaryExpression(node)) return true;
  const operator = operatorOf(node) ?? "";
  if (node === core) return operator.startsWith("=");
  const isMiss = /^(-1|null|false)$/.test(node.right.getText());
  return operator.startsWith(">") || operator.startsWith(isMiss ? "!" : "=");
}

/** The `if` or `?:` whose first branch the test alone can choose. */
export function choiceBy(
  test: IdTest,
): { choice: ts.IfStatement | ts.ConditionalExpression; branch: ts.Node } | undefined {
  let condition: ts.Node = test.node;
  while (operatorOf(condition.parent) === "||" || ts.isParenthesizedExpression(condition.parent))
    condition = condition.parent;
  const choice = condition.parent;
  if (!isPositive(test)) return undefined;
  if (ts.isIfStatement(choice)) return { choice, branch: choice.thenStatement };
  return ts.isConditionalExpression(choice) && choice.condition === condition
    ? { choice, branch: choice.whenTrue }
    : undefined;
}

/** Whether the test's pattern is found in `id`; undefined if the pattern cannot be run. */
export function matchesText({ core }: IdTest, pattern: ts.LiteralExpression, id: string): boolean | undefined {
  if (ts.isRegularExpressionLiteral(pattern)) return matchesPattern(pattern, id);
  const name = asMethodCall(core)?.name;
  return name === "startsWith" || name === "endsWith" ? id[name](pattern.text) : id.includes(pattern.text);
}

export function matchesPattern({ text }: ts.RegularExpressionLiteral, id: string): boolean | undefined {
  try {
    return runMethod("test", regExpOf(text), [id]) === true;
  } catch {
    return undefined;
  }
}
