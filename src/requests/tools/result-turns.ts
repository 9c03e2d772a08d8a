/** The places where a loop over parallel calls makes a turn for each result. */
import { ts } from "../../syntax/compiler.js";
import { contains, exitOf, mentionsString, propertyOf, siblingsOf, statementOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import { endsLoop, routeWithin, type CallLoop } from "./call-loops.js";

export function turnsPerResult({ loop, results }: CallLoop): ts.Node[] {
  // With one call a turn, or a turn made up for each call, there is nothing to split.
  const isOneByOne = /disable_parallel_tool_use["']?:\s*true/.test(sourceOf(loop).text);
  if (isOneByOne || mentionsString(loop, "assistant")) return [];
  return results.flatMap((holder) => {
    const { node, path } = holder;
    const isTurn = path[0] === "content" && ts.isObjectLiteralExpression(node) && propertyOf(node, "role");
    const at = isTurn ? routeWithin(loop, holder).at(-1) : undefined;
    return at && !isLastRound(at, loop) ? [at] : [];
  });
}

/** The loop ends after this statement, as when only the first call is answered. */
function isLastRound(node: ts.Node, loop: ts.Node): boolean {
  const statement = statementOf(node);
  if (!statement || statement === loop || !contains(loop, statement)) return false;
  const exit = exitOf(siblingsOf(statement)?.at(-1) ?? statement);
  return exit ? endsLoop(exit, loop) : isLastRound(statement.parent, loop);
}
