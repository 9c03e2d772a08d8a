/** What becomes of an error that is caught while a tool call is answered. */
import { membersOf } from "../../flow/objects.js";
import { isNullish, valueAt } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, enclosingFunction, exitOf, isAssignment, loopAround } from "../../syntax/nodes.js";
import { endsLoop, routeWithin, type CallLoop } from "./call-loops.js";

export interface CaughtError {
  at: ts.CatchClause;
  /** The call gets no result, or one that does not say that it is an error. */
  fate: "dropped" | "unmarked";
}

export function caughtErrorsIn({ loop, results }: CallLoop): CaughtError[] {
  const literals = results.filter(({ node, path }) => path.length === 1 && ts.isObjectLiteralExpression(node));
  /** Where a result is made, and the calls that lead there. */
  const places = literals.flatMap((literal) => routeWithin(loop, literal));
  const marksErrors = literals.some(({ node, frame }) =>
    ["is_error", "status"].some((key) => !membersOf([valueAt(node, frame, { kind: "object" })], key).every(isNullish)),
  );
  const scopes = new Set(places.map((place) => (contains(loop, place) ? loop : (enclosingFunction(place) ?? loop))));
  return [...scopes].flatMap((scope) =>
    descendants(scope, ts.isTryStatement).flatMap((statement): CaughtError[] => {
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
        return [{ at, fate: "dropped" }];
      }
      const passesOn = inCatch || (follows && descendants(at, isAssignment).length > 0);
      return passesOn && !marksErrors ? [{ at, fate: "unmarked" }] : [];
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
