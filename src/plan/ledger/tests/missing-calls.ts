/** Tests that mock a reply without a call and expect a result, where the new guard throws. */
import { ts } from "../../../syntax/compiler.js";
import { callTaking, descendants, keyOf, stringOf } from "../../../syntax/nodes.js";
import { declarationOf } from "../../../syntax/scope.js";
import type { Job } from "../../job.js";
import type { Book } from "../book.js";
import { assertionsIn, testAround } from "./assertions.js";
import type { TestFile } from "./subjects.js";

const HAS_CALL = /tool_?use|toolCall|\binput\b/i;
const EXPECTS_ERROR = /\.rejects\b|[tT]hrow|\bcatch\b/;
const MESSAGE =
  "This test mocks a reply without a tool call, and the code now throws on one. Expect that error, or catch it where the old default should stay.";
const MARKER = "a reply without a tool call now throws. Expect that error.";

function throwsNow({ aim, notes, request }: Job): boolean {
  const isGuarded = notes.some(({ rule, message }) => rule === "missing-tool-call" && message.startsWith("Throws if"));
  return aim !== undefined && request.alwaysForced && isGuarded;
}

export function reportMissingCalls(book: Book, file: TestFile): void {
  if (!file.jobs.some(throwsNow)) return;
  const tests = new Set(assertionsIn(file.source).map(({ call }) => testAround(call)));
  for (const test of [...tests].filter(ts.isCallExpression)) {
    const code = test.arguments.at(-1)?.getText() ?? "";
    if (HAS_CALL.test(code) || EXPECTS_ERROR.test(code)) continue;
    const blocks = descendants(test, ts.isArrayLiteralExpression).find(isReplyWithoutCall);
    const jobs = blocks ? file.narrow(test, file.jobs) : [];
    if (blocks && jobs.length > 0 && jobs.every(throwsNow)) book.note("review", blocks, MESSAGE, MARKER);
  }
}

function isReplyWithoutCall(list: ts.ArrayLiteralExpression): boolean {
  const isText = (block: ts.Node): boolean =>
    descendants(block, ts.isPropertyAssignment).some(
      (it) => keyOf(it) === "type" && stringOf(it.initializer) === "text",
    );
  if (!list.elements.every(isText)) return false;
  if (keyOf(list.parent) === "content") return !/["']user["']/.test(list.parent.parent.getText());
  const callee = callTaking(list)?.expression;
  const helper = callee && ts.isIdentifier(callee) ? declarationOf(callee) : undefined;
  return /\bcontent\b/.test(helper?.getText() ?? "");
}
