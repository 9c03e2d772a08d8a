/** A request finds its writes from the object, by its names. This goes the other way: from a write to its objects. */
import { anywhereAt } from "../../flow/anywhere.js";
import { wasWeighed } from "../../flow/assigned.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder } from "../../flow/flow.js";
import { isOpaque, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, isAccess, isAssignment } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

const READS_ONLY = /^(?:JSON|console|Object)\.\w+$/;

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
  const { write, target } = writeOf(setting) ?? {};
  if (!write || !target) return false;
  const objects = board.once(setting, "objects written to", () => evaluate(target, anywhereAt(target)));
  const isPart = (it: Value): boolean => it.kind === "object" && board.usersOf(it.node).has(job);
  if (objects.some((it) => isPart(it) && !wasWeighed(write, it.node))) return true;
  const { body } = job.request;
  if (body.kind !== "object" || !objects.some(isOpaque) || wasWeighed(write, body.node)) return false;
  const { holders, escapes, gaps } = board.once(body.node, "flow of the body", () =>
    follow([{ node: body.node, frame: anywhereAt(body.node) }], { maxPath: 2 }),
  );
  // What code out of sight gives back may be what it was given.
  const lent = [...escapes.filter((it) => !isOnlyRead(it, board)), ...gaps.map(({ holder }) => holder)];
  return holders.some(({ node }) => node === target) || lent.some(({ node }) => sourceOf(node) === sourceOf(write));
}

function isOnlyRead({ node }: Holder, board: Board): boolean {
  const call = callTaking(node);
  return call !== undefined && (board.isPartOfRequest(call) || READS_ONLY.test(dottedName(call.expression)));
}

/** Whether `whole`, a literal with the setting, is assigned in place of an object that the request is made of. */
export function replacesPart(board: Board, whole: ts.Node, job: Job): boolean {
  const { parent } = whole;
  if (!isAssignment(parent) || parent.right !== whole || !isAccess(parent.left)) return false;
  const objects = board.once(parent, "objects replaced", () => evaluate(parent.left, anywhereAt(parent)));
  return objects.some(({ kind, node }) => kind === "object" && board.usersOf(node).has(job));
}
