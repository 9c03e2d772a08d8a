/** Edits to what a test expects. */
import { escaped, keyCode, objectCode, stringCode } from "../../../edits/code.js";
import { addItem, append, prepend, removeItem, replace, splice, type Edit } from "../../../edits/edit.js";
import { styleAt } from "../../../edits/style.js";
import { ts } from "../../../syntax/compiler.js";
import { descendants, keyOf, propertyOf } from "../../../syntax/nodes.js";
import type { Assertion, Expectation } from "./assertions.js";

export function hasKey(value: ts.Node, key: string): boolean {
  return ts.isObjectLiteralExpression(value) && propertyOf(value, key) !== undefined;
}

/** In the spelling that the forced choice had: the AI SDK's, Converse's or the Messages API's. */
export function autoChoice(value: ts.Expression): Edit[] {
  const auto = stringCode("auto", value);
  if (!ts.isObjectLiteralExpression(value) || hasKey(value, "toolName")) return [replace(value, auto)];
  const isConverse = hasKey(value, "tool") || hasKey(value, "any");
  const kept = propertyOf(value, "disable_parallel_tool_use")?.getText();
  const members = [isConverse ? "auto: {}" : `${keyCode("type", value)}: ${auto}`, ...(kept ? [kept] : [])];
  const { pad } = styleAt(value);
  return [replace(value, `{${pad}${members.join(", ")}${pad}}`)];
}

function matcherStart({ call, matcher }: Assertion): number {
  return call.expression.end - matcher.length;
}

export function absent({ assertion, property }: Expectation): Edit[] {
  const { call, isJest, matcher, expected } = assertion;
  if (property) return [removeItem(property)];
  const [first] = expected;
  if (!first) return [];
  const rewritten = (code: string): Edit[] => [splice(call, matcherStart(assertion), call.end, code)];
  if (/^(?:toHaveProperty|property)$/.test(matcher)) return rewritten(`not.${matcher}(${first.getText()})`);
  return isJest ? rewritten("toBeUndefined()") : [replace(first, "undefined")];
}

export function withSentence({ value, assertion, property }: Expectation, sentence: string): Edit[] | undefined {
  if (ts.isStringLiteralLike(value)) {
    return [splice(value, value.end - 1, value.end - 1, escaped(sentence, value.getText().charAt(0)))];
  }
  if (!assertion.isJest || ts.isArrayLiteralExpression(value)) return undefined;
  // The program's own constant may have gained the sentence, or not.
  const { call } = assertion;
  if (!property) return [splice(call, matcherStart(assertion), call.expression.end, "toContain")];
  const written = ts.isPropertyAssignment(property) ? property.initializer : property;
  const key = written === property ? "system: " : "";
  return [prepend(written, `${key}expect.stringContaining(`), append(written, ")")];
}

export function strictEdits(tool: ts.ObjectLiteralExpression): Edit[] {
  const isOpen = (schema: ts.Node): boolean =>
    keyOf(schema.parent) !== "properties" && hasKey(schema, "properties") && !hasKey(schema, "additionalProperties");
  const closings = descendants(tool, ts.isObjectLiteralExpression)
    .filter(isOpen)
    .map((schema) => addItem(schema, "additionalProperties: false", schema.properties.at(-1)));
  return hasKey(tool, "strict") ? closings : [addItem(tool, "strict: true", propertyOf(tool, "name")), ...closings];
}

export function jsonCode(value: unknown, at: ts.Node): string {
  if (typeof value === "string") return stringCode(value, at);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "undefined";
  return objectCode(Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, jsonCode(inner, at)])), at);
}
