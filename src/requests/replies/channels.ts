/** The ways in which a transport hands over messages, blocks and events. */
import { anywhereIn } from "../../flow/anywhere.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { ANY_KEY, callsOf, follow, readsOf, type Flow, type Holder, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { isOpaque, stringIn } from "../../flow/values.js";
import type { ts } from "../../syntax/compiler.js";
import { dottedName, isCall, keyOf, type FunctionNode } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf } from "../../syntax/source.js";
import type { Request } from "../request.js";
import { parsedFrom } from "./parsed-events.js";

export function asList(start: Start): Start {
  return { ...start, path: [ANY_KEY, ...(start.path ?? [])] };
}

/** A runner adds each reply to the `messages` of its parameters. */
function asHistory(start: Start): Start {
  return { ...start, path: ["messages", ANY_KEY] };
}

/** Whether the call gives events in place of a message. */
export function givesEvents(request: Request): "always" | "sometimes" | "never" {
  const { sink } = request;
  if (sink.answer === "stream") return sink.sdk ? "never" : "always";
  const asked = sink.answer === "message" ? request.at(["stream"]) : [];
  const on = asked.filter((value) => value.kind === "literal" && value.value === true);
  if (on.length > 0) return on.length === asked.length ? "always" : "sometimes";
  return asked.some((value) => isOpaque(value) && value.slots.length > 0) ? "sometimes" : "never";
}

export function messagesOf(request: Request, result: Flow): Start[] {
  const { sink } = request;
  if (sink.answer === "batch") return batchResults(sourceOf(sink.call).project);
  if (givesEvents(request) === "always") return [];
  const streams = streamsOf(request, result);
  return [
    ...sink.messages(result),
    ...(sink.answer === "runner" ? result.holders.slice(0, 1).map(asList) : []),
    ...(sink.answer === "runner" ? callsOf(streams, "finalMessage") : []),
    ...(sink.answer === "runner" ? readsOf(result.holders, "params").map(asHistory) : []),
    ...callsOf(relayedStreams(result), "finalMessage"),
    ...listeners(streams, /^(finalM|m)essage$/, 0),
    ...listeners(streams, /^streamEvent$/, 1),
    ...readsOf(streams, "currentMessage"),
    ...readsOf(streams, "receivedMessages").map(asList),
  ];
}

export function streamedBlocksOf(request: Request, result: Flow): Start[] {
  return listeners(streamsOf(request, result), /^contentBlock$/, 0);
}

export function eventsOf(request: Request, result: Flow): Start[] {
  const { sink, dialect } = request;
  const streams = streamsOf(request, result);
  const own = result.holders.slice(0, 1);
  if (sink.answer === "runner") return [...own.map(asList).map(asList), ...listeners(streams, /^streamEvent$/, 0)];
  if (streams.length > 0) return [...own.map(asList), ...listeners(streams, /^streamEvent$/, 0)];
  if (givesEvents(request) === "never") return [];
  if (sink.sdk) {
    const withResponse = callsOf(result.holders, "withResponse").map((start) => ({
      ...start,
      path: ["data", ANY_KEY],
    }));
    const halves = callsOf(result.holders, "tee").map(asList).map(asList);
    return [...own.map(asList), ...withResponse, ...halves, ...parsedFrom(callsOf(result.holders, "asResponse"))];
  }
  // An AWS command's answer is what `client.send` returns for it.
  const sent = result.escapes.flatMap(({ node, frame }) => (isSend(node.parent) ? { node: node.parent, frame } : []));
  const responses = sent.length > 0 ? sent : own;
  const key = dialect.parsedEvents;
  return key ? readsOf(follow(responses).holders, key).map(asList) : parsedFrom(responses);
}

function isSend(node: ts.Node): boolean {
  const { expression } = node as Partial<ts.CallExpression>;
  return expression !== undefined && dottedName(expression).endsWith(".send");
}

/** The SDK's `MessageStream`s. `on` returns the stream, so calls can be chained on it. */
function streamsOf(request: Request, result: Flow): Holder[] {
  const { answer, sdk } = request.sink;
  const withChained = (holders: Holder[]): Holder[] => {
    const chained = subscriptions(holders).filter(({ node }) => holders.every((holder) => holder.node !== node));
    return chained.length > 0 ? withChained([...holders, ...follow(chained).holders]) : holders;
  };
  if (answer === "runner") return withChained(follow(result.holders.slice(0, 1).map(asList)).holders);
  return answer === "stream" && sdk ? withChained([...result.holders, ...relayedStreams(result)]) : [];
}

/** A stream that is sent to a client in the SDK's own form may be any that the project makes from one. */
function relayedStreams({ holders }: Flow): Holder[] {
  const [sent] = callsOf(holders, "toReadableStream");
  return sent ? follow(callsNamed(sourceOf(sent.node).project, "fromReadableStream")).holders : [];
}

function callsNamed(project: Project, name: string): Start[] {
  const calls = project.programAt(project.search.filesWith(name)).flatMap((source) => source.calls);
  const named = calls.filter((call) => dottedName(call.expression).endsWith(name));
  return named.map((node) => ({ node, frame: anywhereIn(project) }));
}

function subscriptions(streams: readonly Holder[]): ReturnType<typeof callsOf> {
  return ["on", "once"].flatMap((name) => callsOf(streams, name));
}

/** The parameter at `position` of each listener for the events that match. */
export function listeners(streams: readonly Holder[], event: RegExp, position: number): Start[] {
  return subscriptions(streams).flatMap(({ node, frame, from }) => {
    const [name, listener] = node.arguments ?? [];
    if (!name || !listener) return [];
    const written = stringIn(evaluate(name, frame));
    if (written !== undefined && !event.test(written)) return [];
    // Listeners that are added in a loop stand in a table under their events' names.
    const isForEvent = (fn: ts.Node): boolean => event.test(written ?? keyOf(fn.parent) ?? keyOf(fn) ?? "");
    return functionsBehind(listener, frame)
      .filter(isForEvent)
      .flatMap(({ parameters }) => (parameters[position] ? { node: parameters[position], frame, from } : []));
  });
}

/** What a package makes of a function, as `throttle` does, calls it with the same arguments. */
function functionsBehind(listener: ts.Expression, frame: Frame): FunctionNode[] {
  const own = functionsCalledBy({ expression: listener as ts.LeftHandSideExpression }, frame).map(({ fn }) => fn);
  if (own.length > 0) return own;
  return evaluate(listener, frame).flatMap((made) => {
    const [given] = isCall(made.node) ? (made.node.arguments ?? []) : [];
    return given ? functionsBehind(given, made.frame) : [];
  });
}

/** The first parameter of each listener that the request's stream has for such an event. */
export function streamListeners(request: Request, event: RegExp): Start[] {
  return listeners(streamsOf(request, request.reply.result), event, 0);
}

/** Nothing in the code ties a batch to the place where its results are fetched, so every such place counts. */
function batchResults(project: Project): Start[] {
  const sources = project.sourcesAt(project.search.filesMatching(/batches\s*\.results\b/, "batches"));
  return sources
    .flatMap(({ calls }) => calls)
    .filter((call) => dottedName(call.expression).endsWith("batches.results"))
    .map((node) => ({ node, frame: anywhereIn(project), path: [ANY_KEY, "result", "message"] }));
}
