/** What an id is in the code that holds it, by syntax alone. */
import { countBefore } from "../../model/search.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, isAssignment, keyOf, operatorOf, wrapped } from "../../syntax/nodes.js";
import type { Source } from "../../syntax/source.js";
import { isTimeKey } from "./history.js";
import type { Mention } from "./mentions.js";

/** The string, or the piece of a template, that holds the mention. */
export function stringAt({ strings }: Source, { offset }: Mention): ts.LiteralLikeNode | undefined {
  const string = strings[countBefore(strings, ({ end }) => end <= offset)];
  return string && string.getStart() <= offset ? string : undefined;
}

export function isWhole(string: ts.LiteralLikeNode, { id }: Mention): boolean {
  return ts.isStringLiteralLike(string) && string.text === id;
}

/** The expression whose value the literal can be: around it stand only casts, `||`, `??` and `?:`. */
export function outermostValue(literal: ts.Node): ts.Node {
  const value = wrapped(literal);
  const { parent } = value;
  const isChoice = /^(?:\|\||\?\?)$/.test(operatorOf(parent) ?? "");
  const isBranch = ts.isConditionalExpression(parent) && parent.condition !== value;
  return isChoice || isBranch ? outermostValue(parent) : value;
}

/** The name that the value is given: that of a variable, a key, a parameter, an attribute or a piece of state. */
export function nameOf(value: ts.Node): string | undefined {
  const holder = callTaking(value)?.parent ?? value.parent;
  if (isAssignment(holder)) return dottedName(holder.left).split(".").at(-1);
  const isState = ts.isVariableDeclaration(holder) && ts.isArrayBindingPattern(holder.name);
  return isState ? holder.name.getText().match(/\w+/)?.[0] : keyOf(holder);
}

/** Whether it stands in an object beside a time that is written out. */
export function isDated(value: ts.Node): boolean {
  const object = value.parent.parent;
  if (!object || !ts.isObjectLiteralExpression(object)) return false;
  return object.properties.some((it) => isTimeKey(keyOf(it) ?? "") && /\d{4}-\d\d-\d\d|\d{10}/.test(it.getText()));
}
