/** Limits an edit to some of the models that share its place. */
import { findModel } from "../../claude/models.js";
import { newVariable, operandCode, stringCode } from "../../edits/code.js";
import { hoist, unitOf, type Edit } from "../../edits/edit.js";
import { evaluate } from "../../flow/evaluate.js";
import { declaredType } from "../../flow/expected.js";
import { isPortable } from "../../flow/portable.js";
import { commonSlots, stringIn, type Slot } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, enclosingFunction, isAssignment, unwrap } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { isOtherProviders } from "./wishes.js";

/** A longer list of ids in a condition would be harder to keep than to migrate by hand. */
const MAX_GATED_IDS = 3;

export interface Gate {
  condition: string;
  opposite: string;
  /** The condition without its brackets, where it has any. */
  unbracketed?: string;
  /** What the condition needs in order to name the model. */
  edits: Edit[];
}

function hasModelSlot({ request }: Job, node: ts.Node): boolean {
  return commonSlots(request.field("model")).some((slot) => slot.node === node);
}

/**
 * Whether the user takes the object at `place` and gives it another model, as a fallback does. A test there would not
 * see that model, so it is safe only for a user that arrives with another id than the job's.
 */
export function swapsModel(user: Job, job: Job, place: ts.Node): boolean {
  const slot = commonSlots(job.request.field("model")).find(({ node }) => node.parent === place);
  if (!slot || hasModelSlot(user, slot.node)) return false;
  const level = user.request.levels.find(({ call }) => enclosingFunction(call) === enclosingFunction(place));
  const given = level ? evaluate(slot.value, level.frame) : [];
  const family = (id: string | undefined): string | undefined => findModel(id ?? "")?.family;
  return given.length > 0 && given.every((it) => ![undefined, family(job.testedId)].includes(family(stringIn([it]))));
}

/** A cast can bring a Claude id to a name whose type has none, and the compiler would reject the comparison. */
function comparableCode(model: ts.Expression): string {
  const shapes = declaredType(model)?.shapes ?? [];
  const isForeign = shapes.length > 0 && shapes.every((it) => it.kind === "literal" && !it.text.includes("claude"));
  return isForeign ? `(${operandCode(model)} as string)` : operandCode(model);
}

/** An expression that is the model id at `place` for all requests that pass there. */
function modelAt(job: Job, board: Board, place: ts.Node): { code: string; edits: Edit[] } | undefined {
  const isEveryones = ({ node }: Slot): boolean =>
    !board.dissenter(
      place,
      `model slot ${node.pos}`,
      (user) => hasModelSlot(user, node) || swapsModel(user, job, place),
    );
  const slots = commonSlots(job.request.field("model")).filter(isEveryones);
  const named = slots.find(
    ({ value }) => descendants(value, ts.isStringLiteralLike).length === 0 && isPortable(value, place),
  );
  if (named) return { code: comparableCode(named.value), edits: [] };
  const unit = unitOf(place);
  const isAlwaysReached = ({ value }: Slot): boolean =>
    !ts.findAncestor(value.parent, (it) =>
      it === unit ? "quit" : ts.isConditionalExpression(it) || (ts.isBinaryExpression(it) && !isAssignment(it)),
    ) &&
    (ts.isExpression(unit) ||
      ts.isVariableStatement(unit) ||
      ts.isExpressionStatement(unit) ||
      ts.isReturnStatement(unit)) &&
    !ts.findAncestor(value, (it) => (it === unit ? "quit" : ts.isClassElement(it) || ts.isParameter(it)));
  const inline = slots.find(
    (slot) =>
      ts.isPropertyAssignment(slot.node) &&
      !ts.isStringLiteralLike(unwrap(slot.value)) &&
      unitOf(slot.node) === unit &&
      isAlwaysReached(slot),
  );
  const code = inline && newVariable(["model", "modelId"], unit, inline.node);
  return inline && code ? { code, edits: hoist(inline.value, code) } : undefined;
}

/**
 * A condition on the model that is true at `place` for its users that are `inside`, and for no others. Where that is
 * undefined, the user is sent the same either way.
 */
export function modelGate(
  job: Job,
  board: Board,
  place: ts.Node,
  question: string,
  inside: (user: Job) => boolean | undefined,
  /** The condition must tell one Claude model from the next, which a framework's own test does not. */
  isExact = false,
): Gate | undefined {
  return board.once(place, `gate ${question}`, () => {
    const users = [...board.usersOf(place)].filter((user) => !swapsModel(user, job, place));
    const [insiders, outsiders] = [users.filter(inside), users.filter((user) => inside(user) === false)];
    const gate = gateOnId(job, board, place, insiders, outsiders);
    return gate ?? (isExact ? undefined : frameworkGate(job, place, insiders, outsiders));
  });
}

