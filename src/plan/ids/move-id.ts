import { anywhereIn } from "../../flow/anywhere.js";
import { ts } from "../../syntax/compiler.js";
import { evaluate } from "../../flow/evaluate.js";
import { readsOf } from "../../flow/flow.js";
import { descendants, enclosingFunction, keyOf, statementOf, unwrap, valueOfProperty } from "../../syntax/nodes.js";
import type { Value } from "../../flow/values.js";
import { stringCode } from "../../edits/code.js";
import { replaceString, replaceValue, type Edit } from "../../edits/edit.js";
import type { Board } from "../board.js";
import { findModel, type Model } from "../../claude/models.js";
import { goalOf, type Intent } from "../intent.js";
import { holdMarker } from "../markers.js";
import { withoutRerun, type Job } from "../job.js";
import { remember } from "../../model/remember.js";
import type { Move } from "../../requests/ids/move.js";
import { usesOfId, type IdUses } from "../../requests/ids/uses.js";

const usesByLiteral = new WeakMap<ts.Node, Map<string, IdUses>>();

/** Changes the id where it is written, if everything that depends on it can follow. */
export function model(job: Job, intent: Intent, board: Board): void {
  const { request } = job;
  const { idValue, id: from } = request;
  const to = intent.newId;
  if (intent.runtime) reportSource(job, intent);
  if (request.model?.retired && board.options.keepModel && idValue) {
    job.review(
      "model",
      idValue.node,
      `${from} is retired, so this request fails until it moves. Run without --keep-model.`,
      holdMarker(`${from} is retired: move it to ${intent.goal.id}.`),
    );
  }
  if (!idValue || from === undefined || to === undefined) return;
  if (request.platform === "foundry") {
    const remedy = `Deploy ${to} under that name, then run with --unsafe.`;
    job.hold({
      rule: "model",
      at: idValue.node,
      reason: "On Foundry the id names a deployment, and the new one may not exist.",
      remedy,
    });
  }

  const literal = idValue.node;
  const usesOf = (node: ts.Node): IdUses => {
    const byTarget = remember(usesByLiteral, node, () => new Map<string, IdUses>());
    return remember(byTarget, `${from} ${to}`, () =>
      usesOfId({ literal: node, from, to }, (it) => board.isPartOfRequest(it)),
    );
  };
  const uses = usesOf(literal);
  // A request on a retired model fails today, so a figure that needs checking is no reason to leave it failing.
  const retired = request.model?.retired === true;
  // The reply names the model too, and is looked up in the same tables.
  const echoes = readsOf(request.reply.message.holders, "model").map(({ node }) => usesOf(node));
  const dependents = [...uses.dependents, ...echoes.flatMap((echo) => echo.dependents)];
  const blockers = dependents.filter(({ survives, follows }) => !follows && !(survives && retired));
  // The id may also reach a request whose callers were not all followed.
  const isStuck = (user: Job): boolean => user.status === "held" && user.request.id === undefined;
  const stuckAt = (sink: ts.Node): Job | undefined => board.dissenter(sink, "not stuck", (user) => !isStuck(user));
  const other =
    board.dissenter(literal, `moves to ${to}`, (user) => user.aim?.newId === to) ??
    board.once(literal, "stuck", () => uses.sinks.map(stuckAt).find(Boolean));
  const isBlocked = blockers.length > 0 || other !== undefined;
  const atRequest =
    isBlocked && (retired || other?.status === "idle" || other?.status === "ignored")
      ? editAtRequest(job, board, idValue, to)
      : undefined;
  const moves = atRequest !== undefined || !isBlocked || (!other && board.options.unsafe === true);

  for (const dependent of dependents) {
    const { at, reason, remedy } = dependent;
    if (!moves && blockers.includes(dependent)) job.hold(dependent);
    else if (moves && !(atRequest && dependent.follows)) {
      const message = `${reason} ${withoutRerun(remedy)}`;
      job.review("model", at, message, message);
    }
  }
  if (!moves) return other && board.holdFor(job, other, "model", literal, "model id");
  const message = retired ? `${from} is retired and its requests fail. Moved to ${to}.` : `Moved ${from} to ${to}.`;
  const edits = atRequest ?? [replaceString(literal, to), ...uses.widenings];
  job.fix("model", edits[0]?.at ?? literal, message, [
    ...edits,
    ...loggedIds(job, board, from, to, atRequest !== undefined),
  ]);
  job.settings.set("model", to);
  hintAtTwin(job, board, intent.goal, { literal, from, to });
}

/** Two ids that the request chooses between can have one target. */
function hintAtTwin(job: Job, board: Board, goal: Model, { literal, from, to }: Move): void {
  const isSameTarget = (id: string): boolean =>
    findModel(id) !== undefined && goalOf(findModel(id), board.options) === goal;
  const twin = job.request
    .field("model")
    .find((it) => it.kind === "literal" && it.value !== from && isSameTarget(String(it.value)));
  if (twin)
    job.hint(
      "model",
      literal,
      `This and the other id that can be chosen here both become ${to}, so the choice no longer matters.`,
    );
}

function editAtRequest(job: Job, board: Board, idValue: Value, to: string): Edit[] | undefined {
  if (job.request.field("model").length > 1) return undefined;
  const level = job.request.levelOfValue(idValue);
  const slot = idValue.slots.findLast(
    ({ node, value, frame }) =>
      job.request.levelOf(frame) === level &&
      unwrap(value) !== idValue.node &&
      !board.dissenter(
        node,
        `own id ${to}`,
        (user) => user.aim?.newId === to && user.request.idValue?.node === idValue.node,
      ),
  );
  const isPassedOn = level < job.request.levels.length - 1;
  const blockedDownstream =
    isPassedOn &&
    usesOfId({ literal: slot?.value ?? idValue.node, from: job.request.id ?? "", to }, (node) =>
      board.isPartOfRequest(node),
    ).dependents.some(({ survives }) => !survives);
  return slot && !blockedDownstream ? [replaceValue(slot.value, stringCode(to, slot.node))] : undefined;
}

