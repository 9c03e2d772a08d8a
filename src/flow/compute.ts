/** What conditions, keys and derived strings come to. `evaluate` finds the operands, and this works on them. */
import { gather } from "../model/gather.js";
import { ts } from "../syntax/compiler.js";
import { isCall, unwrap } from "../syntax/nodes.js";
import { BUDGETS, cached, step, within } from "./budget.js";
import { evaluate } from "./evaluate.js";
import { plainChangesOf } from "./mutations.js";
import { equalityOf, isOperation, memberOfOutcome, operate } from "./operations.js";
import { agreed, isData, isScalar, not, truthOfOutcome, type Outcome, type Truth } from "./outcomes.js";
import { pinnedText, underPin } from "./pin.js";
import type { Frame } from "./frames.js";
import { isOpaque, unknownAt, type Scalar, type Value } from "./values.js";

export type { Truth };

function asked<T>(frame: Frame, ask: () => T): T | undefined {
  const budget = frame.root.pin?.as === undefined ? BUDGETS.condition : BUDGETS.conditionAsIf;
  return within<T | undefined>(budget, ask, () => undefined);
}

export function truthOf(test: ts.Expression, frame: Frame): Truth {
  return asked(frame, () => agreed(outcomesOf(test, frame).map(truthOfOutcome)));
}

export function areEqual(left: ts.Expression, right: ts.Expression, frame: Frame): Truth {
  return asked(frame, () => equalityOf(outcomesOf(left, frame), outcomesOf(right, frame), false));
}

/** All that an expression can come to; undefined if any of it is not a known scalar. */
export function scalarsOf(expression: ts.Expression, frame: Frame): (Scalar | undefined)[] | undefined {
  return scalarsIn(underPin(evaluate(expression, frame), expression, frame));
}

/** The keys that a computed name can be. Each read of a table asks this of all its rows. */
export function keysNamedBy(name: ts.Expression, frame: Frame): string[] | undefined {
  return cached(frame.keys, name, () => scalarsOf(name, frame)?.map(String), undefined);
}

export function scalarsIn(values: readonly Value[]): (Scalar | undefined)[] | undefined {
  const outcomes = gather(values, outcomesOfValue);
  return outcomes.length > 0 && outcomes.every(isScalar) ? [...new Set(outcomes.map(({ data }) => data))] : undefined;
}

export function truthOfValues(values: readonly Value[]): Truth {
  return agreed(gather(values, outcomesOfValue).map(truthOfOutcome));
}

export function isFalsy(value: Value): Truth {
  return not(truthOfValues([value]));
}

function isOneOf(value: Value, scalars: unknown[]): Truth {
  const isIt = (outcome: Outcome): Truth => {
    if (isData(outcome)) return scalars.includes(outcome.data);
    // Text may come from a method that was called with `?.`.
    return truthOfOutcome(outcome) === undefined ? undefined : false;
  };
  return agreed(outcomesOfValue(value).map(isIt));
}

export function isMissing(value: Value): Truth {
  return isOneOf(value, [undefined, null]);
}

export function isUndefined(value: Value): Truth {
  return isOneOf(value, [undefined]);
}

export function outcomesOf(expression: ts.Expression, frame: Frame): Outcome[] {
  const node = unwrap(expression);
  const pinned = pinnedText(node, frame);
  if (pinned !== undefined) return [{ data: pinned }];
  const direct = isOperation(node) ? step(() => operate(node, frame) ?? []) : [];
  if (direct.length > 0) return direct;
  if (isCall(node) && !isWorthEntering(node, frame)) return [unknownAt(node, frame)];
  const values = underPin(evaluate(node, frame), node, frame);
  // A value that depends on itself comes back as none.
  if (values.length === 0) return [unknownAt(node, frame)];
  return gather(values, (value) => (value.node === node && isOperation(node) ? [value] : outcomesOfValue(value)));
}

/** What a call returns for run-time data is rarely constant, and finding out would parse much of the project. */
function isWorthEntering(call: ts.CallExpression | ts.NewExpression, frame: Frame): boolean {
  if (frame.root.pin?.as !== undefined || ts.isNewExpression(call)) return true;
  return call.arguments.some((argument) => outcomesOf(argument, frame).every(isData));
}

export function outcomesOfValue(value: Value): Outcome[] {
  if (value.kind === "literal") return [{ data: value.value }];
  if (value.kind === "undefined") return [{ data: undefined }];
  if (value.kind === "unknown" && value.computed !== undefined) return [{ data: value.computed }];
  const { node, frame } = value;
  if (value.kind === "unknown" && (value.gap || value.items)) return [value];
  const part = value.kind === "unknown" ? value.part : undefined;
  const isDerived = (isOpaque(value) || value.kind === "text" || value.kind === "array") && isOperation(node);
  if (!(part || isDerived) || plainChangesOf(value).length > 0) return [value];
  const derive = (): Outcome[] =>
    (part ? memberOfOutcome(outcomesOfValue(part.of), part.key) : operateOnce(node, frame)) ?? [value];
  return asked(frame, () => step(derive)) ?? [value];
}

const underWay: { node: ts.Node; frame: Frame }[] = [];

/** An operation on its own earlier result, as in `on = !on`, has no outcome to be found. */
function operateOnce(node: ts.Node, frame: Frame): Outcome[] | undefined {
  if (underWay.some((it) => it.node === node && it.frame === frame)) return undefined;
  underWay.push({ node, frame });
  try {
    return operate(node, frame);
  } finally {
    underWay.pop();
  }
}
