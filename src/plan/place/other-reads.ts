/** Code that reads a setting for a purpose of its own, and would break without it. */
import { anywhereAt } from "../../flow/anywhere.js";
import { followFar } from "../../flow/far.js";
import { follow, followLocally, readsOf, type Flow, type Start } from "../../flow/flow.js";
import type { Slot } from "../../flow/values.js";
import { looksLikeRecord } from "../../requests/outside-uses.js";
import { isLogged } from "../../requests/replies/logging.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, contains, isAssignment, keyOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { hasInferredType, typeNeeding } from "./inferred-types.js";

/** A read of the slot's key outside tests, with the places that its value goes on to. */
interface Read extends Start {
  uses: ts.Node[];
}

function flowOf(object: ts.Node, board: Board): Flow | undefined {
  if (!ts.isObjectLiteralExpression(object)) return undefined;
  return board.once(object, "flow", () => followFar({ node: object, frame: anywhereAt(object) }));
}

function readsOfSlot({ node }: Slot, board: Board): Read[] {
  const key = keyOf(node);
  if (key === undefined) return [];
  return board.once(node, "reads", () =>
    readsOf(flowOf(node.parent, board)?.holders ?? [], key)
      .filter((read) => !board.project.isTest(sourceOf(read.node).path))
      .map((read) => ({ ...read, uses: followLocally([read]).holders.map((use) => use.node) })),
  );
}

/** A read that would throw, or not compile, without the key. */
export function otherReadOf(slot: Slot, board: Board): ts.Node | undefined {
  const isSent = (use: ts.Node): boolean => {
    const setting = settingAround(use, slot);
    return setting !== undefined && board.usersOf(setting).size > 0;
  };
  // A read that feeds the same key of a request goes when that key does, unless a call on the way takes it.
  const goesToo = ({ uses }: Read): boolean => uses.some(isSent) && !uses.some(ts.isParameter);
  const breaks = (read: Read): boolean =>
    read.uses.some(needsValue) || (hasInferredType(slot.node.parent, read.from) && !goesToo(read));
  return board.once(
    slot.node,
    "other read",
    () => readsOfSlot(slot, board).find(breaks)?.node ?? typeNeeding(slot.node, flowOf(slot.node.parent, board)),
  );
}

/** Where the value is handed on under its key to something that is no known request, such as another provider's class. */
export function otherSettingOf(slot: Slot, board: Board): ts.Node | undefined {
  const isOthers = (setting: ts.Node): boolean => board.usersOf(setting).size === 0 && !isInRecord(setting);
  return board.once(slot.node, "other setting", () =>
    readsOfSlot(slot, board)
      .flatMap(({ uses }) => uses.flatMap((use) => settingAround(use, slot) ?? []))
      .find(isOthers),
  );
}

function isInRecord(setting: ts.Node): boolean {
  return isLogged(setting) || looksLikeRecord(setting.parent);
}

/** Each read of the key by name. Undefined if the object is also used whole, or was lost. */
export function allReadsOf({ node }: Slot): ts.Node[] | undefined {
  const object = node.parent;
  const { holders, carriers, escapes, gaps } = follow([{ node: object, frame: anywhereAt(object) }]);
  const isSpread = [...holders, ...carriers].some(({ node: { parent } }) => ts.isSpreadAssignment(parent));
  if (isSpread || escapes.length + gaps.length > 0) return undefined;
  return readsOf(holders, keyOf(node) ?? "").map((read) => read.node);
}

/** `temperature.toFixed(1)` throws on a missing value. */
function needsValue(use: ts.Node): boolean {
  const access = ts.isExpression(use) ? accessOn(use) : undefined;
  return access !== undefined && !ts.isOptionalChain(access) && /^to[A-Z]/.test(keyOf(access) ?? "");
}

/** The property or assignment with the slot's key that `use` is in the value of. */
function settingAround(use: ts.Node, slot: Slot): ts.Node | undefined {
  const isSetting = (it: ts.Node): boolean => {
    const target = isAssignment(it) && contains(it.right, use) ? it.left : undefined;
    return (target !== undefined || ts.isObjectLiteralElement(it)) && keyOf(target ?? it) === keyOf(slot.node);
  };
  return ts.findAncestor(use, (it) => (ts.isStatement(it) ? "quit" : isSetting(it)));
}
