/** Keeps an edit from the other providers' models that pass through the same code. */
import { operandCode, stringCode } from "../../edits/code.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { isPortable } from "../../flow/portable.js";
import { isNullish, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, isCall, unwrap } from "../../syntax/nodes.js";
import { namesClaude } from "../openai/route.js";
import { langChainSinkAt } from "./find.js";
import { CLASS_NAMES, type Maker } from "./maker.js";

/** The code of a test that is true for Claude alone, if it can be written at `place`. */
export type Gate = (place: ts.Node) => string | undefined;

const KEEPS_MODEL = /^(?:bindTools|withConfig|withRetry|withListeners|withStructuredOutput|pipe)$/;

/** The calls that made the runnables that `expression` can be, or `stop` where they pass through that. */
export function originsOf(expression: ts.Expression, stop?: ts.Node, nesting = 0): Value[] {
  return evaluate(expression, anywhereAt(expression)).flatMap((value) => {
    const method = value.node === stop || nesting > 8 ? undefined : asMethodCall(value.node);
    if (method && KEEPS_MODEL.test(method.name)) return originsOf(method.receiver, stop, nesting + 1);
    return isNullish(value) ? [] : [value];
  });
}

function isAlwaysClaude({ node, frame }: Value): boolean {
  const sink = isCall(node) ? langChainSinkAt(node, frame) : undefined;
  return sink !== undefined && (!sink.shared || (sink.models?.(frame) ?? []).every(namesClaude));
}

/** Undefined where only Claude's models arrive at `model`. */
export function gateFor(maker: Maker, model: ts.Expression): Gate | undefined {
  const others = originsOf(model).filter((origin) => !isAlwaysClaude(origin));
  if (others.length === 0) return undefined;
  if (maker.form === "class" && maker.provider === "anthropic") {
    const name = CLASS_NAMES.anthropic;
    return (place) =>
      isPortable(model, place) ? `${operandCode(model)}.getName() === ${stringCode(name, place)}` : undefined;
  }
  const [id] = maker.form === "init" ? (maker.call.arguments ?? []) : [];
  const isOnlyMaker = others.every(({ node }) => node === maker.call);
  return (place) =>
    id && isOnlyMaker && ts.isIdentifier(unwrap(id)) && isPortable(id, place)
      ? `${operandCode(id)}.includes(${stringCode("claude", place)})`
      : undefined;
}
