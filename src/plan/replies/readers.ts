/** The Reply proof: each reader copes with the blocks that can now come, is rewritten to, or holds the request. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Lost } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { departuresOf, gapsOf, unseenPicks, type Departure } from "../../requests/replies/departures.js";
import type { Objection } from "../../requests/replies/objection.js";
import { objectionsTo, textOnlySchema } from "../../requests/replies/objections.js";
import { ADDITION_NAMES, type Addition } from "../../requests/replies/specimens.js";
import { Strays } from "../../requests/replies/strays.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { additionsOf } from "./additions.js";
import { mend } from "./mend-reader.js";

const straysByBoard = new WeakMap<Board, Strays>();

export function straysOf(board: Board): Strays {
  const requests = (): Request[] =>
    board.jobs.map(({ request }) => request).filter(({ dialect }) => !dialect.framework);
  return remember(straysByBoard, board, () => new Strays(board.project, requests()));
}

export function proveReaders(job: Job, board: Board): void {
  const { request } = job;
  const additions = additionsOf(job);
  const mended = new Set<ts.Node>();
  const holds = additions.flatMap((addition) => {
    const open = request.reply
      .once(addition, () => objectionsTo(request, addition))
      .filter((it) => !mend(job, board, it, mended));
    return open.length > 0 ? open.map(holdFor) : (outOfSight(request, addition, board) ?? []);
  });
  // One reader can fail in several ways, and one change mends them all.
  const [first] = holds;
  if (first) job.hold(first);
}

export function holdFor({ reason, at, key = "", trail }: Objection): Hold {
  return holdOf(reason, at, { added: ADDITION_NAMES[trail.specimen.addition], key } as never);
}

function outOfSight(request: Request, addition: Addition, board: Board): Hold | undefined {
  const added = ADDITION_NAMES[addition];
  const trails = request.reply.trailsOf(addition);
  const schema = addition === "thinking" ? textOnlySchema(request) : undefined;
  if (schema) return holdOf("block-unexpected", schema, { added });
  const [pick] = unseenPicks(trails);
  if (pick) return holdOf("reply-lost", pick.at, { added, cause: `\`${pick.callee}\` picks from its blocks` });

  for (const departure of departuresOf(request, trails).filter((it) => !isSentToModel(it, board))) {
    const reader = straysOf(board).readerOf(departure, addition, request.dialect);
    if (reader) return holdOf("stray-reader", reader, { added, file: board.fileOf(departure.at) });
  }
  const gap = gapsOf(request, trails).find(hidesReaders);
  return gap && holdOf("reply-lost", gap.at, { added, cause: causeOf(gap) });
}

function isSentToModel({ at }: Departure, board: Board): boolean {
  const sends = (node: ts.Node): boolean =>
    ts.isCallExpression(node) &&
    board.isPartOfRequest(node) &&
    node.arguments.some((it) => contains(it, at) && !ts.isFunctionLike(it));
  return (
    !board.isPartOfRequest(at) &&
    ts.findAncestor(at.parent, (it) => (ts.isStatement(it) ? "quit" : sends(it))) !== undefined
  );
}

/** Readers in markup, in unread files and behind other code are searched for by their text instead. */
function hidesReaders({ kind }: Lost): boolean {
  return kind === "syntax" || kind === "limit" || kind === "computed-key" || kind === "unresolved";
}

function causeOf({ kind, detail }: Lost): string {
  if (kind === "limit") return "it passes through too many calls";
  if (kind === "computed-key") return "it is stored or read under a computed key";
  return kind === "unresolved"
    ? `\`${detail}\` leads to no file`
    : `it goes into ${detail ?? "code that is not understood"}`;
}
