/** A decorator stands between a method and its callers. */
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, descendants, isThis, unwrap, type FunctionNode } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { anywhereAt } from "./anywhere.js";
import { functionsCalledBy } from "./calls.js";
import { changesThrough } from "./changes.js";
import { writesTo } from "./variables.js";

/** The project's own decorators of `fn` that may hand it other arguments than its callers pass. */
export function reworkingDecorators(fn: FunctionNode): Gap[] {
  const decorators = (fn.modifiers as readonly ts.Node[] | undefined)?.filter(ts.isDecorator) ?? [];
  return decorators.flatMap((at): Gap[] => {
    const named = ts.isCallExpression(at.expression) ? at.expression : at;
    const isReworking = functionsCalledBy(named, anywhereAt(at)).some((callee) =>
      descendants(callee.fn, ts.isCallExpression).some(passesOnOthers),
    );
    return isReworking ? [{ kind: "escapes", at, detail: `@${named.expression.getText()}` }] : [];
  });
}

/** As in `original.call(this, { ...options, temperature })`, or `original.apply(this, args)` after a write to `args`. */
function passesOnOthers(call: ts.CallExpression): boolean {
  const [receiver, ...given] = call.arguments;
  if (!isThis(receiver) || !/^(call|apply)$/.test(asMethodCall(call)?.name ?? "")) return false;
  return !given.every((argument) => isAsGiven(ts.isSpreadElement(argument) ? argument.expression : argument));
}

function isAsGiven(argument: ts.Expression): boolean {
  const name = unwrap(argument);
  if (!ts.isIdentifier(name)) return false;
  const declaration = declarationOf(name);
  if (!declaration) return name.text === "arguments";
  const isChanged = changesThrough(declaration).some(({ kind }) => kind !== "passed" && kind !== "returned");
  return ts.isParameter(declaration) && !isChanged && writesTo(declaration).length === 0;
}
