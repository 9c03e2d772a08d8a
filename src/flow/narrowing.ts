/** What a choice knows of the name that it tests: `mode !== "auto" ? mode : undefined` never gives "auto". */
import { ts } from "../syntax/compiler.js";
import { isEquality, operatorOf, stringOf, unwrap } from "../syntax/nodes.js";
import { stringIn, type Value } from "./values.js";

/** The strings that `name` is not, where `test` comes out as `holds`. */
function ruledOut(name: string, test: ts.Expression, holds: boolean): string[] {
  const node = unwrap(test);
  if (ts.isBinaryExpression(node) && operatorOf(node) === (holds ? "&&" : "||"))
    return [node.left, node.right].flatMap((part) => ruledOut(name, part, holds));
  if (!isEquality(node) || operatorOf(node)?.startsWith("!") !== holds || node.left.getText() !== name) return [];
  const text = stringOf(node.right);
  return text === undefined ? [] : [text];
}

/** The values of one arm of a choice, less those that its test sends to the other. */
export function narrowed(
  { condition, whenTrue }: ts.ConditionalExpression,
  arm: ts.Expression,
  values: Value[],
): Value[] {
  if (!ts.isIdentifier(arm) && !ts.isPropertyAccessExpression(arm)) return values;
  const name = arm.getText();
  // A call can give another value the second time.
  const others = name.includes("(") ? [] : ruledOut(name, condition, arm === whenTrue);
  return values.filter((value) => !others.some((text) => stringIn([value]) === text));
}
