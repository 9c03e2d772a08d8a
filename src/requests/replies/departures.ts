/** The places where a reply goes out of sight. */
import { functionsCalledBy } from "../../flow/calls.js";
import { testsAround } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import { ANY_KEY, callsOf, follow, readsOf, type Flow, type Holder } from "../../flow/flow.js";
import { frameOf } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  asMethodCall,
  callTaking,
  dottedName,
  enclosingFunction,
  isCall,
  isReturnValue,
  keyOf,
  wrapped,
} from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { givesEvents } from "./channels.js";
import { isInspected, isNeverGiven, isStringified } from "./handovers.js";
import { isLogged, isReported } from "./logging.js";
import { verdictOfSchema } from "./schemas.js";
import type { Trail } from "./trail.js";

/** The value goes to a client, a store or a package. Code that gets it back from there is found by its text. */
export interface Departure {
  at: ts.Node;
  /** What leaves: a list of blocks, with the key that it stands under, or a stream's events. */
  as: { key: string | undefined } | "events";
  /** It can be the top of an HTTP response. */
  mayBeBody: boolean;
  /** It is given to a client, a store or a package, and not only returned from a function that nobody calls. */
  isHandedOver: boolean;
  /** Set where the blocks were taken out of their message first. */
  list?: { holder: Holder; trail: Trail };
}

interface WayOut {
  holder: Holder;
  isHandedOver: boolean;
}

export function waysOut({ holders, carriers, escapes, gaps }: Flow): WayOut[] {
  const all = [...holders, ...carriers];
  const passedOn = new Set(all.map(({ from }) => from?.node));
  const returned = all.filter((it) => isReturnValue(it.node) && !passedOn.has(it.node) && !hasCaller(it));
  const served = all.filter(isServed).flatMap(({ from }) => from ?? []);
  const handed = new Set([...escapes.filter(isTaken), ...served]);
  const isLost = (holder: Holder): boolean =>
    handed.has(holder) && !staysInSight(holder, passedOn) && verdictOfSchema(holder.node) !== "passes";
  return [...handed, ...gaps.map(({ holder }) => holder), ...returned]
    .filter(({ node }) => !isLogged(node) && !isInspected(node) && !isOnlyQuoted(node))
    .map((holder) => ({ holder, isHandedOver: isLost(holder) }));
}

/** The search came in by a call, and so has been where the value goes back to. */
function hasCaller({ node, frame }: Holder): boolean {
  const fn = enclosingFunction(node);
  return fn !== undefined && frameOf(fn, frame)?.entry !== undefined;
}

/** It was followed into a `Map`, or to the listeners of its event. */
function staysInSight({ node, frame }: Holder, passedOn: ReadonlySet<ts.Node | undefined>): boolean {
  const method = passedOn.has(node) ? asMethodCall(callTaking(node)) : undefined;
  if (method?.name !== "set") return method?.name === "emit";
  return evaluate(method.receiver, frame).every(
    (it) => ts.isNewExpression(it.node) && dottedName(it.node.expression) === "Map",
  );
}

/** False for a callback that nobody gives. */
function isTaken(holder: Holder): boolean {
  const call = callTaking(holder.node);
  return !call || !isNeverGiven(call, holder);
}

/** Its JSON goes into an error, or is measured or cut short, so that nothing parses it again. */
function isOnlyQuoted(node: ts.Node): boolean {
  const json = isStringified(node) ? callTaking(node) : undefined;
  const use = json && accessOn(json);
  return json !== undefined && (isReported(node) || /^(length|slice|substring)$/.test((use && keyOf(use)) ?? ""));
}

/** It is returned by a callback that a package keeps, such as a route's handler. Nobody waits for a result there. */
function isServed({ node, frame, from }: Holder): boolean {
  if (!isCall(node) || !from || !isReturnValue(from.node) || from.frame !== frame) return false;
  const isAwaitedFor = wrapped(node) !== node || isReturnValue(node) || accessOn(node) !== undefined;
  const isBuiltIn = /^(then|catch|map|flatMap|reduce)$/.test(asMethodCall(node)?.name ?? "");
  return !isAwaitedFor && !isBuiltIn && functionsCalledBy(node, frame).length === 0;
}

export function departuresOf(request: Request, trails: readonly Trail[]): Departure[] {
  const { reply, sink } = request;
  const asMessage = { key: "content" };
  const isStream = request.streams || givesEvents(request) !== "never";
  const isUnread = sink.answer !== "count" && !reply.message.holders.some(({ node }) => accessOn(node));
  const isWhole = isUnread && reply.contentReads.length === 0;
  const isRelayed = isStream && reply.contentReads.length === 0 && !readsEvents(trails);
  return [
    ...reply.envelopes.flatMap(waysOut).map(({ holder: { node, path }, isHandedOver }) => ({
      at: node,
      isHandedOver,
      as: asMessage,
      mayBeBody: path.length === 0 && mayRespond(node),
    })),
    ...trails.flatMap((trail) => waysOut(trail.flow).flatMap((way) => fromTrail(trail, way) ?? [])),
    ...(isWhole && !isStream
      ? [{ at: sink.call, as: asMessage, mayBeBody: true, isHandedOver: isPassedThrough(request) }]
      : []),
    ...(isRelayed ? [{ at: sink.call, as: "events" as const, mayBeBody: true, isHandedOver: true }] : []),
  ];
}

/** The response, or its body, is given on unparsed as the answer to a client. */
function isPassedThrough({ reply }: Request): boolean {
  const { holders } = reply.result;
  const bodies = follow([...readsOf(holders, "body"), ...callsOf(holders, "text")]);
  const isAnswer = ({ node }: Holder): boolean => {
    const call = callTaking(node);
    const isForError = testsAround(node).some(({ test, holds }) => holds && test?.getText().startsWith("!"));
    return call !== undefined && /Response$|\.(send|end)$/.test(dottedName(call.expression)) && !isForError;
  };
  return bodies.escapes.some((it) => it.path.length === 0 && isAnswer(it));
}

/** A single block or delta that leaves is an objection instead. */
function fromTrail(trail: Trail, { holder, isHandedOver }: WayOut): Departure | undefined {
  const { node, path } = holder;
  const { role } = trail.specimen;
  if (role !== "event" && path.length === 0) return undefined;
  if (role !== "block") return { at: node, as: "events", mayBeBody: true, isHandedOver };
  const key = path.at(-2);
  return {
    at: node,
    as: { key: key === ANY_KEY || /^\d+$/.test(key ?? "") ? undefined : key },
    mayBeBody: path.length <= 2 && mayRespond(node),
    isHandedOver,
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
