/** Where a framework gives the id back: on its model object, or in its result. */
import { anywhereAt } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, isAccess } from "../../syntax/nodes.js";
import type { Request } from "../request.js";
import { followWithDerived } from "./derived.js";

const PLACES = [["modelId"], ["model"], ["modelName"], ["response", "modelId"], ["response_metadata", "model"]];

const readsById = new WeakMap<ts.Node, ts.Node[]>();

export function readBacks({ dialect, idValue, sink }: Request): ts.Node[] {
  if (!dialect.framework || !idValue) return [];
  const onTakers = remember(readsById, idValue.node, () =>
    readsOn(followWithDerived(idValue.node).flow.escapes.flatMap(({ node }) => callTaking(node) ?? [])),
  );
  return [...new Set([...readsOn([sink.call]), ...onTakers])];
}

function readsOn(calls: readonly ts.Node[]): ts.Node[] {
  const starts = [...new Set(calls)].flatMap((node) => PLACES.map((path) => ({ node, frame: anywhereAt(node), path })));
  const reads = follow(starts).holders.filter(({ from }) => from?.path.length);
  return reads.map(({ node }) => node).filter((node) => isAccess(node) || ts.isBindingElement(node));
}
