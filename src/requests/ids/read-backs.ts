/** Where a framework gives the id back: on its model object, or in its result. */
import { anywhereAt } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, isAccess } from "../../syntax/nodes.js";
import type { Request } from "../request.js";

const PLACES = [["modelId"], ["model"], ["modelName"], ["response", "modelId"], ["response_metadata", "model"]];

export function readBacks({ dialect, idValue, sink }: Request): ts.Node[] {
  if (!dialect.framework || !idValue) return [];
  const { escapes } = follow([{ node: idValue.node, frame: anywhereAt(idValue.node) }]);
  const calls = new Set([sink.call, ...escapes.flatMap(({ node }) => callTaking(node) ?? [])]);
  const starts = [...calls].flatMap((node) => PLACES.map((path) => ({ node, frame: anywhereAt(node), path })));
  const reads = follow(starts).holders.filter(({ from }) => from?.path.length);
  return reads.map(({ node }) => node).filter((node) => isAccess(node) || ts.isBindingElement(node));
}
