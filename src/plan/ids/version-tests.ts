/** Conditions on numbers that are cut from the id, as in `Number(id.split("-")[3]) >= 6`. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { scalarsOf, truthOf } from "../../flow/compute.js";
import { settle, testsToReach } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import { followLocally, type Holder, type Start } from "../../flow/flow.js";
import { asIf, pinOf } from "../../flow/pin.js";
import type { Frame } from "../../flow/frames.js";
import { decisionOf } from "../../requests/ids/deciders.js";
import { followWithDerived } from "../../requests/ids/derived.js";
import type { Move } from "../../requests/ids/move.js";
import { wholeCondition } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, operatorOf } from "../../syntax/nodes.js";

function numberFrom({ node, frame }: Holder): Start[] {
  const call = callTaking(node);
  return call && /^Number$|parse(Int|Float)$/.test(dottedName(call.expression)) ? [{ node: call, frame }] : [];
}

export function versionTests(literal: ts.Node, move: Move): Hold[] {
  const numbers = followLocally(followWithDerived(literal).derived.flatMap(numberFrom)).holders;
  const values = evaluate(literal, anywhereAt(literal));
  const [chosen] = values;
  if (!chosen) return [];
  const [old, later] = [pinOf(chosen, values, move.from), pinOf(chosen, values, move.to)];
  return numbers
    .filter(({ node, frame }) => ts.isExpression(node) && goesWrong(node, asIf(frame, old), asIf(frame, later)))
    .map(({ node }) => holdOf("condition-flips", node.parent, move));
}

/** A test that a higher number passes, or that names the new number, was written for the new model. */
function goesWrong(number: ts.Expression, before: Frame, after: Frame): boolean {
  const test = number.parent as ts.Expression;
  const operator = operatorOf(test) ?? "";
  if (!/^([!=]==?|[<>]=?)$/.test(operator) || !settle(testsToReach(test), after)) return false;
  const flips = (condition: ts.Expression): boolean => {
    const [was, is] = [truthOf(condition, before), truthOf(condition, after)];
    return was !== undefined && is !== undefined && was !== is;
  };
  if (!flips(test) || !flips(wholeCondition(test)) || decisionOf(test) === "settings") return false;
  if (/^[!=]/.test(operator)) return truthOf(test, before) === operator.startsWith("=");
  return Number(scalarsOf(number, after)?.[0]) < Number(scalarsOf(number, before)?.[0]);
}
