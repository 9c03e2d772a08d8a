/** A variable that can hold several models is, in some branches, never the one that a maker made. */
import { testsAround, testsToReach, type Test } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Holder } from "../../flow/flow.js";
import { writesTo } from "../../flow/variables.js";
import { ts } from "../../syntax/compiler.js";
import { enclosingFunction, loopAround, operatorOf } from "../../syntax/nodes.js";
import { declarationOf, type Declaration } from "../../syntax/scope.js";
import type { Maker } from "./maker.js";

export function isOtherModel(holder: Holder, maker: Maker): boolean {
  const variable = ts.isIdentifier(holder.node) ? declarationOf(holder.node) : undefined;
  if (!variable) return false;
  const isOpenAi = (): boolean =>
    writesTo(variable).length === 0 && testsToReach(holder.node).some((test) => findsOpenAi(test, variable, holder));
  return isInOtherBranch(holder.node, variable, maker.call) || (maker.provider !== "openai" && isOpenAi());
}

/** `variable instanceof ChatOpenAI` */
function findsOpenAi({ test, holds }: Test, variable: ts.Node, { frame }: Holder): boolean {
  if (!holds || !test || !ts.isBinaryExpression(test) || operatorOf(test) !== "instanceof") return false;
  if (!ts.isIdentifier(test.left) || declarationOf(test.left) !== variable) return false;
  const classes = evaluate(test.right, frame);
  return classes.length > 0 && classes.every((it) => it.kind === "external" && it.module === "@langchain/openai");
}

/** One run of a function takes one branch of an `if`, and its local variable starts afresh. */
function isInOtherBranch(use: ts.Node, variable: Declaration, made: ts.Node): boolean {
  const fn = enclosingFunction(made);
  const isLocal = ts.isVariableDeclaration(variable) && [use, variable].every((it) => enclosingFunction(it) === fn);
  const isAssignedThere = operatorOf(made.parent) === "=" && writesTo(variable).includes(made.parent);
  if (!isLocal || !isAssignedThere || loopAround(made)) return false;
  const taken = testsAround(made).filter(({ test, equals }) => test && !equals);
  return testsAround(use).some(({ test, holds }) => taken.some((it) => it.test === test && it.holds !== holds));
}
