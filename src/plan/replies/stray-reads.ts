/** Readers that no request's reply was followed to. */
import type { Wanted } from "../../dialects/blocks.js";
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Note } from "../../dialects/note.js";
import { declaredType } from "../../flow/expected.js";
import { isAny } from "../../flow/untyped.js";
import { remember } from "../../model/remember.js";
import { departuresOf, type Departure } from "../../requests/replies/departures.js";
import { isInHistory } from "../../requests/replies/lineage.js";
import { usesOfBlock } from "../../requests/replies/positional.js";
import { ADDITION_NAMES, type Addition } from "../../requests/replies/specimens.js";
import { isFetchedBody, Strays, type StrayReader } from "../../requests/replies/strays.js";
import { ts } from "../../syntax/compiler.js";
import { contains, isAccess, isCall, unwrap } from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import { UNTYPED, type Type } from "../../syntax/types.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { mendDelta } from "./mend-delta.js";
import type { Mender } from "./mend-reader.js";
import { groupsOf, selectByType, type Group } from "./select-by-type.js";

const RULE = "content-index";
const straysByBoard = new WeakMap<Board, Strays>();

function straysOf(board: Board): Strays {
  return remember(straysByBoard, board, () => {
    const requests = board.jobs.map(({ request }) => request).filter(({ dialect }) => !dialect.framework);
    return new Strays(board.project, requests);
  });
}

/** Where the reply goes out of sight, any reader of its shape may be the one that gets it. */
export function proveStrayReaders(job: Job, board: Board, mender: Mender, addition: Addition): Hold[] {
  const { request } = job;
  const { reply, dialect } = request;
  const departures = reply
    .once(`departures ${addition}`, () => departuresOf(request, reply.trailsOf(addition)))
    .filter(({ at }) => !isSentToModel(at, board));
  const readersOf = (departure: Departure): StrayReader[] => straysOf(board).readersOf(departure, addition, dialect);
  const found = new Set(departures.flatMap(readersOf));
  const mended = new Set<Place>(
    groupsOf([...found].flatMap(({ pick }) => pick ?? []))
      .filter((reads) => mendStray(job, board, reads))
      .flatMap((reads) => reads.map(({ node }) => node)),
  );
  for (const { at, objection } of found) if (objection && mendDelta(job, objection)) mended.add(at);
  const isFiltered = ({ as, list }: Departure): boolean =>
    list ? mender.filterBefore(list.holder, list.trail) : as !== "events" && mender.filterReply(addition);
  // Only a filter proves that unseen readers cope. A request that was forced only at times had text before.
  const isNew = addition === "thinking" || request.alwaysForced;
  const unproved = departures.filter((it) => isNew && it.isHandedOver && !isFiltered(it));
  reportUnproved(job, board, unproved, addition);
  return departures.flatMap((departure) => {
    const open = readersOf(departure).filter(({ at }) => !mended.has(at));
    if (open.length === 0 || isFiltered(departure)) return [];
    const facts = { added: ADDITION_NAMES[addition], file: board.fileOf(departure.at) };
    return open.map(({ at }) => holdOf("stray-reader", at, facts));
  });
}

function reportUnproved(job: Job, board: Board, departures: readonly Departure[], addition: Addition): void {
  const isSaid = ({ at }: Departure): boolean => job.notes.some((it) => it.at === at && it.status !== "fixed");
  const doubtful = departures.find((it) => mayHideReaders(it) && !board.project.isTest(sourceOf(it.at).path));
  const first = doubtful ?? departures[0];
  if (!first || departures.some(isSaid)) return;
  const added = ADDITION_NAMES[addition];
  const advice = `The reply leaves the code here, and can now hold ${added}. Whatever reads it from there must select its blocks by \`type\`.`;
  if (doubtful) job.review(RULE, first.at, advice, `check that the readers of this reply allow for ${added}.`);
  else job.hint(RULE, first.at, advice);
}

/** Readers of a stream name its events, so the search finds them. Those of a transcript meet many kinds of block. */
function mayHideReaders({ as, list }: Departure): boolean {
  return as !== "events" && !(list && isInHistory(list.holder, list.trail));
}

/** A history that goes into the next request stays in sight. */
export function isSentToModel(at: ts.Node, board: Board): boolean {
  const sends = (node: ts.Node): boolean =>
    isCall(node) &&
    board.isPartOfRequest(node) &&
    (node.arguments ?? []).some((it) => contains(it, at) && !ts.isFunctionLike(it));
  return ts.findAncestor(at.parent, (it) => (ts.isStatement(it) ? "quit" : sends(it))) !== undefined;
}

/** The edit must leave the read as it was for anything else that it may be given. */
function mendStray(job: Job, board: Board, reads: Group): boolean {
  const [{ node, list }] = reads;
  const type = job.request.dialect.blocks.typeKey && ts.isExpression(list.node) ? typeOfList(list.node) : undefined;
  const wanted = type && wantedOf(reads, type);
  const edits = wanted && selectByType(job, reads, wanted, type);
  if (!board.allows(RULE, edits)) return false;
  job.fix(RULE, node, "Skips what can now come first: this may read a Claude reply that was passed on.", edits);
  return true;
}

function wantedOf(reads: Group, list: Type): Wanted | undefined {
  const { wanted } = usesOfBlock(reads);
  if (wanted.has("other")) return undefined;
  if (!wanted.has("text")) return "tool_use";
  return list.has("external") && wanted.size === 1 ? "text" : "not thinking";
}

/** Undefined where the compiler works out a type that cannot be seen here. */
function typeOfList(list: ts.Expression): Type | undefined {
  const declared = declaredType(list);
  if (declared?.shapes.length) return declared;
  const inner = unwrap(list);
  const isUntyped = !isChecked(list) || isAny(list) || isFetchedBody(isAccess(inner) ? inner.expression : inner);
  return isUntyped ? UNTYPED : undefined;
}

/** Reads by position that the SDK's own types show to be of a Claude reply, and that no request answers for. */
export function typedStrayReads(board: Board, candidates: readonly string[]): Note[] {
  const { workspace } = board.project;
  const paths = candidates.filter(
    (path) => /@anthropic-ai\/[^]*Message\b/.test(workspace.raw(path)) && workspace.includes(path),
  );
  const settled = new Set(board.jobs.flatMap(({ notes, holds }) => [...notes, ...holds].map(({ at }) => at)));
  const isOfMessage = (list: ts.Node): boolean =>
    isAccess(list) &&
    (declaredType(list.expression)?.shapes ?? []).some(
      (shape) => shape.kind === "external" && /^(Beta)?Message$/.test(shape.name),
    );
  return board.project
    .sourcesMatching(paths, /\.content[?!]?\.?\[\d\]/)
    .flatMap((source) => groupsOf(straysOf(board).picksIn(source, isOfMessage)))
    .filter((reads) => !reads.some(({ node }) => settled.has(node)))
    .map(([{ node }]) => ({
      rule: RULE,
      status: "review",
      at: node,
      message:
        "This picks a block of a Claude reply by position, and the request behind it was not found. On 5.5 a thinking block can come first: select by `type`.",
      marker: "select this block by type; a thinking block can come first.",
    }));
}
