/** Whether a list, Set, Map or object has something. */
import { ts } from "../syntax/compiler.js";
import { dottedName, type MethodCall } from "../syntax/nodes.js";
import { elementsOf, type Element } from "./arrays.js";
import { callbackResult } from "./calls.js";
import { entriesOf, isCollection, isStore } from "./collections.js";
import { outcomesOf, outcomesOfValue, scalarsOf, truthOfValues } from "./compute.js";
import { evaluate } from "./evaluate.js";
import { memberOf } from "./objects.js";
import { equalityOf } from "./operations.js";
import { agreed, anyOf, isData, not, type Truth } from "./outcomes.js";
import type { Frame } from "./frames.js";
import { isOpaque, type Value } from "./values.js";

export const MEMBERSHIP_TESTS = new Set(["includes", "has", "some", "every", "hasOwnProperty"]);

export function membershipOf({ call, receiver, name }: MethodCall, frame: Frame): Truth {
  const [first] = call.arguments;
  if (!first) return undefined;
  if (name === "hasOwnProperty") return hasKey(receiver, first, frame);
  const takesCallback = name === "some" || name === "every";
  const sought = takesCallback ? [] : outcomesOf(first, frame);
  if (!sought.every(isData)) return undefined;
  const lists = evaluate(receiver, frame).map(itemsOf);
  if (!lists.every((items) => items !== undefined)) return undefined;
  const holdsFor = (item: Value[]): Truth => truthOfValues(callbackResult(call, frame, item));
  if (name === "some") return agreed(lists.map((items) => hasItem(items, holdsFor)));
  if (name === "every") return not(agreed(lists.map((items) => hasItem(items, (item) => not(holdsFor(item))))));
  const truths = sought.flatMap((it) =>
    lists.map((items) => hasItem(items, (item) => equalityOf(item.flatMap(outcomesOfValue), [it], false))),
  );
  return agreed(truths);
}

/** A list that is mapped or filtered is mostly made from run-time data, and costly to find that out for. */
function isWrittenOut({ kind, node }: Value): boolean {
  return kind === "array" && (!ts.isCallExpression(node) || dottedName(node.expression).startsWith("Object."));
}

function itemsOf(list: Value): Element[] | undefined {
  if (isStore(list)) return undefined;
  const isListed = isWrittenOut(list) || isCollection(list, "Set");
  const keys = (): Element[] => entriesOf(list).map(({ key, certain }) => ({ values: key, certain }));
  const items = isListed ? elementsOf(list) : isCollection(list, "Map") && keys();
  // One that looks empty is there to be filled.
  return items && items.length > 0 ? items : undefined;
}

function hasItem(items: readonly Element[], matches: (item: Value[]) => Truth): Truth {
  return anyOf(
    items.map(({ values, certain }) => {
      const truth = matches(values);
      return truth && !certain ? undefined : truth;
    }),
  );
}

export function hasKey(object: ts.Expression, key: ts.Expression, frame: Frame): Truth {
  const names = scalarsOf(key, frame);
  const isThere = (member: Value): Truth => {
    if (member.kind === "undefined") return member.absent ? false : undefined;
    return isOpaque(member) ? undefined : true;
  };
  const inTable = (table: Value): Truth[] =>
    names && table.kind === "object"
      ? names.flatMap((name) => memberOf(table, String(name)).map(isThere))
      : [undefined];
  return agreed(evaluate(object, frame).flatMap(inTable));
}
