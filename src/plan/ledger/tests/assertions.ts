/** What a test expects, in the words of Jest, Vitest, Playwright, Chai, AVA, Deno and `node:assert`. */
import { remember } from "../../../model/remember.js";
import { ts } from "../../../syntax/compiler.js";
import { dottedName, isAccess, keyOf, stringOf, unwrap, valueOfProperty } from "../../../syntax/nodes.js";
import { declarationOf } from "../../../syntax/scope.js";
import type { Source } from "../../../syntax/source.js";

export interface Assertion {
  call: ts.CallExpression;
  /** The last name of the callee, such as `toEqual`. */
  matcher: string;
  subject: ts.Expression;
  expected: readonly ts.Expression[];
  isNegated: boolean;
  /** It is Jest's `expect` or one like it, with matchers such as `expect.stringContaining`. */
  isJest: boolean;
}

/** One value that an assertion expects, at any depth. */
export interface Expectation {
  assertion: Assertion;
  /** The keys that lead to it, those of the subject included. */
  path: readonly string[];
  value: ts.Expression;
  /** Set where the value stands in an expected object. */
  property?: ts.Node;
  /** An object may have no further keys. */
  isExact: boolean;
}

const COMPARES =
  /^(?:(?:t\.)?assert(?:\.strict)?\.|t\.|assert)?(?:(?:partial)?(?:[dD]eep)?(?:[sS]trict)?[eE]quals?|is|like|(?:Object)?Match|same)$/;
const PARTIAL =
  /^(?:toMatchObject|objectContaining|include|contain|like|match|assertObjectMatch|partial\w+|calledWithMatch)$/;
const TEST_CALL = /^(?:it|test|Deno\.test|t\.test)(?:\.|$)/;

const assertionsBySource = new WeakMap<Source, Assertion[]>();

export function assertionsIn(source: Source): Assertion[] {
  return remember(assertionsBySource, source, () =>
    source.calls.filter(ts.isCallExpression).flatMap((call) => expectCall(call) ?? assertCall(call) ?? []),
  );
}

function expectCall(call: ts.CallExpression): Assertion | undefined {
  const chain: string[] = [];
  let root: ts.Expression = call.expression;
  for (; ts.isPropertyAccessExpression(root); root = root.expression) chain.unshift(root.name.text);
  const matcher = chain.at(-1);
  if (!matcher || !ts.isCallExpression(root) || !/^expect(?:\.soft)?$/.test(dottedName(root.expression)))
    return undefined;
  const [subject] = root.arguments;
  const isNegated = chain.includes("not");
  return subject && { call, matcher, subject, expected: call.arguments, isNegated, isJest: /^to[A-Z]/.test(matcher) };
}

function assertCall(call: ts.CallExpression): Assertion | undefined {
  const name = dottedName(call.expression);
  const [subject, expected] = call.arguments;
  if (!subject || !expected || !COMPARES.test(name)) return undefined;
  const matcher = name.slice(name.lastIndexOf(".") + 1);
  return { call, matcher, subject, expected: [expected], isNegated: false, isJest: false };
}

/** The test that holds the node, or else its file. */
export function testAround(node: ts.Node): ts.Node {
  const isTest = (it: ts.Node): boolean => {
    if (!ts.isCallExpression(it)) return false;
    const callee = ts.isCallExpression(it.expression) ? it.expression.expression : it.expression;
    return TEST_CALL.test(dottedName(callee)) && !dottedName(callee).includes("describe");
  };
  return ts.findAncestor(node, isTest) ?? node.getSourceFile();
}

/** What a constant of the test file stands for. */
export function resolved(expression: ts.Expression): ts.Expression {
  const value = unwrap(expression);
  const declaration = ts.isIdentifier(value) ? declarationOf(value) : undefined;
  const initializer = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return initializer && initializer.end <= value.pos ? resolved(initializer) : value;
}

/** `["request", "tool_choice", "type"]` for `choice.type`, where `choice` is `args.request.tool_choice`. */
export function keysTo(subject: ts.Expression): { root: ts.Expression; keys: string[] } {
  const value = resolved(subject);
  if (isAccess(value)) {
    const { root, keys } = keysTo(value.expression);
    return { root, keys: [...keys, keyOf(value) ?? ""] };
  }
  const declaration = ts.isIdentifier(value) ? declarationOf(value) : undefined;
  return { root: value, keys: declaration && ts.isBindingElement(declaration) ? [keyOf(declaration) ?? ""] : [] };
}

export function expectationsOf(assertion: Assertion): Expectation[] {
  const { matcher, subject, expected, isNegated } = assertion;
  if (isNegated) return [];
  const { keys } = keysTo(subject);
  const isExact = !PARTIAL.test(matcher);
  if (!/^(?:toHaveProperty|property)$/.test(matcher)) {
    return expected.flatMap((value) => within({ assertion, path: keys, value, isExact }));
  }
  const [key, value] = expected;
  const path = [...keys, ...(stringOf(key)?.split(".") ?? [])];
  return value ? within({ assertion, path, value, isExact }) : [];
}

function within(outer: Expectation): Expectation[] {
  const value = resolved(outer.value);
  const own = { ...outer, value };
  if (ts.isCallExpression(value)) {
    const [inner] = value.arguments;
    const name = dottedName(value.expression);
    const isTransparent = /^(?:expect\.(?:object|array)Containing|JSON\.stringify|(?:sinon\.)?match)$/.test(name);
    return inner && isTransparent ? within({ ...outer, value: inner, isExact: name.startsWith("JSON") }) : [own];
  }
  if (ts.isArrayLiteralExpression(value)) {
    const items = value.elements.map((item, index) => ({
      ...outer,
      path: [...outer.path, String(index)],
      value: item,
    }));
    return [own, ...items.flatMap((item) => within({ ...item, property: undefined }))];
  }
  if (!ts.isObjectLiteralExpression(value)) return [own];
  // Only the outermost object of `objectContaining` is partial, but every one of `toMatchObject`.
  const isExact = !PARTIAL.test(outer.assertion.matcher);
  const members = value.properties.flatMap((property) => {
    const inner = valueOfProperty(property);
    const path = [...outer.path, keyOf(property) ?? ""];
    return inner ? within({ ...outer, path, value: inner, property, isExact }) : [];
  });
  return [own, ...members];
}
