/** The Reply proof: each reader copes with the blocks that can now come, is rewritten to, or holds the request. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import type { Lost } from "../../flow/flow.js";
import { uniqueBy } from "../../model/unique.js";
import { gapsOf, unseenPicks } from "../../requests/replies/departures.js";
import type { Objection } from "../../requests/replies/objection.js";
import { objectionsTo, textOnlySchema } from "../../requests/replies/objections.js";
import { ADDITION_NAMES, type Addition } from "../../requests/replies/specimens.js";
import type { ts } from "../../syntax/compiler.js";
import { enclosingFunction } from "../../syntax/nodes.js";
import { isSpot } from "../../syntax/place.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { additionsOf } from "./additions.js";
import { mend } from "./mend-reader.js";
import { proveStrayReaders } from "./stray-reads.js";

export function proveReaders(job: Job, board: Board): void {
  const { request } = job;
  const additions = additionsOf(job);
  const mended = new Set<ts.Node>();
  const holds = additions.flatMap((addition) => {
    const objections = request.reply.once(addition, () => objectionsTo(request, addition));
    const open = objections.filter((objection) => !mend(job, board, objection, mended));
    return [...open.map(holdFor), ...lostIn(job, addition), ...proveStrayReaders(job, board, addition)];
  });
  // One reader can fail in several ways, and one change mends them all.
  for (const hold of uniqueBy(holds.toReversed(), readerOf).toReversed()) job.hold(hold);
}

function readerOf({ at }: Hold): unknown {
  return isSpot(at) ? at.path : (enclosingFunction(at) ?? at.getSourceFile());
}

export function holdFor({ reason, at, key = "", trail }: Objection): Hold {
  return holdOf(reason, at, { added: ADDITION_NAMES[trail.specimen.addition], key } as never);
}

function lostIn({ request }: Job, addition: Addition): Hold[] {
  const added = ADDITION_NAMES[addition];
  const trails = request.reply.trailsOf(addition);
  const schema = addition === "thinking" ? textOnlySchema(request) : undefined;
  const picks = unseenPicks(trails).map(({ at, callee }) => ({ at, cause: `\`${callee}\` picks from its blocks` }));
  const gaps = gapsOf(request, trails)
    .filter(hidesReaders)
    .map((gap) => ({ at: gap.at, cause: causeOf(gap) }));
  return [
    ...(schema ? [holdOf("text-only-schema", schema, {})] : []),
    ...[...picks, ...gaps].slice(0, 1).map(({ at, cause }) => holdOf("reply-lost", at, { added, cause })),
  ];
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
