/** Hides a value that comes from a shared object, by writing its key again after the spread. */
import type { Key } from "../../dialects/change.js";
import { keyCode, objectCode } from "../../edits/code.js";
import { addItem, type Edit } from "../../edits/edit.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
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
