/** Makes a skipped call loud, for replies that list their calls in `tool_calls`. */
import { stringCode, type Part } from "../../edits/code.js";
import type { ts } from "../../syntax/compiler.js";
import type { Change } from "../change.js";
import { guardCode } from "../frameworks/after-call.js";
import type { Handling } from "../frameworks/handling.js";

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

export function fallbackNote({ at }: Handling): Change {
  const message =
    "The model can now skip the call, so this code can run without one. Check that it does the right thing then.";
  return { kind: "note", note: { rule: "missing-tool-call", status: "review", at, message, marker: message } };
}