/** An id that is logged beside the reply's `usage` describes this request, and so moves with it. */
function loggedIds(job: Job, board: Board, from: string, to: string, constantStays: boolean): Edit[] {
  const { levels, reply } = job.request;
  const records = reply.usageRecords.filter((record) =>
    levels.some(({ call }) => enclosingFunction(call) === enclosingFunction(record)),
  );
  const isOnlyRequest = (record: ts.Node): boolean =>
    levels.every(
      ({ call }) =>
        enclosingFunction(call) !== enclosingFunction(record) ||
        !board.dissenter(call, `logs ${to}`, (user) => user.aim?.newId === to),
    );
  return records.filter(isOnlyRequest).flatMap((record) => {
    const parts = ts.isCallExpression(record)
      ? [...record.arguments]
      : descendants(record, ts.isObjectLiteralElement).flatMap(
          (it) => (/model/i.test(keyOf(it) ?? "") && valueOfProperty(it)) || [],
        );
    const withDefaults = parts.map((part) =>
      ts.isBinaryExpression(part) && ts.isStringLiteralLike(part.right) ? part.right : part,
    );
    return withDefaults.flatMap((part) => {
      if (ts.isStringLiteralLike(part)) {
        const isFree = part.text === from && board.usersOf(part).size === 0;
        const uses = isFree ? usesOfId({ literal: part, from, to }, () => false) : undefined;
        for (const { at, reason, remedy } of uses?.dependents ?? [])
          job.review("model", at, `${reason} ${remedy}`, reason);
        return uses?.dependents.every(({ survives }) => survives) ? [replaceString(part, to), ...uses.widenings] : [];
      }
      const isConstant =
        constantStays &&
        !ts.isCallExpression(record) &&
        evaluate(part, anywhereIn(board.project)).every(({ node }) => node === job.request.idValue?.node);
      return isConstant && usesOfId({ literal: part, from, to }, () => false).dependents.length === 0
        ? [replaceValue(part, stringCode(to, part))]
        : [];
    });
  });
}

function reportSource(job: Job, { goal, newId }: Intent): void {
  const { runtimeIds, idValue } = job.request;
  const source = runtimeIds.find(({ node }) => /\benv\b/i.test(node.getText())) ?? runtimeIds[0];
  if (!source) return;
  if (job.request.isFromMenu) {
    const list = statementOf(source.node) ?? source.node;
    const message =
      "The model is chosen from this list at run time, so its entries stay. The requests that use it now suit the newer models too: add those, and drop the retired ones.";
    return job.review("model", list, message, "add the 5.5 models to this list; its requests are ready for them.");
  }
  // A source deep in a general helper, such as a settings reader, says less than the place where it becomes the model.
  const near = idValue?.node ?? source.slots.at(-1)?.value ?? source.node;
  const at = near.getSourceFile() === source.node.getSourceFile() ? source.node : near;
  const text =
    ts.isParameter(source.node) || ts.isBindingElement(source.node)
      ? source.node.name.getText()
      : source.node.getText();
  const name = at === source.node && /^[\w$.?()"'[\]]{1,60}$/.test(text) ? text : undefined;
  const variable = /\benv\b.*?([A-Z][A-Z\d_]+)\W*$/.exec(name ?? "")?.[1];
  const moved = newId ? "The default moved, and the" : "The";
  if (source.kind === "text" && !job.request.idValue) {
    const message = `The id is put together here, so it was not moved. The request suits the old and the new model alike: make the id ${goal.id}.`;
    return job.review("model", at, message, `make this id ${goal.id}.`);
  }
  const message = `The model comes from ${name ? `\`${name}\`` : "a setting"} at run time. ${moved} request suits the old and the new model alike. Set the deployed value to ${goal.id}.`;
  const marker = variable
    ? `set ${variable} to ${goal.id} where it is deployed.`
    : `this model is set at run time; move that value to ${goal.id}.`;
  job.notes.push({ rule: "model", status: "review", at, message, marker, marksOnce: variable !== undefined });
}

/** Says what there is to know about the model of a request that this run leaves alone. */
export function explainKeptModel(job: Job): void {
  const { id, idValue, model: known, runtimeIds, sink, isFromMenu } = job.request;
  const [source] = runtimeIds;
  if (idValue && known?.id === "claude-haiku-4-5") {
    job.hint("model", idValue.node, `${id} has no end date and stays. To move it, run with --from ${known.id}.`);
  } else if (idValue && !known && /claude/i.test(id ?? "")) {
    const message = `${id} matches no Claude model that this tool knows, so its request is left alone and may fail with HTTP 404. Check the spelling.`;
    job.notes.push({
      rule: "leftover-reference",
      status: id?.startsWith("claude-") ? "review" : "hint",
      at: idValue.node,
      message,
    });
  } else if (source && (isFromMenu || (id === undefined && !sink.shared))) {
    const at = (isFromMenu ? statementOf(source.node) : source.slots[0]?.node) ?? sink.call;
    const step = isFromMenu
      ? "chosen from this list at run time, so its entries stay. Add the 5.5 models"
      : "set at run time, and no id for it is written here. Move the stored value to a 5.5 model";
    job.hint("model", at, `The model is ${step}; these think unless told not to, which counts against \`max_tokens\`.`);
  }
}
