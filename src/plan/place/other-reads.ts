/** Code that reads a setting for a purpose of its own, and would break without it. */
import { anywhereAt } from "../../flow/anywhere.js";
import { expectedType } from "../../flow/expected.js";
import { followFar } from "../../flow/far.js";
import { follow, followLocally, readsOf, type Holder, type Start } from "../../flow/flow.js";
import type { Slot } from "../../flow/values.js";
import { looksLikeRecord } from "../../requests/outside-uses.js";
import { isLogged } from "../../requests/replies/logging.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn, callTaking, contains, descendants, isAssignment, keyOf, stringOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";

/** A read of the slot's key outside tests, with the places that its value goes on to. */
interface Read extends Start {
  uses: ts.Node[];
}

function holdersOf(object: ts.Node, board: Board): Holder[] {
  if (!ts.isObjectLiteralExpression(object)) return [];
  return board.once(object, "holders", () => followFar({ node: object, frame: anywhereAt(object) }).holders);
}

function readsOfSlot({ node }: Slot, board: Board): Read[] {
  const key = keyOf(node);
  if (key === undefined) return [];
  return board.once(node, "reads", () =>
    readsOf(holdersOf(node.parent, board), key)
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
    read.uses.some(needsValue) || (hasInferredType(slot.node.parent, read) && !goesToo(read));
  return board.once(
    slot.node,
    "other read",
    () => readsOfSlot(slot, board).find(breaks)?.node ?? typedMentionOf(slot, board),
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

/** As in `pick(settings, ["temperature"])`, where the compiler checks the string against the literal's own type. */
function typedMentionOf({ node: property }: Slot, board: Board): ts.Node | undefined {
  const [key, object] = [keyOf(property), property.parent];
  if (key === undefined) return undefined;
  const isKey = (node: ts.Node): node is ts.Node => stringOf(node) === key;
  const beside = ({ node }: Holder): readonly ts.Node[] => {
    const type = ts.findAncestor(node, ts.isIndexedAccessTypeNode);
    return type ? [type.indexType] : (callTaking(node)?.arguments?.filter((it) => !contains(it, node)) ?? []);
  };
  return holdersOf(object, board)
    .filter((from) => hasInferredType(object, { ...from, from }))
    .flatMap(beside)
    .flatMap((it) => descendants(it, isKey))[0];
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

/** The read compiles only because the literal has the key: no annotation stands between the two. */
function hasInferredType(object: ts.Node, { from }: Start): boolean {
  if (!ts.isObjectLiteralExpression(object) || !sourceOf(object).typed || expectedType(object)) return false;
  for (let step = from; step; step = step.from) {
    const { node } = step;
    const isCast = ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type);
    if (isCast || ts.isParameter(node) || (ts.isVariableDeclaration(node) && node.type)) return false;
  }
  return true;
}

/** The property or assignment with the slot's key that `use` is in the value of. */
function settingAround(use: ts.Node, slot: Slot): ts.Node | undefined {
  const isSetting = (it: ts.Node): boolean => {
    const target = isAssignment(it) && contains(it.right, use) ? it.left : undefined;
    return (target !== undefined || ts.isObjectLiteralElement(it)) && keyOf(target ?? it) === keyOf(slot.node);
  };
  return ts.findAncestor(use, (it) => (ts.isStatement(it) ? "quit" : isSetting(it)));
}
