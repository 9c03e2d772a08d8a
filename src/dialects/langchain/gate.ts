/** Keeps an edit from the other models that pass through the same code: another provider's, or a Claude that stays. */
import { findModel } from "../../claude/models.js";
import { globalCode, newVariable, operandCode, stringCode } from "../../edits/code.js";
import { hoist, unitOf, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { isPortable, isPure } from "../../flow/portable.js";
import { isNullish, stringIn, type Condition, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, contains, isAccess, isCall, isWrapper } from "../../syntax/nodes.js";
import { namesClaude } from "../common/ids.js";
import type { Sink } from "../sink.js";
import type { Context } from "./context.js";
import { langChainSinkAt } from "./find.js";

export interface Gate {
  /** The code of a test that is true for the models that move, if it can be written at `place`. */
  testAt(place: ts.Node): string | undefined;
  /** What the test needs in order to name the model. */
  edits: Edit[];
  /** It also tells Claude's models apart, so the other requests at the place need not agree. */
  isByModel: boolean;
}

const KEEPS_MODEL = /^(?:bindTools|withConfig|withRetry|withListeners|withStructuredOutput|pipe)$/;
/** The tests that `gateFor` writes, and the author's own of the same kind. */
const CLAUDE_TEST =
  /^(?:"model" in \S+ && )?\S+(?:\.(?:includes\("claude"\)|endsWith\("-\d-\d"\)|getName\(\) === "ChatAnthropic"|_llmType\(\) === "anthropic")| instanceof ChatAnthropic)$/;

/** The calls that made the runnables that `expression` can be, or `stop` where they pass through that. */
export function originsOf(expression: ts.Expression, stop?: ts.Node, nesting = 0): Value[] {
  return evaluate(expression, anywhereAt(expression)).flatMap((value) => {
    const method = value.node === stop || nesting > 8 ? undefined : asMethodCall(value.node);
    if (method && KEEPS_MODEL.test(method.name)) return originsOf(method.receiver, stop, nesting + 1);
    return isNullish(value) ? [] : [value];
  });
}

function sinkOf({ node, frame }: Value): Sink | undefined {
  return isCall(node) ? langChainSinkAt(node, frame) : undefined;
}

function idsOf(origin: Value): Value[] {
  return sinkOf(origin)?.models?.(origin.frame) ?? [];
}

function isAlwaysClaude(origin: Value): boolean {
  const sink = sinkOf(origin);
  return sink !== undefined && (!sink.shared || idsOf(origin).every(namesClaude));
}

function mayStay(origin: Value): boolean {
  const models = idsOf(origin).flatMap((id) => findModel(stringIn([id]) ?? "") ?? []);
  return models.some(({ family, retired }) => family === "haiku" && !retired);
}

/** Undefined where only models that move arrive at `model`. */
export function gateFor({ maker, intent }: Context, model: ts.Expression): Gate | undefined {
  const origins = originsOf(model);
  const others = origins.filter((origin) => !isAlwaysClaude(origin));
  const isByModel = origins.some(mayStay);
  if (others.length === 0 && !isByModel) return undefined;
  const version = intent.goal.id.replace(`claude-${intent.goal.family}`, "");
  const isMadeHere = evaluate(model, anywhereAt(model)).every(
    (it) => isNullish(it) || sinkOf(it)?.transport === "initChatModel",
  );
  const named = nameOf(model);
  const testAt = (place: ts.Node): string | undefined => {
    const instance = named.codeAt(place);
    if (instance === undefined) return undefined;
    const ofId = isByModel ? `endsWith(${stringCode(version, place)})` : `includes(${stringCode("claude", place)})`;
    // Every runnable keeps its constructor's fields in `lc_kwargs`, whatever type it is declared with.
    if (maker.form === "init") return isMadeHere ? `${instance}.lc_kwargs.defaultConfig?.model?.${ofId}` : undefined;
    if (maker.provider === "anthropic" && !isByModel)
      return `${instance}.getName() === ${stringCode("ChatAnthropic", place)}`;
    const isBare = evaluate(model, anywhereAt(model)).every(({ node }) => !asMethodCall(node));
    return isBare
      ? `${stringCode("model", place)} in ${instance} && ${globalCode("String", place)}(${instance}.model).${ofId}`
      : undefined;
  };
  return { testAt, edits: named.edits, isByModel };
}

/** A model that is made at the start of a statement gets a constant above it. */
function nameOf(model: ts.Expression): { codeAt: (place: ts.Node) => string | undefined; edits: Edit[] } {
  const unit = unitOf(model);
  if (isPure(model) || !runsFirst(model, unit))
    return { codeAt: (place) => (isPortable(model, place) ? operandCode(model) : undefined), edits: [] };
  const name = newVariable(["llm", "chatModel"], unit, model);
  const isInScope = (place: ts.Node): boolean => contains(unit.parent, place) && place.pos >= unit.pos;
  return { codeAt: (place) => (isInScope(place) ? name : undefined), edits: hoist(model, name) };
}

function runsFirst(node: ts.Node, unit: ts.Node): boolean {
  const { parent } = node;
  if (parent === unit) return ts.isReturnStatement(unit) || ts.isExpressionStatement(unit);
  if (ts.isVariableDeclaration(parent))
    return parent.parent.parent === unit && (parent.parent as ts.VariableDeclarationList).declarations[0] === parent;
  const leadsOn =
    isWrapper(parent) || ((isAccess(parent) || ts.isCallExpression(parent)) && parent.expression === node);
  return leadsOn && runsFirst(parent, unit);
}

/** Leaves out the values that a test of the model keeps for the others. */
export function forClaude(values: readonly Value[]): Value[] {
  const isForOthers = ({ test, holds }: Condition): boolean =>
    !holds && CLAUDE_TEST.test(test?.getText().replaceAll("'", '"').replaceAll(/\s+/g, " ") ?? "");
  return values.filter(({ when }) => !when.some(isForOthers));
}

/** The code that every request through it must agree on. */
export function sharedUnder(gate: Gate | undefined, calls: readonly ts.Node[]): readonly ts.Node[] {
  return gate?.isByModel ? [] : calls;
}
