/** Every use of a reply is harmless, or is found here, or is where the reply leaves sight. */
import { follow, readsOf, type Holder, type Start } from "../../flow/flow.js";
import type { ts } from "../../syntax/compiler.js";
import { callTaking } from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { streamListeners } from "./channels.js";
import { firstOfIndexed, indexObjections } from "./indexes.js";
import { itemObjections } from "./item-uses.js";
import { listObjections } from "./list-uses.js";
import type { Objection } from "./objection.js";
import { positionalReadsOn } from "./positional.js";
import { gathererOf, proseObjections } from "./prose.js";
import { verdictOfSchema } from "./schemas.js";
import type { Addition } from "./specimens.js";
import type { Trail } from "./trail.js";

export function objectionsOn(trail: Trail): Objection[] {
  return [...listObjections(trail), ...itemObjections(trail), ...indexObjections(trail)];
}

/** Reads of the content itself by position are left to `positionalReads`. */
export function objectionsTo(request: Request, addition: Addition): Objection[] {
  const calls = addition === "prose" ? inputReads(request) : [];
  const trails = request.reply.trailsOf(addition);
  return trails.flatMap((trail) => [
    ...(addition === "prose" && trail === trails[0] ? listenersOfText(request, trail) : []),
    ...objectionsOn(trail),
    ...picksFromCopies(request, trail),
    ...shiftedParts(request, trail),
    ...(addition === "prose" ? proseObjections(trail, calls) : []),
  ]);
}

function shiftedParts({ reply }: Request, trail: Trail): Objection[] {
  const [holder] = trail.specimen.role === "event" ? trail.flow.holders : [];
  const at = holder && firstOfIndexed(readsOf(reply.eventFlow.holders, "index"));
  return holder && at ? [{ reason: "stream-position", key: "index", at, holder, trail }] : [];
}

function picksFromCopies({ reply }: Request, trail: Trail): Objection[] {
  const own = new Set(reply.content.holders.map(({ node }) => node));
  const lists = trail.specimen.role === "block" || trail.specimen.key === "content_block" ? trail.lists : [];
  return positionalReadsOn(lists.filter((list) => !own.has(list.node) && !trail.isExpectedAt(list)))
    .filter(({ fromEnd }) => !fromEnd)
    .map(({ node, list }) => ({ reason: "read-by-position", at: node, holder: list, trail }));
}

/** A listener for text was never called under forcing. Now it adds to what the one for a call's JSON gathers. */
function listenersOfText(request: Request, trail: Trail): Objection[] {
  const given = (event: RegExp): Holder[] => follow(streamListeners(request, event)).holders;
  const gathered = new Set(given(/^inputJson$/).flatMap(({ node }) => gathererOf(node) ?? []));
  return given(/^text$/)
    .filter(({ node }) => gathered.has(gathererOf(node) ?? node))
    .map((holder) => ({ reason: "prose-taken-for-answer", at: holder.node, holder, trail }));
}

/** Where the code takes the input of a call. */
function inputReads({ reply, dialect }: Request): Start[] {
  const deltas = follow(readsOf(reply.eventFlow.holders, "delta")).holders;
  return [...readsOf(reply.blocks.holders, dialect.blocks.callKey ?? "input"), ...readsOf(deltas, "partial_json")];
}

/** A schema that the reply is parsed with, and that knows text but not thinking. */
export function textOnlySchema({ reply }: Request): ts.Node | undefined {
  const given = [...reply.message.escapes, ...reply.content.escapes].map(({ node }) => node);
  const rejected = given.find((node) => verdictOfSchema(node) === "rejects");
  return rejected && callTaking(rejected);
}
