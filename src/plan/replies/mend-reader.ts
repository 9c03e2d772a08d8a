/** Small edits that let a reader see only what it was written for. */
import type { Addition, Wanted } from "../../dialects/blocks.js";
import { follow, type Holder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { asList } from "../../requests/replies/channels.js";
import { waysOut } from "../../requests/replies/departures.js";
import { isPickedBlindly } from "../../requests/replies/positional.js";
import { isSentBack } from "../../requests/replies/sent-back.js";
import { ownListBefore } from "../../requests/replies/lineage.js";
import type { Objection } from "../../requests/replies/objection.js";
import { isNamedIn } from "../../requests/replies/specimens.js";
import type { Trail } from "../../requests/replies/trail.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, callTaking, methodCalledOn } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { additionsOf, mayComeBack, mayHaveThought, reasonsInToolLoop } from "./additions.js";
import { blockTest, filtered, mayNameThinking, withoutNarrowing } from "./block-code.js";
import { mendDelta } from "./mend-delta.js";
import { filterReply } from "./mend-reply.js";
import { listenerBefore, loopBefore, returnEarly, skipThinkingEvents } from "./mend-stream.js";

const RULE = "content-index";
const ONLY_CALLS = "Takes only the tool calls, as text and thinking can now come with them.";
const NO_THINKING = "Leaves out thinking blocks, which this code was not written for.";
const NOT_SENT_BACK =
  "Keeps thinking blocks out of the history: one that is sent back after changed turns can be a 400.";

/** Each method is false if no edit is sure to keep what the code did. */
export class Mender {
  private readonly mended = new Map<ts.Node, Wanted>();
  private readonly wholeReplies = new Map<Addition, boolean>();
  private readonly listeners = new Map<ts.Node, boolean>();
  private skipsEvents: boolean | undefined;

  constructor(
    private readonly job: Job,
    private readonly board: Board,
  ) {}

  mend(objection: Objection): boolean {
    const { role, addition } = objection.trail.specimen;
    if (role !== "block") return this.mendEvent(objection);
    // Text ahead of a call may be what the author's fallback is for, which a filter would take away.
    if (objection.reason === "prose-taken-for-answer") return false;
    if (this.isReplyFiltered(addition)) return true;
    const listener = listenerBefore(this.job, objection);
    if (listener)
      return remember(this.listeners, listener, () => returnEarly(this.job, listener)) && addition === "thinking";
    // An index or a type guard that is worked out from the list as it is would not fit a filtered one.
    const isLocal = !isPickedBlindly(objection.holder) && !isNarrowedAsWhole(objection.holder);
    return (isLocal && this.mendBlocks(objection)) || this.filterReply(addition);
  }

  private isReplyFiltered(addition: Addition): boolean {
    return this.job.request.sink.answer === "message" && this.wholeReplies.get(addition) === true;
  }

  private mendBlocks({ reason, holder, trail }: Objection): boolean {
    if (reason === "blocks-counted" || reason === "read-by-position") return this.filterBefore(holder, trail);
    const list = iteratedList(holder);
    if (list && !servesAnyList(list)) return !this.isRebuiltForToolLoop(list) && this.filter(list, trail);
    return (list ?? holder).path.length > 0 && this.filterBefore(list ?? holder, trail);
  }

  private isRebuiltForToolLoop({ node, frame }: Holder): boolean {
    const method = reasonsInToolLoop(this.job) ? methodCalledOn(node) : undefined;
    return method?.name === "map" && isSentBack(follow([asList({ node: method.call, frame })]));
  }

  private mendEvent(objection: Objection): boolean {
    const { job, board } = this;
    if (objection.reason === "delta-assumed" && mendDelta(job, objection)) return true;
    const loop = objection.key === "index" ? undefined : loopBefore(job, objection);
    return loop !== undefined && (this.skipsEvents ??= skipThinkingEvents(job, board, loop));
  }

  /** Filters the blocks on their way from the reply to `holder`. */
  filterBefore(holder: Holder, trail: Trail): boolean {
    const list = this.ownList(holder, trail);
    if (!list) return false;
    return !this.feedsToolLoop(list) && this.filter(list, trail);
  }

  private feedsToolLoop(list: Holder): boolean {
    const { job, board } = this;
    if (!reasonsInToolLoop(job)) return false;
    const flow = follow([list]);
    return isSentBack(flow) || (waysOut(flow).length > 0 && mayComeBack(job, board));
  }

  /** The same, for a holder of the reply's content. */
  filterOnWayTo({ node }: Holder): boolean {
    const trails = additionsOf(this.job).flatMap((addition) => this.job.request.reply.trailsOf(addition));
    const lists = trails.flatMap((trail) =>
      trail.lists.filter((it) => it.node === node).map((list) => ({ list, trail })),
    );
    return lists.length > 0 && lists.every(({ list, trail }) => this.filterBefore(list, trail));
  }

  keepOutOfHistory(holder: Holder, trail: Trail): boolean {
    const list = this.ownList(holder, trail);
    return (list !== undefined && this.filter(list, trail, NOT_SENT_BACK)) || this.filterReply("thinking");
  }

  /** Filters the blocks of the whole reply, as soon as it has arrived. */
  filterReply(addition: Addition): boolean {
    return remember(this.wholeReplies, addition, () => filterReply(this.job, this.board, addition));
  }

  /** Code further on may use or send back the thinking that another request through the list asks for. */
  private ownList(holder: Holder, trail: Trail): Holder | undefined {
    const list = trail.specimen.role === "block" ? ownListBefore(holder, trail) : undefined;
    return list && !this.readersOf(list.node).some(mayHaveThought) ? list : undefined;
  }

  private filter(list: Holder, trail: Trail, why = NO_THINKING): boolean {
    const { job, board, mended } = this;
    const node = list.node as ts.Expression;
    if (this.isFilteredBy(list, trail)) return true;
    const wanted = this.wantedAt(list, trail);
    if (!wanted || mended.has(node)) return false;
    const type = job.request.reply.contentTypeAt(list);
    const test = blockTest(job.request.dialect, wanted, type, node);
    // A narrower type would turn the reader's own tests of `type` into errors.
    const isNarrowed = sourceOf(node).typed && !type.has("any");
    const staysWide = isNarrowed && mayTestType(list, trail, wanted);
    // What was only passed on could be missing, as it is from an error's body.
    const isSure = job.request.sink.sdk !== undefined && !node.getText().includes("?.");
    const mayBeMissing = !isIterated(node) && !accessOn(node) && !isSure;
    const edits = filtered(node, staysWide ? withoutNarrowing(test) : test, mayBeMissing);
    if (!isIterated(node) && !board.allows(RULE, edits)) return false;
    mended.set(node, wanted);
    job.fix(RULE, node, wanted === "tool_use" ? ONLY_CALLS : why, edits);
    return true;
  }

  /** A filter here, or on the way here, already leaves the specimen out. */
  private isFilteredBy({ node, from }: Holder, trail: Trail): boolean {
    const kept = this.mended.get(node);
    const isLeftOut = kept === "tool_use" || (kept !== undefined && trail.specimen.addition === "thinking");
    return isLeftOut || (from !== undefined && this.isFilteredBy(from, trail));
  }

  private wantedAt(list: Holder, { specimen }: Trail): Wanted | undefined {
    const { request } = this.job;
    const { node } = list;
    const type = request.reply.contentTypeAt(list);
    const lacksKinds = isChecked(node) && !type.has("any") && type.element().lacks("type");
    if (type.has("opaque") || (lacksKinds && request.dialect.blocks.typeKey)) return undefined;
    const users = this.readersOf(node);
    const isForAll = (holds: (user: Job) => boolean): boolean => users.includes(this.job) && users.every(holds);
    if (isForAll(({ request: user }) => user.alwaysForced && !user.mayForceServerTool)) return "tool_use";
    if (specimen.addition === "prose" || isNamedIn(readerOf(node), specimen)) return undefined;
    if (mayNameThinking(request, type, node)) return "not thinking";
    return isForAll((user) => user.request.tools.length === 0) ? "text" : undefined;
  }

  /** The requests whose blocks can be in the list. */
  readersOf(list: ts.Node): Job[] {
    const { board } = this;
    const byList = board.once(board, "lists of blocks", () => {
      const jobs = new Map<ts.Node, Job[]>();
      for (const job of board.jobs.filter(({ request }) => !request.dialect.framework))
        for (const { node } of job.request.reply.content.holders) remember(jobs, node, () => []).push(job);
      return jobs;
    });
    return byList.get(list) ?? [];
  }
}

/** Whether code after a filter at `list` could compare a block's `type` with one that the filter leaves out. */
function mayTestType(list: Holder, trail: Trail, wanted: Wanted): boolean {
  const { node } = list;
  if (wanted !== "not thinking") return !isIterated(node) || /\btype\b/.test(readerOf(node).getText());
  const comesAfter = ({ from }: Holder): boolean => from !== undefined && (from === list || comesAfter(from));
  const isRead = (it: Holder): boolean => comesAfter(it) && (isIterated(it.node) || accessOn(it.node) !== undefined);
  return !isIterated(node) && !callTaking(node) && trail.lists.some(isRead);
}

function isNarrowedAsWhole({ node }: Holder): boolean {
  return isChecked(node) && methodCalledOn(node)?.name === "every";
}

function isIterated(node: ts.Node): boolean {
  const isLoop = ts.isForOfStatement(node.parent) && node.parent.expression === node;
  return (
    isLoop || /^(map|flatMap|forEach|reduce|every|some|filter|find|entries)$/.test(methodCalledOn(node)?.name ?? "")
  );
}

/** The list whose loop or callback hands out the block. */
export function iteratedList(holder: Holder): Holder | undefined {
  const { node, path, from } = holder;
  if (path.length === 0) return from && iteratedList(from);
  return path.length === 1 && ts.isExpression(node) && isIterated(node) ? holder : undefined;
}

/** A helper that is given the list, and reads nothing of a block, may be given any other. */
export function servesAnyList({ node }: Holder): boolean {
  const declaration = ts.isIdentifier(node) ? declarationOf(node) : undefined;
  const helper = declaration && ts.isParameter(declaration) ? declaration.parent : undefined;
  const isOfBlocks = declaration !== undefined && /Block|content/i.test(declaration.getText());
  return helper !== undefined && !isOfBlocks && !/\b(type|text|input|toolUse)\b/.test(helper.getText());
}

function readerOf(list: ts.Node): ts.Node {
  return ts.isForOfStatement(list.parent) ? list.parent.statement : (methodCalledOn(list)?.call ?? list);
}
