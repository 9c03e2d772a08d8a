/** Turns that go to a store or a client, and come back from there for a later request. */
import { withSources } from "../../flow/arrays.js";
import type { Holder } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { gapsOf, isOpaque, stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  descendants,
  dottedName,
  isCall,
  enclosingFunction,
  keyOf,
} from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { departuresOf } from "./departures.js";
import type { Turn } from "./history.js";
import { isTurn } from "./lineage.js";
import { isSentBack } from "./sent-back.js";

const SQL_LIMIT = /\b(limit|top|fetch first)\s+(?!1\b)([\d?$:@]|$)/i;
const CUTS = /^(limit|limitToLast|take|ltrim|\$slice)$/i;
const TRIMS = /(^|\.)(take|drop|slice|tail|last|trim|truncate|prune)\w*$/;
const CUTS_FROM_END = /^(slice|lrange)$/i;

/** The turns of the request that may be a reply's blocks from outside the program. */
export function outsideTurns({ turns, reply }: Request): Value[] {
  const own = new Set<ts.Node>(reply.replays);
  return turns.filter((turn) => {
    const roles = membersOf([turn], "role");
    const isLoaded = stringIn(roles) === "assistant" && membersOf([turn], "content").some(mayBeBlocks);
    return !own.has(turn.node) && (roles.some(isOpaque) || isLoaded);
  });
}

function mayBeBlocks(content: Value): boolean {
  return isOpaque(content) && !(content.kind === "unknown" && content.type?.has("string"));
}

/** Where the reply's blocks go to a store or a client. */
export function storedTurns(request: Request): ts.Node[] {
  const departures = departuresOf(request, request.reply.trailsOf("thinking"));
  return departures.filter(({ as, isHandedOver }) => as !== "events" && isHandedOver).map(({ at }) => at);
}

/** A turn with the reply's thinking that was not followed into the request, which may be sending it all the same. */
export function lostTurn(request: Request): Turn | undefined {
  const lists = request.field("messages").flatMap(withSources);
  const makesList = ({ node }: Holder): boolean => lists.some((list) => list.node === callTaking(node));
  const mayBeSent = ({ holder, trail: { flow } }: Turn): boolean =>
    flow.escapes.some(makesList) ||
    (flow.gaps.length > 0 && (gapsOf(lists).length > 0 || request.turns.some(({ node }) => node === holder.node)));
  return request.reply.historyTrails
    .filter(({ specimen, flow }) => specimen.role === "block" && !isSentBack(flow))
    .flatMap((trail) => trail.flow.carriers.filter(isTurn).map((holder) => ({ holder, trail })))
    .find(mayBeSent);
}

/** The request writes an assistant turn of its own around blocks from outside, to go on from a stored call. */
export function resumesCall(request: Request): boolean {
  const isOfAssistant = (turn: Value): boolean => stringIn(membersOf([turn], "role")) === "assistant";
  return request.tools.length > 0 && outsideTurns(request).some(isOfAssistant) && sendsResults(request);
}

export function sendsResults({ turns }: Request): boolean {
  return turns.some(({ node }) => node.getText().includes("tool_result"));
}

/** Code that keeps, loads or sends only some of the turns. */
export function trimOf(request: Request, stores: readonly ts.Node[]): ts.Node | undefined {
  const window = request.field("messages").flatMap(withSources).find(isWindow);
  const places = [...outsideTurns(request).flatMap(placesOf), ...stores];
  const functions = new Set(places.flatMap((node) => enclosingFunction(node) ?? []));
  return window?.node ?? [...functions].flatMap((fn) => descendants(fn, isCut))[0];
}

function isWindow({ node, kind }: Value): boolean {
  if (kind === "external" && isCall(node)) return TRIMS.test(dottedName(node.expression));
  const method = asMethodCall(node);
  return method?.name === "slice" && !/^\d*$/.test(method.call.arguments[0]?.getText() ?? "");
}

/** Where the turn is written, and where the rows that it is made from are loaded. */
function placesOf(turn: Value): ts.Node[] {
  const origins = (value: Value): ts.Node[] =>
    value.kind === "unknown" && value.part ? [value.node, ...origins(value.part.of)] : [value.node];
  return [turn, ...membersOf([turn], "role")].flatMap(origins);
}

function isCut(node: ts.Node): node is ts.Node {
  if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) return SQL_LIMIT.test(node.text);
  if (ts.isPropertyAssignment(node)) return CUTS.test(keyOf(node) ?? "") && node.initializer.getText() !== "1";
  const method = asMethodCall(node);
  const given = method?.call.arguments.map((it) => it.getText()) ?? [];
  if (method && CUTS.test(method.name)) return given.join() !== "1";
  return method !== undefined && CUTS_FROM_END.test(method.name) && given.some((it) => /^-(?!1$)/.test(it));
}
