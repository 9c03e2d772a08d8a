/** The places where a reply goes out of sight. */
import { functionsCalledBy } from "../../flow/calls.js";
import { ANY_KEY, type Flow, type Holder } from "../../flow/flow.js";
import type { ts } from "../../syntax/compiler.js";
import { accessOn, asMethodCall, callTaking, isCall, isReturnValue, wrapped } from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { givesEvents } from "./channels.js";
import { isInspected, isStringified } from "./handovers.js";
import { isLogged, isReported } from "./logging.js";
import type { Trail } from "./trail.js";

/** The value goes to a client, a store or a package. Code that gets it back from there is found by its text. */
export interface Departure {
  at: ts.Node;
  /** What leaves: a list of blocks, with the key that it stands under, or a stream's events. */
  as: { key: string | undefined } | "events";
  /** It can be the top of an HTTP response. */
  mayBeBody: boolean;
  /** Set where the blocks were taken out of their message first. */
  list?: { holder: Holder; trail: Trail };
}

function waysOut({ holders, carriers, escapes, gaps }: Flow): Holder[] {
  const all = [...holders, ...carriers];
  const passedOn = new Set(all.map(({ from }) => from?.node));
  const returned = all.filter(({ node }) => isReturnValue(node) && !passedOn.has(node));
  const served = all.filter(isServed).flatMap(({ from }) => from ?? []);
  return [...escapes, ...gaps.map(({ holder }) => holder), ...returned, ...served].filter(
    ({ node }) => !isLogged(node) && !isInspected(node) && !(isStringified(node) && isReported(node)),
  );
}

/** It is returned by a callback that a package keeps, such as a route's handler. Nobody waits for a result there. */
function isServed({ node, frame, from }: Holder): boolean {
  if (!isCall(node) || !from || !isReturnValue(from.node) || from.frame !== frame) return false;
  const isTaken = wrapped(node) !== node || isReturnValue(node) || accessOn(node) !== undefined;
  const isBuiltIn = /^(then|catch|map|flatMap|reduce)$/.test(asMethodCall(node)?.name ?? "");
  return !isTaken && !isBuiltIn && functionsCalledBy(node, frame).length === 0;
}

export function departuresOf(request: Request, trails: readonly Trail[]): Departure[] {
  const { reply, sink } = request;
  const asMessage = { key: "content" };
  const isStream = request.streams || givesEvents(request) !== "never";
  const isUnread = sink.answer !== "count" && !reply.message.holders.some(({ node }) => accessOn(node));
  const isWhole = isUnread && reply.contentReads.length === 0;
  const isRelayed = isStream && reply.contentReads.length === 0 && !readsEvents(trails);
  return [
    ...reply.envelopes.flatMap(waysOut).map(({ node, path }) => ({
      at: node,
      as: asMessage,
      mayBeBody: path.length === 0 && mayRespond(node),
    })),
    ...trails.flatMap((trail) => waysOut(trail.flow).flatMap((holder) => fromTrail(trail, holder) ?? [])),
    ...(isWhole && !isStream ? [{ at: sink.call, as: asMessage, mayBeBody: true }] : []),
    ...(isRelayed ? [{ at: sink.call, as: "events" as const, mayBeBody: true }] : []),
  ];
}

/** A single block or delta that leaves is an objection instead. */
function fromTrail(trail: Trail, holder: Holder): Departure | undefined {
  const { node, path } = holder;
  const { role } = trail.specimen;
  if (role !== "event" && path.length === 0) return undefined;
  if (role !== "block") return { at: node, as: "events", mayBeBody: true };
  const key = path.at(-2);
  return {
    at: node,
    as: { key: key === ANY_KEY || /^\d+$/.test(key ?? "") ? undefined : key },
    mayBeBody: path.length <= 2 && mayRespond(node),
    list: { holder, trail },
  };
}

/** False for a method of a store, such as `insert`. */
function mayRespond(node: ts.Node): boolean {
  const method = asMethodCall(callTaking(node));
  return !method || !/^(insert|create|update|upsert|save|set|put|add|values)/.test(method.name);
}

function readsEvents(trails: readonly Trail[]): boolean {
  return trails.some(({ specimen, flow }) => specimen.role === "event" && flow.holders.length > 0);
}
