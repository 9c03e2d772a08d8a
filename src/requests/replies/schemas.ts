/** A schema that the reply is parsed with. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, descendants, keyOf, mentionsString } from "../../syntax/nodes.js";
import { isReference } from "../../syntax/scope.js";

const PARSES = /^(safeP|p)arse(Async)?$/;
const MAY_BE_MISSING = /optional|nullish|default|catch|unknown|any\(/;
const MAX_DEPTH = 3;

/** What the schema that `argument` is given to makes of a thinking block; undefined where that cannot be seen. */
export function verdictOfSchema(argument: ts.Node): "passes" | "rejects" | undefined {
  const method = asMethodCall(callTaking(argument));
  const code = method && PARSES.test(method.name) ? codeOf(method.receiver, MAX_DEPTH) : [];
  const members = code.flatMap((it) => descendants(it, ts.isPropertyAssignment));
  const named = (key: string): string[] =>
    members.filter((it) => keyOf(it) === key).map(({ initializer }) => initializer.getText());
  if (named("content").length + named("text").length === 0) return undefined;
  if (code.some((it) => it.getText().includes(".transform("))) return undefined;
  if (code.some((it) => mentionsString(it, "thinking"))) return "passes";
  const kinds = named("type");
  const isOpen = kinds.length === 0 || kinds.some((it) => it.includes("string()"));
  const needsText = kinds.length <= 1 && named("text").some((it) => !MAY_BE_MISSING.test(it));
  const namesText = code.some((it) => mentionsString(it, "text"));
  return needsText || (namesText && !isOpen) ? "rejects" : "passes";
}

/** The expression, and those of the schemas that it is put together from. */
function codeOf(schema: ts.Node, depth: number): ts.Node[] {
  const names = depth > 0 ? descendants(schema, ts.isIdentifier).filter(isReference) : [];
  const parts = names.flatMap((name) => evaluate(name, anywhereAt(name))).map(({ node }) => node);
  return [schema, ...parts.filter(ts.isCallExpression).flatMap((it) => codeOf(it, depth - 1))];
}
