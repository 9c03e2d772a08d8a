/** Expectations of a part of an id, or of a pattern, that the new id does not meet. */
import { findModel, type Model } from "../../../claude/models.js";
import { modelsNamedIn, retell } from "../../../claude/retell.js";
import { replace } from "../../../edits/edit.js";
import { matchesPattern } from "../../../requests/ids/tests.js";
import { ts } from "../../../syntax/compiler.js";
import { asMethodCall, callTaking, contains, stringOf } from "../../../syntax/nodes.js";
import type { Source } from "../../../syntax/source.js";
import type { Book, Move } from "../book.js";
import type { Mention } from "../mentions.js";
import { stringAt } from "../roles.js";
import { assertionsIn, resolved, testAround } from "./assertions.js";
import { serves, verdictOn } from "./ids.js";

/** A family's name with a number beside it. */
export const VERSIONED = /(?:sonnet|opus|haiku)\W{0,3}\d|claude\W{1,2}\d/i;
const MATCHER = /^(?:toMatch|toContain|stringMatching|stringContaining|match|include|contain)$/;
const PLAIN_PATTERN = /^(\/\^?|["'`])((?:[\w.:@-]|\\[./]|(?<=^["'`].*)\/)+)(\$?\/\w*|["'`])$/;

function admits(pattern: ts.Node, id: string): boolean {
  if (ts.isRegularExpressionLiteral(pattern)) return matchesPattern(pattern, id) === true;
  return id.includes(stringOf(pattern) ?? "\0");
}

/** The pattern's code for the new id, if it is plain text, anchored or not. */
function rewritten(pattern: ts.Node, { to }: Move): string | undefined {
  const isRegex = ts.isRegularExpressionLiteral(pattern);
  const [, head = "", body = "", tail = ""] = PLAIN_PATTERN.exec(pattern.getText()) ?? [];
  const plain = body.replaceAll("\\", "");
  const [named] = modelsNamedIn(plain.replace(/[-.]$/, ""));
  const goal = findModel(to);
  if (!named || !goal) return undefined;
  const spellings = [retell(plain, named, goal), retell(plain, named, goal).replace(/(\d)-(\d)/, "$1.$2")];
  const text = spellings.find((it) => to.includes(it));
  const fitsAnchors =
    text && (!head.endsWith("^") || to.startsWith(text)) && (!tail.startsWith("$") || to.endsWith(text));
  if (!fitsAnchors) return undefined;
  return head + (isRegex ? text.replace(/[./]/g, "\\$&") : text) + tail;
}

export function repairFragments(book: Book, source: Source, mentions: readonly Mention[]): void {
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
    const moves = [...book.moves.values()].filter(breaks);
    const [move] = moves;
    if (!move || matchesOwnInput(book, source, pattern, mentions)) continue;
    const code = rewritten(pattern, move);
    const isSure =
      assertionsIn(source).some(({ expected }) => expected.some((it) => contains(it, pattern))) &&
      moves.every(
        (it) => rewritten(pattern, it) === code && verdictOn(book, source.path, it.mention.model as Model) === "moved",
      );
    const isFixed =
      isSure &&
      code !== undefined &&
      book.fix(pattern, `This test now expects ${move.to}.`, { edits: [replace(pattern, code)] });
    const message = `This test's pattern matches ${move.mention.id}, but not ${move.to}, which the code now gives. Make it match.`;
    if (!isFixed) book.note("review", pattern, message);
  }
}

/** Whether the test hands the code an old id that the pattern is about. */
function matchesOwnInput(book: Book, source: Source, pattern: ts.Node, mentions: readonly Mention[]): boolean {
  return mentions.some((mention) => {
    const string = stringAt(source, mention);
    const isKept = !book.moves.has(mention) && !book.survey.isEdited(mention.path, mention.offset);
    if (!string || string === pattern || !isKept || callTaking(string) === testAround(string)) return false;
    return admits(pattern, mention.id) && serves(string, testAround(pattern));
  });
}