function idsOf(jobs: readonly Job[]): (string | undefined)[] {
  return [...new Set(jobs.map(({ testedId }) => testedId))].sort((a = "", b = "") => (a < b ? -1 : 1));
}

function gateOnId(job: Job, board: Board, place: ts.Node, insiders: Job[], outsiders: Job[]): Gate | undefined {
  const [ins, outs] = [idsOf(insiders), idsOf(outsiders)];
  if (ins.length === 0 || ins.some((id) => outs.includes(id))) return undefined;
  const canExclude = !outsiders.some(({ request }) => request.runtimeIds.length > 0);
  const isOpenEnded = ins.some((id) => !/claude/i.test(id ?? ""));
  const byExclusion = isOpenEnded || (canExclude && outs.length > 0 && ins.length > MAX_GATED_IDS);
  const listed = byExclusion ? outs : ins;
  const model = modelAt(job, board, place);
  if (!model) return undefined;
  if (byExclusion && (!canExclude || listed.length > MAX_GATED_IDS)) {
    const claudes = insiders.filter((user) => !isOtherProviders(user));
    if (claudes.length === 0) return reversed(isClaude(job, model, place));
    const isMixed = claudes.length < insiders.length && !outsiders.some(isOtherProviders);
    const own = isMixed ? gateOnId(job, board, place, claudes, outsiders) : undefined;
    return own && orOtherProviders(own, isClaude(job, model, place));
  }
  if (listed.length === 0 || listed.length > MAX_GATED_IDS) return undefined;
  const tests = (operator: string): string[] =>
    listed.map((id = "") => `${model.code} ${operator} ${stringCode(id, place)}`);
  const unbracketed = tests("===").join(" || ");
  const condition = listed.length > 1 ? `(${unbracketed})` : unbracketed;
  const isListed = { condition, unbracketed, opposite: tests("!==").join(" && "), edits: model.edits };
  return byExclusion ? reversed(isListed) : isListed;
}

/** `condition ? code : `, to stand before the value that other models keep. */
export function choiceCode({ condition, unbracketed = condition }: Gate, code: string): string {
  return `${unbracketed} ? ${code} : `;
}

export function reversed({ condition, opposite, edits }: Gate): Gate {
  return { condition: opposite, opposite: condition, edits };
}

/** True where `gate` is, and for every other provider's model. */
export function orOtherProviders(gate: Gate, claude: Gate): Gate {
  return {
    condition: `(${claude.opposite} || ${gate.unbracketed ?? gate.condition})`,
    opposite: `${claude.condition} && ${gate.opposite}`,
    edits: gate.edits,
  };
}

/** `test` binds as tightly as a call. */
function gateOf(test: string, edits: Edit[]): Gate {
  return { condition: test, opposite: `!${test}`, edits };
}

function isClaude({ request }: Job, { code, edits }: { code: string; edits: Edit[] }, place: ts.Node): Gate {
  // The ARN of an application's own profile does not name its model, which may be Claude.
  if (request.platform === "bedrock") return gateOf(`/claude|application-inference-profile/.test(${code})`, edits);
  return gateOf(`${code}.includes(${stringCode("claude", place)})`, edits);
}

/** Whether an id that is set at run time can send the request to another provider, whose settings must stay. */
export function mayReachOthers({ request, aim }: Job): boolean {
  return request.sink.shared === true && aim?.runtime === true && !request.isFromMenu;
}

/** One such request decides for all that share its place. */
export function sparingUserOf(place: ts.Node, board: Board): Job | undefined {
  return board.dissenter(place, "one provider", (user) => !mayReachOthers(user));
}

/** True for Claude, where a run-time id can name other providers too. */
export function claudeGate(job: Job, board: Board, place: ts.Node): Gate | undefined {
  const model = modelAt(job, board, place);
  return model ? isClaude(job, model, place) : frameworkGate(job, place, [job], []);
}

/** The framework's own test tells Claude 5 and later from all other models. */
function frameworkGate(job: Job, place: ts.Node, insiders: Job[], outsiders: Job[]): Gate | undefined {
  const { request } = job;
  const gate = contains(request.sink.call, place) ? request.dialect.framework?.gate?.(request) : undefined;
  if (!gate) return undefined;
  const passes = (user: Job): boolean => ((user.aim?.goal ?? user.request.model)?.version ?? 0) >= 5;
  const isNew = gateOf(gate.test, gate.edits);
  if (insiders.every(passes) && !outsiders.some(passes)) return isNew;
  return outsiders.every(passes) && !insiders.some(passes) ? reversed(isNew) : undefined;
}
