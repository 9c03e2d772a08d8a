/** Hides a value that comes from a shared object, by writing its key again after the spread. */
import type { Key } from "../../dialects/change.js";
import { keyCode, objectCode } from "../../edits/code.js";
import { addItem, type Edit } from "../../edits/edit.js";
import { addProperty } from "../../edits/typed.js";
import { evaluate } from "../../flow/evaluate.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Slot, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains, keyOf } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import type { Gate } from "./gate.js";
import { outsideUseOf } from "./outside-uses.js";
import { nameOf, passesThrough } from "./wishes.js";

export interface Override {
  object: ts.ObjectLiteralExpression;
  write(code: string, gate?: Gate): Edit[];
}

/** Undefined unless `value` is all that the key can be there, and `agrees` holds for each user of the object. */
export function overrideOf(
  key: Key,
  value: Value,
  board: Board,
  question: string,
  agrees: (user: Job) => boolean,
): Override | undefined {
  const [holder, ...others] = membersOf(key.of, ...key.path.slice(0, -1));
  const object = holder?.node;
  const [slot] = value.slots;
  if (!holder || others.length > 0 || !object || !ts.isObjectLiteralExpression(object)) return undefined;
  const isSpreadIn = slot !== undefined && ts.isObjectLiteralElement(slot.node) && !contains(object, slot.node);
  const isAll = membersOf([holder], nameOf(key)).every((it) => isNullish(it) || passesThrough(it, value.node));
  const spread = object.properties.findLast(ts.isSpreadAssignment);
  if (!isSpreadIn || !isAll || !spread || outsideUseOf(object, board)) return undefined;
  if (board.usersOf(object).size === 0 || board.dissenter(object, `override ${question}`, agrees)) return undefined;
  const write = (code: string, gate?: Gate): Edit[] => {
    if (!gate) return [addItem(object, `${keyCode(nameOf(key), object)}: ${code}`, spread)];
    const setting = objectCode({ [nameOf(key)]: code }, object);
    return [...gate.edits, addItem(object, `...(${gate.condition} && ${setting})`, spread)];
  };
  return { object, write };
}

/** In `{ temperature: 0, ...own }`, the literal that `own` is for these requests alone can hide the value. */
export function hiddenByLaterSpread(
  slot: Slot,
  code: string,
  board: Board,
  agrees: (user: Job) => boolean,
): Edit[] | undefined {
  const { node, frame, guard } = slot;
  const key = keyOf(node);
  const spread = ts.isObjectLiteralExpression(node.parent) && node.parent.properties.findLast(ts.isSpreadAssignment);
  if (key === undefined || guard || !spread || spread.pos < node.pos) return undefined;
  const [own, ...others] = evaluate(spread.expression, frame);
  const object = own?.node;
  if (!object || others.length > 0 || own.when.length > 0 || !ts.isObjectLiteralExpression(object)) return undefined;
  const isPlain = object.properties.every((it) => ![undefined, key].includes(keyOf(it)));
  const isOwn = board.usersOf(object).size > 0 && !board.dissenter(object, `hide ${key}`, agrees);
  if (!isPlain || !isOwn || outsideUseOf(object, board)) return undefined;
  return addProperty(object, key, code, "undefined", object.properties.at(-1));
}
