/** Small pieces of code, in the style of the file that they go into. */
import type { Condition } from "../flow/values.js";
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { contains, isNegation, operatorOf, unwrap } from "../syntax/nodes.js";
import { isReference, lookUp } from "../syntax/scope.js";
import { isChecked, sourceOf } from "../syntax/source.js";
import { styleAt } from "./style.js";

/** Text, or an expression to be put into it. */
export type Part = string | { code: string };

/** `text` as the inside of a literal. A user's text can close neither the literal nor a component's script. */
export function escaped(text: string, delimiter: string): string {
  const inside = JSON.stringify(text).slice(1, -1).replaceAll('\\"', '"').replaceAll("</", "<\\/");
  const closed = inside.replaceAll(delimiter, `\\${delimiter}`);
  return delimiter === "`" ? closed.replaceAll("${", "\\${") : closed;
}

export function stringCode(parts: Part | readonly Part[], at: ts.Node): string {
  const list = [parts].flat();
  if (list.every((part) => typeof part === "string")) {
    const { quote } = styleAt(at);
    return quote + escaped(list.join(""), quote) + quote;
  }
  return `\`${templateInside(list)}\``;
}

export function templateInside(parts: readonly Part[]): string {
  return parts.map((part) => (typeof part === "string" ? escaped(part, "`") : `\${${part.code}}`)).join("");
}

/** `code` names one global, as `JSON.parse` and `throw new Error` do. The user's code may have that name for its own. */
export function globalCode(code: string, at: ts.Node): string {
  return code.replace(/\b(?:[A-Z]\w*|console)\b/, (name) => (lookUp(name, at) ? `globalThis.${name}` : name));
}

/** A key, quoted if the object literal around `at` quotes its keys. */
export function keyCode(key: string, at: ts.Node): string {
  const object = ts.findAncestor(at, (node) => ts.isObjectLiteralExpression(node) && node.properties.length > 0);
  const names = (object as ts.ObjectLiteralExpression | undefined)?.properties.map(({ name }) => name) ?? [];
  const [first] = names;
  const quote = first && names.every((name) => name && ts.isStringLiteral(name)) ? first.getText()[0] : "";
  return `${quote}${key}${quote}`;
}

export function objectCode(entries: Readonly<Record<string, string>>, at: ts.Node): string {
  const { pad } = styleAt(at);
  const members = Object.entries(entries).map(([key, code]) => (key === code ? key : `${keyCode(key, at)}: ${code}`));
  return `{${pad}${members.join(", ")}${pad}}`;
}

export function castCode(code: string, type: "const" | "never", at: ts.Node): string {
  if (sourceOf(at).typed) return `${code} as ${type}`;
  return isChecked(at) ? `/** @type {${type}} */ (${code})` : code;
}

export function arrowCode(parameter: string, type: string | undefined, body: string, at: ts.Node): string {
  if (type) return `(${parameter}: ${type}) => ${body}`;
  return `${styleAt(at).bareArrows ? parameter : `(${parameter})`} => ${body}`;
}

/** The first of `names` that hides nothing at `at`. */
export function freeName(
  names: readonly [string, ...string[]],
  at: ts.Node,
  isTaken?: (name: string) => boolean,
): string {
  const uses = sourceOf(at).identifiers;
  const isFree = (name: string): boolean => !isTaken?.(name) && (!uses.has(name) || !lookUp(name, at));
  for (let suffix = 1; ; suffix++) {
    const free = (suffix === 1 ? names : [`${names[0]}${suffix}`]).find(isFree);
    if (free) return free;
  }
}

const variablesByBlock = new WeakMap<ts.Node, Map<object, string>>();

/** A name for a constant beside `unit` that clashes with none there, the other new ones included. One per `purpose`. */
export function newVariable(names: readonly [string, ...string[]], unit: ts.Node, purpose: object): string {
  const block = unit.parent;
  const added = remember(variablesByBlock, block, () => new Map<object, string>());
  return remember(added, purpose, () => {
    const isUsedInside = (name: string): boolean =>
      sourceOf(unit)
        .identifiers.get(name)
        ?.some((it) => contains(block, it) && isReference(it)) ?? false;
    const taken = new Set(added.values());
    return freeName(names, unit, (name) => taken.has(name) || isUsedInside(name));
  });
}

/** An expression, in parentheses unless it binds tighter than any binary operator. */
export function operandCode(expression: ts.Expression): string {
  const isLoose =
    ts.isBinaryExpression(expression) || ts.isConditionalExpression(expression) || ts.isAssertionExpression(expression);
  return isLoose ? `(${expression.getText()})` : expression.getText();
}

const OPPOSITES: Record<string, string> = { "===": "!==", "!==": "===", "==": "!=", "!=": "==" };

function testCode({ test, equals, holds }: Condition): string {
  if (!test) return "";
  if (equals) return `${operandCode(test)} ${holds ? "===" : "!=="} ${operandCode(equals)}`;
  const inner = unwrap(test);
  const operator = operatorOf(test) ?? "";
  if (holds) return /^([!=]==?|[<>]=?|&&)$/.test(operator) ? test.getText() : operandCode(test);
  if (isNegation(inner)) return operandCode(inner.operand);
  const opposite = OPPOSITES[operator];
  return opposite && ts.isBinaryExpression(test)
    ? `${test.left.getText()} ${opposite} ${test.right.getText()}`
    : `!${operandCode(test)}`;
}

/** The conditions joined, fit to stand before `&&` or `?`. */
export function conditionCode(when: readonly Condition[]): string {
  return [...new Set(when.map(testCode))].join(" && ");
}
