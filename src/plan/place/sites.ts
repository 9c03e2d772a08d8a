/** Where an edit to a key would take effect. */
import type { Hole, Slot, Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import type { Board } from "../board.js";
import { outsideUseOf } from "./outside-uses.js";

/** An object that others are spread from comes first, so that all of them get the key once. */
export function innermostFirst(holes: readonly Hole[], board: Board): Hole[] {
  return holes.filter(({ object }) => !outsideUseOf(object, board)).reverse();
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
  return !overridesDefault && holder?.kind === ts.SyntaxKind.CallExpression;
}

/** The node whose users an edit to `node` concerns. A key that is no field has those of the object around it. */
export function sharedPart(node: ts.Node, board: Board): ts.Node {
  const around = ts.findAncestor(node, (it) => (ts.isStatement(it) ? "quit" : board.usersOf(it).size > 0));
  return around ?? node;
}
