/** Makes a skipped call loud, for replies that list their calls in `tool_calls`. */
import { stringCode, type Part } from "../../edits/code.js";
import { follow, type Start } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, exitOf, isFunction } from "../../syntax/nodes.js";
import type { Change } from "../change.js";
import { guardCode } from "../frameworks/after-call.js";

/** What the author's own `if` does about a reply with no call. */
export interface Handling {
  test: ts.IfStatement;
  isLoud: boolean;
}

/** `reads` are those of `tool_calls`. */
export function handlingOf(reads: readonly Start[]): Handling | undefined {
  const lists = follow(reads, { local: true }).holders;
  const calls = follow(
    lists.flatMap(({ node, frame }) => partsOf(node).map((part) => ({ node: part, frame }))),
    { local: true },
  ).holders;
  for (const { node } of [...lists, ...calls]) {
    const test = ts.findAncestor(node, (it) => (isFunction(it) ? "quit" : ts.isIfStatement(it)));
    if (test && ts.isIfStatement(test) && contains(test.expression, node)) return { test, isLoud: isLoud(test) };
  }
  return undefined;
}

/** `list[0]` or `list.find(…)`. */
function partsOf({ parent }: ts.Node): ts.Node[] {
  if (ts.isElementAccessExpression(parent)) return [parent];
  return ts.isPropertyAccessExpression(parent) && /^(?:find|at)$/.test(parent.name.text) ? [parent.parent] : [];
}

function isLoud({ expression, thenStatement, elseStatement }: ts.IfStatement): boolean {
  const asksForMissing = /^!|=== (?:0|undefined)\b|!== ["']/.test(expression.getText());
  const branch = asksForMissing ? thenStatement : elseStatement;
  const exit = exitOf(branch);
  if (exit && ts.isThrowStatement(exit)) return true;
  const calls = branch ? descendants(branch, ts.isCallExpression) : [];
  return calls.some((call) => /\.(?:warn|error)$/.test(call.expression.getText()));
}

export interface Check {
  /** True for a reply that lacks the call. */
  test: string;
  tool: Part | undefined;
  /** The code that says why the reply ended. */
  stopReason: string | undefined;
}

export function checkCode({ test, tool, stopReason }: Check, handling: Handling | undefined, at: ts.Node): string {
  const wanted = tool === undefined ? ["Expected a tool call"] : ["Expected a call to ", tool];
  const reason = stopReason === undefined ? [] : [" (stop reason: ", { code: stopReason }, ")"];
  return guardCode(test, stringCode([...wanted, ...reason], at), at, handling ? "console.warn" : undefined);
}

export function guardMessage(handling: Handling | undefined): string {
  return `A reply without the call now ${handling ? "logs a warning" : "throws"}.`;
}

export function fallbackNote({ test }: Handling): Change {
  const message =
    "The model can now skip the call, so this code can run without one. Check that it does the right thing then.";
  return { kind: "note", note: { rule: "missing-tool-call", status: "review", at: test, message, marker: message } };
}
