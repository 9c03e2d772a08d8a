import type { Note } from "../dialects/note.js";
import type { Survey } from "../requests/survey.js";
import { callLoops, endsLoop, routeWithin } from "../requests/tools/call-loops.js";
import { ts } from "../syntax/compiler.js";
import { contains, exitOf, mentionsString, propertyOf, siblingsOf, statementOf } from "../syntax/nodes.js";
import { sourceOf } from "../syntax/source.js";
import type { Rule } from "./rule.js";

const MESSAGE =
  "Each tool result goes back in a user message of its own, which teaches the model to stop calling tools in parallel. Collect the results of a turn and send them in one message.";

export const splitToolResultsRule: Rule = {
  name: "split-tool-results",
  docs: {
    summary: "Finds results of parallel calls sent back in separate messages.",
    why: "The results of one turn's calls belong in one user message. Splitting them teaches the model to stop calling tools in parallel.",
    does: "Reports a loop that adds a user message for each result.",
    todo: "Collect the results and send them together.",
    edits: false,
    before: `for (const call of calls) messages.push({ role: "user", content: [await resultOf(call)] });`,
    after: `messages.push({ role: "user", content: await Promise.all(calls.map(resultOf)) });`,
  },
  check,
};

function check(survey: Survey): Note[] {
  return callLoops(survey).flatMap(({ loop, results }) => {
    // With one call a turn, or a turn made up for each call, there is nothing to split.
    if (/disable_parallel_tool_use["']?:\s*true/.test(sourceOf(loop).text) || mentionsString(loop, "assistant"))
      return [];
    return results.flatMap((holder): Note[] => {
      const { node, path } = holder;
      const isTurn = path[0] === "content" && ts.isObjectLiteralExpression(node) && propertyOf(node, "role");
      const at = isTurn ? routeWithin(loop, holder).at(-1) : undefined;
      return at && !isLastRound(at, loop)
        ? [{ rule: "split-tool-results", status: "review", at, message: MESSAGE }]
        : [];
    });
  });
}

/** The loop ends after this statement, as when only the first call is answered. */
function isLastRound(node: ts.Node, loop: ts.Node): boolean {
  const statement = statementOf(node);
  if (!statement || statement === loop || !contains(loop, statement)) return false;
  const exit = exitOf(siblingsOf(statement)?.at(-1) ?? statement);
  return exit ? endsLoop(exit, loop) : isLastRound(statement.parent, loop);
}
