/** The places where a reply goes out of sight. */
import { ANY_KEY, follow, followLocally, readsOf, type Flow, type Holder, type Lost } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, isReturnValue } from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { givesEvents } from "./channels.js";
import { isLogged } from "./logging.js";
import type { Trail } from "./trail.js";

/** The value goes to a client, a store or a package. Code that gets it back from there is found by its text. */
export interface Departure {
  at: ts.Node;
  /** What leaves: a list of blocks, with the key that it stands under, or a stream's events. */
  as: { key: string | undefined } | "events";
  /** It can be the top of an HTTP response. */
  mayBeBody: boolean;
}

function waysOut({ holders, carriers, escapes, gaps }: Flow): Holder[] {
  const all = [...holders, ...carriers];
  const passedOn = new Set(all.map(({ from }) => from?.node));
  const returned = all.filter(({ node }) => isReturnValue(node) && !passedOn.has(node));
  return [...escapes, ...gaps.map(({ holder }) => holder), ...returned].filter(({ node }) => !isLogged(node));
}

export function departuresOf(request: Request, trails: readonly Trail[]): Departure[] {
  const { reply, sink } = request;
  const asMessage = { key: "content" };
  const fromTrails = trails.flatMap(({ specimen, flow }) =>
    waysOut(flow).flatMap(({ node, path }): Departure[] => {
      if (specimen.role === "event") return [{ at: node, as: "events", mayBeBody: true }];
      const key = path.at(-2);
      return specimen.role === "block" && path.length > 0
        ? [
            {
              at: node,
              as: { key: key === ANY_KEY ? undefined : key },
              mayBeBody: path.length <= 2 && mayRespond(node),
            },
          ]
        : [];
    }),
  );
  const isStream = request.streams || givesEvents(request) !== "never";
  const isUnread = reply.contentReads.length === 0 && sink.answer !== "count";
  return [
    ...waysOut(reply.message).map(({ node, path }) => ({
      at: node,
      as: asMessage,
      mayBeBody: path.length === 0 && mayRespond(node),
    })),
    ...fromTrails,
    ...(isUnread && !isStream ? [{ at: sink.call, as: asMessage, mayBeBody: true }] : []),
    ...(isUnread && isStream && !readsEvents(trails)
      ? [{ at: sink.call, as: "events" as const, mayBeBody: true }]
      : []),
  ];
}

/** False for a method of a store, such as `insert`. */
function mayRespond(node: ts.Node): boolean {
  const method = asMethodCall(callTaking(node));
  return !method || !/^(insert|create|update|upsert|save|set|put|add|values)/.test(method.name);
}

function readsEvents(trails: readonly Trail[]): boolean {
  return trails.some(({ specimen, flow }) => specimen.role === "event" && flow.holders.length > 0);
}

/** Where the reply, its blocks or its events were lost within the project. What only has them deep inside departs. */
export function gapsOf({ reply }: Request, trails: readonly Trail[]): Lost[] {
  const near = (flow: Flow, depth: number): Lost[] => flow.gaps.filter(({ holder }) => holder.path.length <= depth);
  const gaps = [
    ...near(reply.message, 0),
    ...trails.flatMap(({ flow, specimen }) => near(flow, Number(specimen.role === "block"))),
  ];
  return gaps.filter(({ holder }) => !isLogged(holder.node));
}

/** A package's function is given the blocks, and the code takes what it returns for a block or a list of them. */
export function unseenPicks(trails: readonly Trail[]): { at: ts.Node; callee: string }[] {
  const given = trails.flatMap(({ specimen, flow }) => (specimen.role === "block" ? flow.escapes : []));
  return given.flatMap(({ node, frame, path }) => {
    const call = path.length === 1 && path[0] === ANY_KEY ? callTaking(node) : undefined;
    if (!call || dottedName(call.expression) === "JSON.stringify") return [];
    const results = followLocally([{ node: call, frame }]).holders;
    const blocks = [...results, ...follow(readsOf(results, "0"), { local: true }).holders];
    const isBlock = ["text", "input", "type"].some((key) => readsOf(blocks, key).length > 0);
    const isPicker =
      ts.isCallExpression(call) && /(^|\.)(first|head|nth|get|map|take)$/.test(dottedName(call.expression));
    return isBlock || isPicker ? { at: call, callee: dottedName(call.expression) } : [];
  });
}
