/** Whether working out a value changes something that outlasts it. */
import { ts } from "../syntax/compiler.js";
import { contains, descendants, isAccess, isAssignment, isCall, isIncrement, unwrap } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { functionsCalledBy } from "./calls.js";

function isWrite(node: ts.Node): node is ts.BinaryExpression | ts.PostfixUnaryExpression {
  return isAssignment(node) || isIncrement(node);
}

function isOutside(place: ts.Expression, code: ts.Node): boolean {
  const target = unwrap(place);
  if (isAccess(target)) return isOutside(target.expression, code);
  const declaration = ts.isIdentifier(target) ? declarationOf(target) : undefined;
  return !declaration || !contains(code, declaration);
}

/** A count that is kept outside the code. A plain assignment there is taken for a cache, which the next call fills. */
function countsIn(code: ts.Node): ts.Node[] {
  const counts = descendants(code, isWrite).filter(
    (it) => !isAssignment(it) || /^[-+*/]=$/.test(it.operatorToken.getText()),
  );
  return counts.filter((it) => isOutside(isAssignment(it) ? it.left : it.operand, code));
}

/** A write in the expression, or a count in a function that it calls. */
export function effectOf(expression: ts.Expression): ts.Node | undefined {
  const [own] = descendants(expression, isWrite);
  if (own) return own;
  const callees = descendants(expression, isCall).flatMap((call) => functionsCalledBy(call, anywhereAt(call)));
  return callees.flatMap(({ fn }) => countsIn(fn))[0];
}
