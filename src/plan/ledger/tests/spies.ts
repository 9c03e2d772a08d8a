/** Where a test's spy stands on a request's way. It sees no edit that is made further down. */
import { anywhereAt } from "../../../flow/anywhere.js";
import { functionsCalledBy } from "../../../flow/calls.js";
import { remember } from "../../../model/remember.js";
import { ts } from "../../../syntax/compiler.js";
import {
  callOf,
  descendants,
  dottedName,
  enclosingFunction,
  isAccess,
  isAssignment,
  isCall,
  isFunction,
  isReturnValue,
  keyOf,
  stringOf,
  unwrap,
  wrapped,
  type CallNode,
} from "../../../syntax/nodes.js";
import { declarationOf, isNamed, referencesTo } from "../../../syntax/scope.js";
import type { Job } from "../../job.js";
import { calleeName, functionNamesAround } from "../callers.js";
import { resolved, type Assertion } from "./assertions.js";

const TRANSPORT =
  /create|stream|parse|fetch|send|post|request|http|axios|invoke|command|anthropic|bedrock|generate(Text|Object)|doGenerate|ctor|constructor/i;

/** The function whose recorded calls are the subject, as `spy` in `spy.mock.calls[0][1]`. */
function spyBehind(subject: ts.Expression): ts.Expression | undefined {
  const value = resolved(subject);
  if (isAccess(value) && keyOf(value) === "mock") return value.expression;
  if (isAccess(value) || ts.isCallExpression(value)) return spyBehind(value.expression);
  const declaration = ts.isIdentifier(value) ? declarationOf(value) : undefined;
  const whole =
    declaration && ts.isBindingElement(declaration) && ts.findAncestor(declaration, ts.isVariableDeclaration);
  return whole && whole.initializer ? spyBehind(whole.initializer) : undefined;
}

/** The key under which a reference to the spy is put, as it is or in a function that passes its arguments on. */
function keyGiven(reference: ts.Node): string | undefined {
  const call = callOf(reference);
  const passer = call && isReturnValue(call) ? enclosingFunction(call) : undefined;
  const value = wrapped(passer ?? reference);
  const { parent } = value;
  if (isAssignment(parent) && parent.right === value) return keyOf(parent.left);
  if (isFunction(value) && ts.isObjectLiteralElement(value)) return keyOf(value);
  return ts.isObjectLiteralElement(parent) ? keyOf(parent) : undefined;
}

function namesOf(spy: ts.Expression): string[] {
  const node = unwrap(spy);
  if (isAccess(node)) return [keyOf(node) ?? ""];
  if (ts.isCallExpression(node)) {
    const [target, method] = node.arguments;
    if (dottedName(node.expression).endsWith("spyOn")) return [stringOf(method) ?? ""];
    return target && dottedName(node.expression).endsWith("mocked") ? namesOf(target) : [];
  }
  if (!ts.isIdentifier(node)) return [];
  const declaration = declarationOf(node);
  const uses = declaration && isNamed(declaration) ? referencesTo(declaration) : [];
  const origin = resolved(node);
  return [node.text, ...uses.flatMap((use) => keyGiven(use) ?? []), ...(origin === node ? [] : namesOf(origin))];
}

/** The names by which the program may call the spy that the assertion asks. Empty if it asks none. */
export function spyNamesOf({ matcher, subject }: Assertion): string[] {
  const spy = /called/i.test(matcher) ? subject : spyBehind(subject);
  return spy ? namesOf(spy) : [];
}

const callsByFunction = new WeakMap<ts.Node, Map<string | undefined, CallNode[]>>();

function callsByNameAround(node: ts.Node): Map<string | undefined, CallNode[]> {
  const code = enclosingFunction(node) ?? node;
  return remember(callsByFunction, code, () => {
    const byName = new Map<string | undefined, CallNode[]>();
    for (const call of descendants(code, isCall)) remember(byName, calleeName(call), () => []).push(call);
    return byName;
  });
}

/** How many of the request's levels run before such a spy is called: none if it is another function, as a logger is. */
export function levelsBefore(names: readonly string[], { request: { levels } }: Job): number {
  if (names.length === 0) return levels.length;
  const calls = levels.flatMap(({ call }) => names.flatMap((name) => callsByNameAround(call).get(name) ?? []));
  const isSender = (call: ts.Node): boolean => levels.at(-1)?.call === call;
  if (calls.some(isSender)) return levels.length;
  const replaced = levels.findIndex(({ call }) => functionNamesAround(call).some((name) => names.includes(name)));
  if (replaced >= 0) return replaced;
  const isElsewhere = calls.length > 0 && calls.every((call) => functionsCalledBy(call, anywhereAt(call)).length > 0);
  if (isElsewhere) return 0;
  // A spy that is handed to the code under test stands in for the function that sends, or for one further up.
  return names.some((name) => TRANSPORT.test(name)) ? levels.length : levels.length - 1;
}
