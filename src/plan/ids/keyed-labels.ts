/** Labels that describe a model under the application's own key for it, apart from where the key gets its id. */
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import { splice } from "../../edits/edit.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, isFunction, keyOf, stringOf } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { NewRow } from "./add-row.js";
import { fixed, joined, type Following } from "./following.js";
import { retellCode } from "./row-text.js";

const KEY_FIELD = /^(id|key|value|slug)$/;
const SHOWN_FIELD = /^(label|name|title|description|desc|display_?name)$/i;
const ID_FIELD = /^(id|model(_?(id|name))?)$/i;

/** `fast` in `{ fast: anthropic("…") }` and in `{ fast: { model: "…" } }`. */
function keyAbove(literal: ts.Node): string | undefined {
  const property = ts.findAncestor(literal, (it) => {
    if (isFunction(it) || ts.isStatement(it) || ts.isArrayLiteralExpression(it)) return "quit";
    return ts.isPropertyAssignment(it) && !ID_FIELD.test(keyOf(it) ?? "");
  });
  return property && keyOf(property);
}

/** The fields that are shown for `key`, if this property is a record's key field or a table's row for it. */
function shownFor(property: ts.PropertyAssignment, key: string): ts.PropertyAssignment[] {
  const { initializer, parent } = property;
  const isRow = keyOf(property) === key;
  if (isRow && ts.isStringLiteralLike(initializer)) return [property];
  const isKeyField = KEY_FIELD.test(keyOf(property) ?? "") && stringOf(initializer) === key;
  const record = isRow ? initializer : parent;
  if (!(isRow || isKeyField) || !ts.isObjectLiteralExpression(record)) return [];
  // A record with an id of its own follows that id.
  if (descendants(record, ts.isStringLiteralLike).some(({ text }) => modelMeantBy(text))) return [];
  return record.properties.filter(ts.isPropertyAssignment).filter((it) => SHOWN_FIELD.test(keyOf(it) ?? ""));
}

export function retellKeyedLabels(literal: ts.Node, move: NewRow): Following {
  const { board, model, goal, to } = move;
  const { project } = sourceOf(literal);
  const key = keyAbove(literal);
  if (key === undefined) return joined([]);
  const family = new RegExp(model.family, "i");
  const paths = project.workspace.sources.filter(
    (path) => project.workspace.raw(path).includes(key) && !project.looksLikeTest(path),
  );
  const isLabel = ({ initializer }: ts.PropertyAssignment): boolean => {
    const text = stringOf(initializer) ?? "";
    return text.includes(" ") && modelsNamedIn(text).includes(model);
  };
  const retold = (field: ts.PropertyAssignment): Following[] => {
    const { splices, unknown } = retellCode(field, { ...move, from: model, to: goal }, (it) => it === field.name);
    const edits = splices.map(({ start, end, text }) => splice(field, start, end, text));
    if (unknown || edits.length === 0 || !board.allows("model", edits)) return [];
    return [fixed(field, `This label now names ${to}, which \`${key}\` stands for.`, edits)];
  };
  const fields = project
    .sourcesMatching(paths, family)
    .flatMap(({ file }) => descendants(file, ts.isPropertyAssignment))
    .flatMap((property) => shownFor(property, key));
  return joined(fields.filter(isLabel).flatMap(retold));
}
