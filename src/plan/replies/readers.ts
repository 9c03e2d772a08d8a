/** The Reply proof: each reader copes with the blocks that can now come, is rewritten to, or holds the request. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { uniqueBy } from "../../model/unique.js";
import { handoversOf, type Handover } from "../../requests/replies/handovers.js";
import type { Objection } from "../../requests/replies/objection.js";
import { objectionsTo, textOnlySchema } from "../../requests/replies/objections.js";
import { ADDITION_NAMES, type Addition } from "../../requests/replies/specimens.js";
import { enclosingFunction } from "../../syntax/nodes.js";
import { isSpot } from "../../syntax/place.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { additionsOf } from "./additions.js";
import type { Mender } from "./mend-reader.js";
import { isSentToModel, proveStrayReaders } from "./stray-reads.js";

export function proveReaders(job: Job, board: Board, mender: Mender): void {
  const { request } = job;
  const holds = additionsOf(job).flatMap((addition) => {
    const objections = request.reply.once(addition, () => objectionsTo(request, addition));
    // These can filter the whole reply, which spares the readers in sight their own filters.
    const unseen = [
      ...proveHandovers(job, board, mender, addition),
      ...proveStrayReaders(job, board, mender, addition),
    ];
    return [...objections.filter((objection) => !mender.mend(objection)).map(holdFor), ...unseen];
  });
  holdOncePerReader(job, holds);
}

/** One reader can fail in several ways, and one change mends them all. */
export function holdOncePerReader(job: Job, holds: readonly Hold[]): void {
  for (const hold of uniqueBy(holds.toReversed(), readerOf).toReversed()) job.hold(hold);
}

function readerOf({ at }: Hold): unknown {
  return isSpot(at) ? at.path : (enclosingFunction(at) ?? at.getSourceFile());
}

export function holdFor({ reason, at, key = "", trail }: Objection): Hold {
  return holdOf(reason, at, { added: ADDITION_NAMES[trail.specimen.addition], key } as never);
}

function proveHandovers({ request }: Job, board: Board, mender: Mender, addition: Addition): Hold[] {
  const { reply } = request;
  const schema = addition === "thinking" ? textOnlySchema(request) : undefined;
  if (schema && !mender.filterReply(addition)) return [holdOf("text-only-schema", schema, {})];
  const isMended = ({ holder, trail }: Handover): boolean =>
    (trail !== undefined && mender.filterBefore(holder, trail)) || mender.filterReply(addition);
  const open = reply
    .once(`handovers ${addition}`, () => handoversOf(reply.envelopes, reply.trailsOf(addition)))
    .find((handover) => !isSentToModel(handover.holder.node, board) && !isMended(handover));
  return open ? [holdOf("reply-lost", open.at, { added: ADDITION_NAMES[addition], cause: open.cause })] : [];
}
