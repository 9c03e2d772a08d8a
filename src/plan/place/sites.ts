/** Where an edit to a key would take effect. */
import { copiedBy } from "../../flow/copies.js";
import type { Hole, Slot, Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { outsideUseOf } from "./outside-uses.js";

const BODY_KEYS = new Set(["model", "modelId", "max_tokens", "messages", "tool_choice", "tools", "system"]);

/** Objects that look like a body come first, and of those the one with most users, so that all get the key once. */
export function bestFirst(holes: readonly Hole[], board: Board): Hole[] {
  const users = ({ object }: Hole): number => board.usersOf(object).size;
  const settings = ({ object }: Hole): number =>
    object.properties.filter((it) => BODY_KEYS.has(keyOf(it) ?? "")).length;
  return holes
    .filter(({ object }) => !outsideUseOf(object, board))
    .sort(
      (a, b) => Number(settings(b) > 0) - Number(settings(a) > 0) || users(b) - users(a) || settings(b) - settings(a),
    );
}

/** Slots that can lose their value without another showing through: the outermost, and those in a call's arguments. */
export function removableSlots(value: Value, board: Board): Slot[] {
  const [outermost, ...inner] = value.slots;
  if (!outermost) return [];
  return [...inner.filter((slot) => isArgument(slot) && !outsideUseOf(slot.node, board)).reverse(), outermost];
}

function isArgument({ node, overridesDefault }: Slot): boolean {
  const holder = ts.findAncestor(
    node.parent,
    (it) => !ts.isObjectLiteralExpression(it) && !ts.isPropertyAssignment(it),
  );
  const isCall = holder !== undefined && ts.isCallExpression(holder);
  return !overridesDefault && isCall && !copiedBy(holder);
}

/** The node whose users an edit to `node` concerns. A key that is no field has those of the object around it. */
export function sharedPart(node: ts.Node, board: Board): ts.Node {
  const around = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : board.usersOf(it).size > 0));
  return around ?? node;
}
