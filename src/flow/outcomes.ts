/** What an expression comes to: data that is known in full, or else the value that stands for it. */
import { ts } from "../syntax/compiler.js";
import { isOpaque, type Scalar, type Value } from "./values.js";

export type Truth = boolean | undefined;
export type Data = Scalar | undefined | RegExp | Data[];
/** `truth` is for a value of which no more is known than that it is truthy, or falsy. */
export type Outcome = { data: Data } | (Value & { truth?: boolean });

export function isData(outcome: Outcome): outcome is { data: Data } {
  return "data" in outcome;
}

export function isScalar(outcome: Outcome): outcome is { data: Scalar | undefined } {
  return isData(outcome) && (outcome.data === null || typeof outcome.data !== "object");
}

export function agreed(truths: readonly Truth[]): Truth {
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

export function anyOf(truths: readonly Truth[]): Truth {
  return truths.includes(true) || agreed([false, ...truths]);
}

export function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}

/** A test that is not decided still gives a boolean. */
export function outcomesOfTruth(truth: Truth): Outcome[] {
  return truth === undefined ? [{ data: true }, { data: false }] : [{ data: truth }];
}

export function truthOfOutcome(outcome: Outcome): Truth {
  if (isData(outcome)) return Boolean(outcome.data);
  const { kind, node, truth } = outcome;
  if (truth !== undefined) return truth;
  if (kind === "text") return ts.isTemplateExpression(node) && node.head.text ? true : undefined;
  // What a method makes of an unknown value may be an empty string, or missing after `?.`.
  if (kind === "array" && ts.isCallExpression(node))
    return ts.isOptionalChain(node) || /\.(slice|concat)$/.test(node.expression.getText()) ? undefined : true;
  return isOpaque(outcome) ? undefined : true;
}
