/** Where an edit to a field would take effect, and how to limit it to some of the models that share the place. */
import { ts } from "../../syntax/compiler.js";
import { expectedType } from "../../flow/expected.js";
import { isPortable } from "../../flow/portable.js";
import { descendants, isAssignment, unwrap } from "../../syntax/nodes.js";
import { commonSlots, type Hole, type Slot, type Value } from "../../flow/values.js";
import { sdkHas, type SdkFeature } from "../../claude/sdk.js";
import { isChecked } from "../../syntax/source.js";
import { hoist, unitOf, type Edit } from "../../edits/edit.js";
import { newVariable, operandCode, stringCode } from "../../edits/code.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { outsideUseOf } from "../../requests/outside-uses.js";
import type { Request } from "../../requests/request.js";

/** An object that others are spread from comes first, so that all of them get the key once. */
export function innermostFirst(holes: readonly Hole[], board: Board): Hole[] {
  return holes.filter(({ object }) => !outsideUseOf(object, board)).reverse();
}

/** Slots that can lose their value without another showing through: the outermost, and those in a call's arguments. */
export function removableSlots(value: Value, board: Board): Slot[] {
  const isArgument = ({ node, overridesDefault }: Slot): boolean =>
    !overridesDefault &&
    ts.findAncestor(node.parent, (it) => !ts.isObjectLiteralExpression(it) && !ts.isPropertyAssignment(it))?.kind ===
      ts.SyntaxKind.CallExpression;
  const [outermost, ...inner] = value.slots;
  return outermost
    ? [...inner.filter((slot) => isArgument(slot) && !outsideUseOf(slot.node, board)).reverse(), outermost]
    : [];
}

/** A longer list of ids in a condition would be harder to keep than to migrate by hand. */
const MAX_GATED_IDS = 3;

export interface Gate {
  condition: string;
  /** What the condition needs in order to name the model. */
  edits: Edit[];
}

/** An expression that is the model id at `place` for all requests that pass there. */
function modelAt(job: Job, board: Board, place: ts.Node): { code: string; edits: Edit[] } | undefined {
  const isEveryones = ({ node }: Slot): boolean =>
    !board.dissenter(place, `model slot ${node.pos}`, (user) =>
      commonSlots(user.request.field("model")).some((it) => it.node === node),
    );
  const slots = commonSlots(job.request.field("model")).filter(isEveryones);
  const named = slots.find(
    ({ value }) => descendants(value, ts.isStringLiteralLike).length === 0 && isPortable(value, place),
  );
  if (named) return { code: operandCode(named.value), edits: [] };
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

/** A condition on the model that is true at `place` for its users that are `inside`, and for no others. */
export function modelGate(
  job: Job,
  board: Board,
  place: ts.Node,
  question: string,
  inside: (user: Job) => boolean,
): Gate | undefined {
  return board.once(place, `gate ${question}`, () => {
    const users = [...board.usersOf(place)];
    const idsOf = (jobs: Job[]): (string | undefined)[] =>
      [...new Set(jobs.map(({ finalId }) => finalId))].sort((a = "", b = "") => (a < b ? -1 : 1));
    const outsiders = users.filter((user) => !inside(user));
    const [ins, outs] = [idsOf(users.filter(inside)), idsOf(outsiders)];
    const canExclude = !outsiders.some(({ request }) => request.runtimeIds.length > 0);
    const isOpenEnded = ins.some((id) => !/claude/i.test(id ?? ""));
    const byExclusion = isOpenEnded || (canExclude && ins.length > MAX_GATED_IDS);
    const isUnclear = (byExclusion && !canExclude) || (byExclusion ? outs : ins).length > MAX_GATED_IDS;
    const model = isUnclear || ins.some((id) => outs.includes(id)) ? undefined : modelAt(job, board, place);
    const tests = (byExclusion ? outs : ins).map(
      (id = "") => `${model?.code} ${byExclusion ? "!==" : "==="} ${stringCode(id, place)}`,
    );
    const condition = byExclusion ? tests.join(" && ") : tests.length > 1 ? `(${tests.join(" || ")})` : tests[0];
    // With nobody to tell apart, a constant only for the condition would be noise.
    const isNeedless = outs.length === 0 && job.request.runtimeIds.length === 0 && (model?.edits.length ?? 0) > 0;
    return model && condition && !isNeedless ? { condition, edits: model.edits } : undefined;
  });
}

/** Whether the compiler would reject the feature at `node`, for the SDK's age. */
export function typesLack(request: Request, feature: SdkFeature, node: ts.Node): boolean {
  const { sdk } = request.sink;
  return sdk !== undefined && !sdkHas(sdk.version, feature) && isChecked(node) && !isCastAway(request, node);
}

/** The value is built under the project's own loose type, and reaches the SDK only through a cast. */
function isCastAway({ sink }: Request, node: ts.Node): boolean {
  const isCast = /\bas (any|never|unknown)\b/.test(sink.call.getText().slice(-200));
  const expected = expectedType(node);
  return isCast && expected !== undefined && (expected.has("record") || expected.has("any"));
}
