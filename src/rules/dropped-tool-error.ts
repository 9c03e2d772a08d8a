import type { Note } from "../dialects/note.js";
import { membersOf } from "../flow/objects.js";
import { isNullish, valueAt } from "../flow/values.js";
import type { Survey } from "../requests/survey.js";
import { callLoops, endsLoop, routeWithin, type CallLoop } from "../requests/tools/call-loops.js";
import { ts } from "../syntax/compiler.js";
import { contains, descendants, enclosingFunction, exitOf, isAssignment, loopAround } from "../syntax/nodes.js";
import type { Rule } from "./rule.js";

const DROPPED =
  "When this `catch` runs, the call gets no `tool_result`, so the model never learns of the error and the API rejects the next request. Send a result with `is_error: true` and the error's text.";
const UNMARKED =
  "The error goes back as an ordinary tool result, so the model can take it for an answer. Set `is_error: true` on it.";

export const droppedToolErrorRule: Rule = {
  name: "dropped-tool-error",
  docs: {
    summary: "Finds tool errors that never reach the model.",
    why: "Every call needs a `tool_result`. Without one the next request is rejected, and without `is_error` a failure can pass for an answer.",
    does: "Reports a `catch` that leaves the call without a `tool_result`. An error that goes back without `is_error` gets a hint.",
    todo: "Send the error back as that call's result.",
    edits: false,
    before: "} catch (error) {\n  console.error(error);\n}",
    after: `} catch (error) {\n  results.push({ type: "tool_result", tool_use_id: call.id, content: String(error), is_error: true });\n}`,
  },
  check,
};

function check(survey: Survey): Note[] {
  return callLoops(survey).flatMap(notesOn);
}

function notesOn({ loop, results }: CallLoop): Note[] {
  const literals = results.filter(({ node, path }) => path.length === 1 && ts.isObjectLiteralExpression(node));
  /** Where a result is made, and the calls that lead there. */
  const places = literals.flatMap((literal) => routeWithin(loop, literal));
  const marksErrors = literals.some(({ node, frame }) =>
    ["is_error", "status"].some((key) => !membersOf([valueAt(node, frame, { kind: "object" })], key).every(isNullish)),
  );
  const scopes = new Set(places.map((place) => (contains(loop, place) ? loop : (enclosingFunction(place) ?? loop))));
  return [...scopes].flatMap((scope) =>
    descendants(scope, ts.isTryStatement).flatMap((statement): Note[] => {
      const { tryBlock, catchClause: at } = statement;
      const exit = exitOf(at?.block);
      const own = places.filter((place) => enclosingFunction(place) === enclosingFunction(statement));
      // An inner loop tries again, and a handler that ends the turn is loud enough.
      if (!at || (loopAround(statement) ?? loop) !== loop || endsLoop(exit, loop)) return [];
      const inTry = own.some((place) => contains(tryBlock, place));
      const follows = own.some((place) => contains(scope, place) && place.pos >= at.end);
      const inCatch = own.some((place) => contains(at, place)) || /tool_result|is_error/.test(at.getText());
      const skips = exit !== undefined && !ts.isBreakStatement(exit);
      if (!inCatch && (follows ? skips : inTry) && !isMadeUpFor(statement, exit, scope, loop)) {
        return [{ rule: "dropped-tool-error", status: "review", at, message: DROPPED }];
      }
      const passesOn = inCatch || (follows && descendants(at, isAssignment).length > 0);
      return passesOn && !marksErrors ? [{ rule: "dropped-tool-error", status: "hint", at, message: UNMARKED }] : [];
    }),
  );
}

/** The handler hands something on, from which other code may make the result. */
function isMadeUpFor(
  statement: ts.TryStatement,
  exit: ts.Statement | undefined,
  scope: ts.Node,
  loop: ts.Node,
): boolean {
  const returned = exit && ts.isReturnStatement(exit) ? exit.expression?.getText() : undefined;
  if (returned !== undefined && !/^(null|undefined|\[\])$/.test(returned)) return true;
  const caller = scope === loop ? "" : loop.getText();
  return /is_error/.test(caller + (statement.finallyBlock?.getText() ?? ""));
}
