import type { Wanted } from "../../dialects/blocks.js";
import { holdOf } from "../../dialects/hold.js";
import { hasPassedTurn } from "../../requests/replies/lineage.js";
import { isLogged } from "../../requests/replies/logging.js";
import { objectionsTo } from "../../requests/replies/objections.js";
import { positionalReads, usesOfBlock } from "../../requests/replies/positional.js";
import { firstBlockMayChange, mayStartWithThinking } from "../../rules/content-index.js";
import { contains, enclosingFunction } from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { additionsOf } from "./additions.js";
import { Mender, servesAnyList } from "./mend-reader.js";
import { isFilteredBefore } from "./mend-reply.js";
import { proveReaders } from "./readers.js";
import { groupsOf, selectByType, type Group } from "./select-by-type.js";
import { proveThinkingReaders } from "./thinking-readers.js";

const RULE = "content-index";

function isAtRisk({ request, aim, status, thinksNow }: Job): boolean {
  if (aim) return firstBlockMayChange(request, aim, thinksNow);
  return status === "idle" && mayStartWithThinking(request);
}

/** Reports every read of a reply by position, and proves or mends the other readers. */
export function contentIndex(job: Job, board: Board): void {
  const { request, aim } = job;
  if (request.dialect.framework) return;
  const atRisk = isAtRisk(job);
  const mender = new Mender(job, board);
  const isSafe = ([{ node }]: Group): boolean => !aim?.unforce && isFilteredBefore(job, node);
  const groups = groupsOf(positionalReads(request)).filter((reads) => matters(reads) && !isSafe(reads));
  const isFiltered = filtersOnce(job, mender, groups);
  for (const reads of isFiltered ? [] : groups) {
    if (atRisk) mendRead(job, board, mender, reads);
    else hintAt(job, reads);
  }
  if (!aim) return;
  proveThinkingReaders(job, aim, board, mender);
  if (!isFiltered) proveReaders(job, board, mender);
}

/** Where one function would need several filters, one filter of the whole reply reads better. */
function filtersOnce(job: Job, mender: Mender, groups: readonly Group[]): boolean {
  const { request } = job;
  if (request.sink.answer !== "message" || additionsOf(job).join() !== "thinking" || request.tools.length > 0)
    return false;
  const objections = request.reply.once("thinking", () => objectionsTo(request, "thinking"));
  const readers = [...objections.map(({ at }) => at), ...groups.map(([{ node }]) => node)];
  const scope = enclosingFunction(request.sink.call) ?? request.sink.call.getSourceFile();
  const isCrowded = objections.some(({ reason }) => reason === "blocks-counted") && readers.length > 1;
  return isCrowded && readers.every((it) => contains(scope, it)) && mender.filterReply("thinking");
}

/** Nothing is ever added at the end, and a log line that tests the block's type cannot fail. */
function matters(reads: Group): boolean {
  const isOnlyLogged = reads.every(({ node }) => isLogged(node)) && usesOfBlock(reads).testsType;
  return !reads[0].fromEnd && !isOnlyLogged;
}

/** A held request's reads are dealt with by the run that moves it. */
function hintAt(job: Job, [{ node }]: Group): void {
  if (job.status === "held") return;
  job.hint(
    RULE,
    node,
    "This picks a block by position, which works only while the request does not think. Select it by `type`.",
  );
}

/** Mocks and adapters for other providers often make up a reply whose text has no `type`. */
function makesUntypedBlocks({ project: { workspace, search } }: Board): boolean {
  const firstBlock = /\bcontent:\s*\[\s*\{\s*text:[^}]*\}/;
  return search.filesMatching(firstBlock).some((path) => !firstBlock.exec(workspace.raw(path))?.[0].includes("type:"));
}

/** The ways to select the block, best first. */
function selectionsFor(job: Job, board: Board, reads: Group, readers: readonly Job[]): Wanted[] {
  const { request } = job;
  const { wanted } = usesOfBlock(reads);
  // Whatever the code made of the first block, it gets the same one once thinking is left out.
  const same: Wanted[] = additionsOf(job).join() === "thinking" ? ["not thinking"] : [];
  if (wanted.has("other")) return [];
  if (wanted.size !== 1) {
    // With no call to find, the read falls back to the first block. A request that may call and need not loses that.
    const isSure = (user: Job): boolean => user.request.alwaysForced || user.request.tools.length === 0;
    if (request.alwaysForced) return readers.every(isSure) ? ["tool_use"] : [];
    return readers.some((user) => user.request.alwaysForced && user.aim?.unforce) ? [] : same;
  }
  if (wanted.has("tool_use")) return ["tool_use"];
  const lacksTypes =
    request.dialect.blocks.typeKey && board.once(board, "untyped blocks", () => makesUntypedBlocks(board));
  return lacksTypes ? [...same, "text"] : ["text"];
}

function mendRead(job: Job, board: Board, mender: Mender, reads: Group): void {
  const isInHelper = servesAnyList(reads[0].list);
  if (isInHelper && job.aim && additionsOf(job).length === 0) return;
  // The types of a history are unions of lists, which a filter does not narrow.
  const isTypedTurn = reads.length > 1 && isChecked(reads[0].node) && hasPassedTurn(reads[0].list);
  const listType = job.request.reply.contentTypeAt(reads[0].list);
  const readers = mender.readersOf(reads[0].list.node);
  const isMixed = new Set(readers.map(({ request }) => request.alwaysForced)).size > 1;
  const servesBoth = isMixed && usesOfBlock(reads).wanted.size !== 1;
  const attempts = (isInHelper || isTypedTurn ? [] : selectionsFor(job, board, reads, readers)).map((type) => ({
    type,
    edits: selectByType(job, reads, type, listType, servesBoth),
  }));
  const { type, edits } = attempts.find((attempt) => attempt.edits) ?? {};
  if (edits && (job.aim || board.allows(RULE, edits))) {
    job.edit(RULE, edits);
    const selected = type === "not thinking" ? "the first block that is not thinking" : `the \`${type}\` block by type`;
    for (const { node } of reads) job.fix(RULE, node, `Selects ${selected}: another block can now come first.`, []);
    return;
  }
  // With the added blocks left out, every position is what it was.
  const takesFilter = isInHelper || (!servesBoth && !usesOfBlock(reads).wanted.has("other"));
  if (job.aim && takesFilter && mender.filterOnWayTo(reads[0].list)) return;
  if (job.aim && additionsOf(job).join() === "thinking" && mender.filterReply("thinking")) return;
  const hold = holdOf("read-by-position", reads[0].node, {});
  if (job.aim) job.hold(hold);
  else
    job.review(
      RULE,
      hold.at,
      `${hold.reason} ${hold.step}`,
      "select this block by type; a thinking block can come first.",
    );
}
