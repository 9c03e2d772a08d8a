/** Expectations of a part of an id, or of a pattern, that the new id does not meet. */
import { matchesPattern } from "../../../requests/ids/tests.js";
import { ts } from "../../../syntax/compiler.js";
import { asMethodCall, stringOf } from "../../../syntax/nodes.js";
import type { Source } from "../../../syntax/source.js";
import type { Book, Move } from "../book.js";
import { resolved } from "./assertions.js";
import { verdictOn } from "./ids.js";

/** A family's name with a number beside it. */
export const VERSIONED = /(?:sonnet|opus|haiku)\W{0,3}\d|claude\W{1,2}\d/i;
const MATCHER = /^(?:toMatch|toContain|stringMatching|stringContaining|match|include|contain)$/;

function admits(pattern: ts.Node, id: string): boolean {
  if (ts.isRegularExpressionLiteral(pattern)) return matchesPattern(pattern, id) === true;
  return id.includes(stringOf(pattern) ?? "\0");
}

export function reportFragments(book: Book, source: Source): void {
  const patterns = source.calls
    .filter((call) => MATCHER.test(asMethodCall(call)?.name ?? "") && !/\.not\b/.test(call.expression.getText()))
    .flatMap((call) => call.arguments?.at(-1) ?? [])
    .map(resolved)
    .filter((pattern) => VERSIONED.test(pattern.getText()));
  for (const pattern of patterns) {
    const breaks = ({ mention: { id, model }, to }: Move): boolean =>
      model !== undefined &&
      stringOf(pattern) !== id &&
      admits(pattern, id) &&
      !admits(pattern, to) &&
      verdictOn(book, source.path, model) !== "stays";
    const move = [...book.moves.values()].find(breaks);
    if (!move) continue;
    const message = `This test's pattern matches ${move.mention.id}, but not ${move.to}, which the code now gives. Make it match.`;
    book.note("review", pattern, message);
  }
}
