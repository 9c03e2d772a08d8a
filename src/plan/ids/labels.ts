/** The labels by which users tell a new entry from the old one. */
import { shortName } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn, retell } from "../../claude/retell.js";
import { splice, type Edit } from "../../edits/edit.js";
import type { Splice } from "../../model/result.js";
import type { Move } from "../../requests/ids/move.js";
import type { Row } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, keyOf, stringOf, unwrap, valueOfProperty, wrapped } from "../../syntax/nodes.js";
import { insertItem, type Side } from "./insert-row.js";
import { spliceOf } from "./row-text.js";

const LABEL_FIELD = /^(label|name|title|text|display_?name)$/i;
const PREFERENCE = / \((?:default|recommended|latest|newest)\)/i;

/**
 * A label that gives no version would be the same on both entries. One such as `Sonnet` gains the new version in the
 * copy. One such as `Balanced` goes over to the new model, and the old entry's then says which it is.
 */
export function tellApart(entry: ts.Node, { model, goal }: Move): { inCopy: Splice[]; inOld: Edit[] } {
  const fields = descendants(entry, ts.isPropertyAssignment).filter((it) => LABEL_FIELD.test(keyOf(it) ?? ""));
  const labels = [
    ...fields.map(({ initializer }) => initializer).filter(ts.isStringLiteralLike),
    ...descendants(entry, ts.isJsxText),
  ];
  const label = labels.find(({ text }) => text.trim() !== "");
  if (!label) return { inCopy: [], inOld: [] };
  const code = ts.isJsxText(label) ? label.text : label.getText();
  const named = labels.flatMap(({ text }) => modelsNamedIn(text));
  // A label is often a version off the id beside it.
  const meant = named.includes(model) ? undefined : modelsNamedIn(code).find(({ family }) => family === goal.family);
  if (named.length > 0) return { inCopy: meant ? [spliceOf(label, retell(code, meant, goal))] : [], inOld: [] };
  const family = new RegExp(goal.family, "i");
  if (family.test(code)) return { inCopy: [spliceOf(label, code.replace(family, `$& ${goal.version}`))], inOld: [] };
  const end = ts.isJsxText(label) ? label.pos + code.trimEnd().length : label.end - 1;
  return { inCopy: [], inOld: [splice(label, end, end, ` (${shortName(model)})`)] };
}

/** A remark such as `(default)` goes over to the new entry. */
export function withoutPreference(entry: ts.Node): Edit[] {
  const texts = [...descendants(entry, ts.isStringLiteralLike), ...descendants(entry, ts.isJsxText)];
  return texts.flatMap((text) => {
    const remark = PREFERENCE.exec(text.getText());
    const start = text.getStart() + (remark?.index ?? 0);
    return remark ? splice(text, start, start + remark[0].length, "") : [];
  });
}

function isListOfLabels(list: ts.ArrayLiteralExpression): boolean {
  const texts = list.elements.map((it) => stringOf(it) ?? "");
  const isOfEnum = /(?:^e|E)num[A-Z]/.test(keyOf(wrapped(list).parent) ?? "");
  return !texts.some(modelMeantBy) && (isOfEnum || texts.some((text) => modelsNamedIn(text).length > 0));
}

/** Lists of labels that stand beside a list of ids, entry for entry, as `enumNames` does in a schema. */
export function parallelEdits(row: Row, anchor: Row, side: Side, { model, goal }: Move): Edit[] {
  const owner = row.node.parent.parent;
  if (!ts.isArrayLiteralExpression(row.node.parent) || !ts.isPropertyAssignment(owner)) return [];
  const lists = owner.parent.properties.flatMap((property) => (property !== owner && valueOfProperty(property)) || []);
  return lists
    .map(unwrap)
    .filter(ts.isArrayLiteralExpression)
    .filter((list) => list.elements.length === row.siblings.length && isListOfLabels(list))
    .flatMap(({ elements }) => {
      const label = elements[row.siblings.indexOf(row.node)] as ts.Node;
      const beside = elements[row.siblings.indexOf(anchor.node)] as ts.Node;
      return [...insertItem(beside, elements, retell(label.getText(), model, goal), side), ...withoutPreference(label)];
    });
}
