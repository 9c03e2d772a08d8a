/** Entries that are tied to the id's own constant, and so come to stand for the new model. */
import { modelMeantBy } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import { splice } from "../../edits/edit.js";
import { rowAround } from "../../requests/ids/rows.js";
import { choiceBy, testWith } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, enclosingFunction, isFunction, keyOf, stringOf, wrapped } from "../../syntax/nodes.js";
import type { NewRow } from "./add-row.js";
import { fixed, following, type Following } from "./following.js";
import { retellCode } from "./row-text.js";

const REQUEST_FIELD = /^(messages|prompt|system|instructions|contents|input|tools)$/;
const MAX_LABEL = 120;
const MAX_ELEMENT = 600;

function isOtherId(node: ts.Node, alias: ts.Node): boolean {
  return node !== alias && modelMeantBy(stringOf(node) ?? "") !== undefined;
}

/** The record that the id is a field of, unless it is a request or speaks of other ids too. */
function recordOf(alias: ts.Node): ts.Node | undefined {
  const { parent } = wrapped(alias);
  if (!ts.isPropertyAssignment(parent)) return undefined;
  const isSent = (field: ts.Node): boolean =>
    REQUEST_FIELD.test(keyOf(field) ?? "") && !/^\w+: [\d.]/.test(field.getText());
  const hasOtherId = descendants(parent.parent, ts.isStringLiteralLike).some((it) => isOtherId(it, alias));
  return hasOtherId || parent.parent.properties.some(isSent) ? undefined : parent.parent;
}

/** The button or badge that the id is given to, and whose text may name the model. */
function elementOf(alias: ts.Node): ts.Node | undefined {
  const tag = ts.findAncestor(alias, ts.isJsxAttribute)?.parent.parent;
  const element = tag && ts.isJsxOpeningElement(tag) ? tag.parent : tag;
  return element && element.getWidth() < MAX_ELEMENT ? element : undefined;
}

export function retellInPlace(alias: ts.Node, move: NewRow): Following {
  const { from, to, model, goal } = move;
  const test = testWith(alias);
  const row = rowAround(alias)?.node;
  const entry = row ?? recordOf(alias) ?? (test ? choiceBy(test)?.branch : elementOf(alias));
  if (!entry || entry === wrapped(alias)) return following();
  const skips = (node: ts.Node): boolean =>
    node === alias ||
    isOtherId(node, alias) ||
    isFunction(node) ||
    // An option inside a picker stands for its own value.
    (node !== entry && ts.isJsxElement(node) && /\bvalue=/.test(node.openingElement.getText())) ||
    (ts.isStringLiteralLike(node) &&
      (node.text.length > MAX_LABEL || (node.parent as ts.NamedDeclaration).name === node)) ||
    // A limit beside the id is what the author chose to send.
    (ts.isPropertyAssignment(node) && /^max_?(output_?)?tokens$/i.test(keyOf(node) ?? ""));
  const { splices, figures, unknown } = retellCode(entry, { ...move, from: model, to: goal }, skips);
  if (unknown) {
    // An object that is built while the program runs records one call, and is no table.
    const isConstant = !enclosingFunction(entry) && /price|pricing|cost|rate/i.test(entry.getText());
    const isPriceRow = row !== undefined || isConstant;
    return following({ holds: isPriceRow ? [holdOf("figure-follows-id", alias, { from, to, figure: unknown })] : [] });
  }
  if (splices.length === 0) return following();
  const edits = splices.map(({ start, end, text }) => splice(entry, start, end, text));
  return fixed(alias, `This entry follows the id, and now describes ${to}.`, edits, { model: goal, figures });
}
