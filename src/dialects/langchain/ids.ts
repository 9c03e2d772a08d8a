/** Reads a maker's options and its model id, in each form that LangChain takes them. */
import { evaluate, isString } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { asIf, pinOf } from "../../flow/pin.js";
import type { Frame } from "../../flow/frames.js";
import { isNullish, stringIn, unknownAt, valueAt, type Value } from "../../flow/values.js";
import type { ts } from "../../syntax/compiler.js";
import { asMethodCall, isAccess } from "../../syntax/nodes.js";
import { namesClaude } from "../common/ids.js";
import { argumentValues } from "../sink.js";
import { isWritten, present, type Maker } from "./maker.js";

const TAKES_PART = /^(?:slice|substring|split|replace|pop|at|join)$/;

/** `new ChatAnthropic(id, options)` is a form of the constructor too. */
function takesIdFirst({ call, form }: Maker, frame: Frame): boolean {
  if (form !== "class") return form === "init";
  return (call.arguments?.length ?? 0) > 1 || argumentValues(call, 0, frame).some(isString);
}

export function optionsOf(maker: Maker, frame: Frame): Value[] {
  const { call, form } = maker;
  const given = form === "agent" ? [] : argumentValues(call, takesIdFirst(maker, frame) ? 1 : 0, frame);
  const options = given.filter((value) => !isNullish(value));
  // A request needs a body. This one has no key, and no place for one.
  return options.length > 0 ? options : [valueAt(call, frame, { kind: "literal", value: false })];
}

export function idsOf(maker: Maker, frame: Frame): Value[] {
  const { call, form } = maker;
  if (form === "agent") return agentIds(maker, frame);
  const [first] = call.arguments ?? [];
  const given = first && takesIdFirst(maker, frame) ? wholeIds(first, frame) : [];
  if (!given.every(isNullish)) return given;
  const options = optionsOf(maker, frame);
  const key = isWritten(options, "modelName") && !isWritten(options, "model") ? "modelName" : "model";
  const ids = membersOf(options, key);
  return ids.every(isNullish) ? [unknownAt(call, frame)] : ids;
}

/** A factory may make a class for the ids that it knows, and pass only the others on as strings. */
function agentIds({ call }: Maker, frame: Frame): Value[] {
  const modelsAt = (at: Frame): Value[] => present(argumentValues(call, 0, at), "model");
  const ids = modelsAt(frame).filter((model) => isString(model) || model.kind === "unknown");
  const arrives = (id: Value): boolean =>
    modelsAt(asIf(frame, { ...pinOf(id, ids), expressions: [] })).some(({ node }) => node === id.node);
  return ids.filter((id) => !namesClaude(id) || id.when.length === 0 || arrives(id));
}

/** An id that is cut out of `provider/model` moves where the whole is written, and a test of it reads the whole. */
function wholeIds(expression: ts.Expression, frame: Frame, nesting = 0): Value[] {
  return evaluate(expression, frame).flatMap((id) => {
    const method = asMethodCall(isAccess(id.node) ? id.node.expression : id.node);
    const isCut = id.kind !== "literal" && nesting < 4 && method && TAKES_PART.test(method.name);
    const whole = isCut ? wholeIds(method.receiver, id.frame, nesting + 1) : [];
    if (whole.some(namesClaude)) return whole;
    return [{ ...id, slots: [{ node: expression, value: expression, frame }, ...id.slots] }];
  });
}

/** The providers that `initChatModel` is told by name. */
export function providersOf(maker: Maker, frame: Frame): (string | undefined)[] {
  return present(optionsOf(maker, frame), "modelProvider").map((provider) => stringIn([provider]));
}
