/** The Reply proof for a framework's own parts. Its dialect has seen to the reads by position. */
import { skipParts } from "../../dialects/ai-sdk/readers.js";
import type { Addition } from "../../dialects/blocks.js";
import type { Parts } from "../../dialects/dialect.js";
import { stringCode } from "../../edits/code.js";
import { insertFirst } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { declaredType } from "../../flow/expected.js";
import type { Holder } from "../../flow/flow.js";
import type { Objection } from "../../requests/replies/objection.js";
import { objectionsInClients, objectionsToParts } from "../../requests/replies/parts.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn } from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { additionsOf, mayHaveThought } from "./additions.js";
import { proveFrameworkHistory } from "./history.js";
import { iteratedList } from "./mend-reader.js";
import { holdFor, holdOncePerReader } from "./readers.js";
import { warnInSilentCatches } from "./silent-catch.js";

const RULE = "content-index";

export function proveFrameworkReply(job: Job, board: Board): void {
  const { request } = job;
  for (const guard of guardsOf(job)) warnInSilentCatches(job, board, guard);
  // A request that was forced only at times had text before.
  const additions = additionsOf(job).filter((it) => it === "thinking" || request.alwaysForced);
  const parts = additions.length > 0 ? request.dialect.framework?.parts?.(request) : undefined;
  if (!parts) return;
  if (additions.includes("thinking")) proveFrameworkHistory(job, parts, board);
  const { filterable, others } = request.reply.once(`parts ${additions.join()}`, () =>
    objectionsToParts(parts, additions),
  );
  // Another request through the same call needs its text.
  const mayDropText = !board.dissenter(request.sink.call, "always forced", (user) => user.request.alwaysForced);
  const dropped = additions.filter((it) => it === "thinking" || mayDropText);
  const skipped = dropped.map((it) => (it === "thinking" ? parts.reasoning.type : "text")).toSorted();
  const isMended = (objection: Objection): boolean =>
    dropped.includes(objection.trail.specimen.addition) && filter(job, objection, skipped);
  const open = [
    ...filterable.filter((objection) => !isMended(objection)),
    ...inClients(parts, additions, board).filter((objection) => !filter(job, objection, [parts.reasoning.type])),
  ];
  const skips = new Set<ts.Node>();
  const unskipped = others.filter((objection) => !skipReasoning(job, objection, skips));
  holdOncePerReader(job, [...open, ...unskipped].map(holdFor));
}

/** The calls after which the dialect has put code that throws. */
function guardsOf({ changes }: Job): ts.Node[] {
  return changes.flatMap((change) => {
    const isGuard = change.kind === "edit" && change.rule === "missing-tool-call";
    return isGuard && change.edits.some((it) => it.kind === "splice" && it.text.includes("throw ")) ? change.at : [];
  });
}

function inClients(parts: Parts, additions: readonly Addition[], board: Board): Objection[] {
  if (!parts.reachesClient || !additions.includes("thinking")) return [];
  return board.once(board, "parts in clients", () => objectionsInClients(board.project, parts));
}

function filter(job: Job, { holder, reason }: Objection, skipped: readonly string[]): boolean {
  const isOfList = reason === "blocks-counted" || reason === "read-by-position";
  const list = isOfList ? holder.node : iteratedList(holder)?.node;
  if (!list || !ts.isLeftHandSideExpression(list as ts.Expression)) return false;
  if (isOfList && !accessOn(list)) return false;
  if (
    isChecked(list) &&
    declaredType(list as ts.Expression)
      ?.element()
      .lacks("type")
  )
    return false;
  const message = `Leaves out the ${skipped.join(" and ")} parts, which this code was not written for.`;
  job.fix(RULE, list, message, skipParts(list, skipped));
  return true;
}

/** Lets a loop over a stream's parts pass over reasoning. `done` are the loops that already do. */
function skipReasoning(job: Job, { holder, trail }: Objection, done: Set<ts.Node>): boolean {
  const loop = trail.specimen.role === "event" ? loopHandingOut(holder) : undefined;
  if (!loop || mayHaveThought(job) || loop.statement.getText().includes("reasoning")) return false;
  const name = loop.initializer.getLastToken()?.getText() ?? "";
  if (done.has(loop)) return true;
  done.add(loop);
  const code = `if (${name}.type.startsWith(${stringCode("reasoning", loop)})) continue${styleAt(loop).semi}`;
  const message = "Passes over the reasoning parts, which this code was not written for.";
  job.fix(RULE, loop.initializer, message, insertFirst(loop.statement, code));
  return true;
}

function loopHandingOut({ node, path, from }: Holder): ts.ForOfStatement | undefined {
  const isPart = ts.isVariableDeclaration(node) && ts.isIdentifier(node.name) && !node.type && path.length === 0;
  const loop = isPart ? node.parent.parent : undefined;
  return loop && ts.isForOfStatement(loop) ? loop : from && loopHandingOut(from);
}
