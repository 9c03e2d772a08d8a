/** Requests that share code get an output format together or not at all. It is settled before any of them is drafted. */
import type { Edit } from "../../edits/edit.js";
import { readsOf, type Holder } from "../../flow/flow.js";
import { messageOf } from "../../model/errors.js";
import { remember } from "../../model/remember.js";
import { isForcedMessage, Misfit } from "../../requests/extraction.js";
import { ts } from "../../syntax/compiler.js";
import { enclosingFunction } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { conversionOf, type Conversion } from "./conversion.js";

export type Decisions = Map<Job, Conversion | Misfit>;

const barredByBoard = new WeakMap<Board, Map<Job, Misfit>>();

function barredOn(board: Board): Map<Job, Misfit> {
  return remember(barredByBoard, board, () => new Map<Job, Misfit>());
}

/** For each request that loses its forcing. */
export function decisionsOf(board: Board): Decisions {
  return board.once(board.project, "structured output", () => {
    const forced = board.jobs.filter(({ aim, request }) => aim?.unforce && isForcedMessage(request));
    const decisions: Decisions = new Map(
      forced.map((job) => [job, barredOn(board).get(job) ?? ownDecision(job, board)]),
    );
    while (dropDependants(decisions, board));
    return decisions;
  });
}

/** A shape that trips the conversion still gets the ordinary migration. */
function ownDecision(job: Job, board: Board): Conversion | Misfit {
  try {
    return conversionOf(job, board);
  } catch (error) {
    return new Misfit(`its code could not be analysed (${messageOf(error)})`);
  }
}

export function convertedIn(decisions: Decisions): Map<Job, Conversion> {
  return new Map([...decisions].flatMap(([job, it]) => (it instanceof Misfit ? [] : [[job, it] as const])));
}

/** Drops the requests that depend on one that keeps its tool. False if there are none. */
function dropDependants(decisions: Decisions, board: Board): boolean {
  const converted = convertedIn(decisions);
  const replies = new Set([...converted].flatMap(([job, conversion]) => replyNodes(job, conversion)));
  const disputed = disputedNodes([...converted.values()]);
  const keepers = new Map<Iterable<Job>, Job | undefined>();
  const misfits = [...converted].flatMap(([job, conversion]): [Job, Misfit][] => {
    const other = partnersOf(conversion, board)
      .map((partners) => remember(keepers, partners, () => [...partners].find((it) => !converted.has(it))))
      .find(Boolean);
    if (other) return [[job, sharedWith(other, board)]];
    const source = conversion.sources.find((node) => !replies.has(node));
    if (source) return [[job, new Misfit("the code that reads its reply also gets other values", source)]];
    const at = editsOf(conversion).find((edit) => disputed.has(edit.at))?.at;
    return at ? [[job, new Misfit("another request needs this code in another form", at)]] : [];
  });
  for (const [job, misfit] of misfits) decisions.set(job, misfit);
  return misfits.length > 0;
}

function sharedWith({ request }: Job, board: Board): Misfit {
  return new Misfit(`it shares code with a request in ${board.fileOf(request.outermostCall)} that gets no format`);
}

function replyNodes({ request: { reply } }: Job, { reads }: Conversion): ts.Node[] {
  const flows = [reply.result, reply.message, reads.blocks];
  return flows.flatMap(({ holders, carriers }) => [...holders, ...carriers]).map(({ node }) => node);
}

/** The requests that pass the object with the tool, the guard, or a rewritten reader, in one group for each. */
function partnersOf({ extraction, guard, reads }: Conversion, board: Board): Iterable<Job>[] {
  const readers = readersByNode(board);
  const onWayTo = (holder: Holder | undefined): Job[][] =>
    holder ? [readers.get(holder.node) ?? [], ...onWayTo(holder.from)] : [];
  return [board.usersOf(extraction.object), board.usersOf(guard.site.level.call), ...reads.changing.flatMap(onWayTo)];
}

function readersByNode(board: Board): Map<ts.Node, Job[]> {
  return board.once(board.project, "readers of replies", () => {
    const readers = new Map<ts.Node, Job[]>();
    for (const job of board.jobs.filter(({ request }) => !request.dialect.framework)) {
      const { contentReads, message } = job.request.reply;
      for (const { node } of [...contentReads, ...readsOf(message.holders, "stop_reason")])
        remember(readers, node, () => []).push(job);
    }
    return readers;
  });
}

function editsOf({ body, readerEdits }: Conversion): Edit[] {
  // A type gains what each request needs, and those additions do not clash.
  const isType = (node: ts.Node): boolean => ts.isTypeLiteralNode(node) || ts.isInterfaceDeclaration(node);
  return [...body.edits, ...readerEdits].filter(({ at }) => !isType(at));
}

/** The code that two requests would each write in their own way. */
function disputedNodes(conversions: readonly Conversion[]): Set<ts.Node> {
  const spellings = new Map<ts.Node, Set<string>>();
  for (const conversion of conversions) {
    const texts = new Map<ts.Node, Set<string>>();
    for (const edit of editsOf(conversion))
      if (edit.kind === "splice") remember(texts, edit.at, () => new Set<string>()).add(edit.text);
    for (const [at, parts] of texts) remember(spellings, at, () => new Set<string>()).add([...parts].join());
  }
  return new Set([...spellings].flatMap(([at, { size }]) => (size > 1 ? at : [])));
}

/**
 * An ordinary migration may put its instruction or its guard into a wrapper, taking all forced requests there to be
 * like its own. The converted ones among them then keep their tool. True if the plan must be drafted again.
 */
export function keepToolsBesideGuards(board: Board): boolean {
  if (!board.options.structuredOutput) return false;
  const converted = convertedIn(decisionsOf(board));
  const { size } = barredOn(board);
  for (const other of board.jobs.filter((job) => job.aim?.unforce && !converted.has(job))) {
    const forCall = other.edits.filter(({ rule }) => rule === "forced-tool-choice" || rule === "missing-tool-call");
    const edited = new Set(forCall.flatMap(({ edit }) => enclosingFunction(edit.at) ?? []));
    for (const { call } of other.request.levels) {
      const wrapper = ts.findAncestor(call, (it) => edited.has(it as ts.FunctionLikeDeclaration));
      for (const user of wrapper ? board.usersOf(call) : [])
        if (converted.has(user)) barredOn(board).set(user, sharedWith(other, board));
    }
  }
  return barredOn(board).size > size;
}
