/** Turns that go to a store or a client, and come back from there for a later request. */
import { withSources } from "../../flow/arrays.js";
import { membersOf } from "../../flow/objects.js";
import { isOpaque, stringIn, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, descendants, enclosingFunction, keyOf } from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { departuresOf } from "./departures.js";

const SQL_LIMIT = /\b(limit|top|fetch first)\s+(?!1\b)([\d?$:@]|$)/i;
const CUTS = /^(limit|limitToLast|take|ltrim|\$slice)$/i;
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

function isWindow({ node }: Value): boolean {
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
