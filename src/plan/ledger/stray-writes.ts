/** A request finds its writes from the object, by its names. This goes the other way: from a write to its objects. */
import { anywhereAt } from "../../flow/anywhere.js";
import { wasWeighed } from "../../flow/assigned.js";
import { evaluate } from "../../flow/evaluate.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, isAccess, isAssignment } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

/** The assignment or the `Object.assign` that sets the key, and the object that gets it. */
function writeOf(setting: ts.Node): { write: ts.Node; target: ts.Expression } | undefined {
  if (isAssignment(setting))
    return isAccess(setting.left) ? { write: setting, target: setting.left.expression } : undefined;
  const call = callTaking(setting.parent);
  const target = call && dottedName(call.expression) === "Object.assign" ? call.arguments?.[0] : undefined;
  return call && target && !ts.isObjectLiteralExpression(target) ? { write: call, target } : undefined;
}

/** Whether the setting is written to a part of the request, in a way that the request's own analysis missed. */
export function isWrittenUnseen(board: Board, setting: ts.Node, job: Job): boolean {
  const objects = board.once(setting, "objects written unseen", () => {
    const { write, target } = writeOf(setting) ?? {};
    if (!write || !target) return [];
    return evaluate(target, anywhereAt(target)).filter((it) => it.kind === "object" && !wasWeighed(write, it));
  });
  return objects.some(({ node }) => board.usersOf(node).has(job));
}
