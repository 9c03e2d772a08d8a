import { methodOfHolder, readsOf, type Holder } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish } from "../../flow/values.js";
import type { Request } from "../../requests/request.js";
import { asMethodCall, keyOf } from "../../syntax/nodes.js";

/** Forcing a tool by name gave one call. Whether the code sends the reply back with a result for only one. */
export function needsSingleCall({ forcings, reply, dialect }: Request): boolean {
  const named = forcings.filter(({ name }) => name).map(({ value }) => value);
  const isSaid = !membersOf(named, "disable_parallel_tool_use").some(isNullish);
  if (isSaid || reply.replays.length === 0) return false;
  const answered = readsOf(reply.blocks.holders, dialect.blocks.callKey ?? "id");
  return answered.length > 0 && answered.every(({ from }) => from && isPicked(from));
}

/** Whether the block was picked out of its list, as opposed to being one of all that a loop goes through. */
function isPicked({ node, path, from }: Holder): boolean {
  if (!from || path.length > 0) return false;
  if (from.path.length === 0) return isPicked(from);
  const isFound =
    /^(find|findLast|at)$/.test(methodOfHolder(from.node)?.name ?? "") && asMethodCall(node) !== undefined;
  return isFound || /^\d+$/.test(keyOf(node) ?? "");
}
