/** Labels that describe a model under the application's own key for it, apart from where the key gets its id. */
import type { Model } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn } from "../../claude/retell.js";
import { splice } from "../../edits/edit.js";
import { lineAfter, lineBefore } from "../../files/mentions.js";
import { ts } from "../../syntax/compiler.js";
import { wordsIn } from "../../syntax/markup.js";
import { descendants, isFunction, keyOf, stringOf, valueOfProperty } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import type { Source } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { NewRow } from "./add-row.js";
import { fixed, joined, type Following } from "./following.js";
import { retellCode } from "./row-text.js";

const QUOTE = /["'`]/;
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

/** The properties whose text names the model as people write it. */
function labelsIn({ strings }: Source, model: Model): ts.PropertyAssignment[] {
  const family = new RegExp(model.family, "i");
  return strings
    .filter(({ text }) => text.includes(" ") && family.test(text) && modelsNamedIn(text).includes(model))
    .flatMap((text: ts.Node) => (valueOfProperty(text.parent) === text ? text.parent : []))
    .filter(ts.isPropertyAssignment);
}

/** Whether the label is a table's row for `key`, or a shown field of the record that has that key. */
function isShownFor(label: ts.PropertyAssignment, key: string): boolean {
  if (keyOf(label) === key) return true;
  const record = label.parent;
  const isKeyField = (it: ts.Node): boolean => KEY_FIELD.test(keyOf(it) ?? "") && stringOf(valueOfProperty(it)) === key;
  const isRow = ts.isPropertyAssignment(record.parent) && keyOf(record.parent) === key;
  if (!SHOWN_FIELD.test(keyOf(label) ?? "") || !(isRow || record.properties.some(isKeyField))) return false;
  // A record with an id of its own follows that id.
  return !descendants(record, ts.isStringLiteralLike).some(({ text }) => modelMeantBy(text));
}

/** By their text, the files in which a string with a space names the model. */
function filesLabelling(project: Project, model: Model): string[] {
  const family = new RegExp(model.family, "gi");
  const hasLabel = (raw: string): boolean =>
    [...raw.matchAll(family)].some(({ index }) => {
      const text = `${lineBefore(raw, index).split(QUOTE).at(-1)}${lineAfter(raw, index).split(QUOTE)[0]}`;
      return text.includes(" ") && modelsNamedIn(text).includes(model);
    });
  return project.search
    .filesMatching(family)
    .filter((path) => !project.looksLikeTest(path) && hasLabel(project.workspace.raw(path)));
}

function labelsFor(board: Board, key: string, model: Model): ts.PropertyAssignment[] {
  const { project } = board;
  const hasKey = (raw: string): boolean =>
    wordsIn(raw, key).some((at) => /^\s*["'`:]/.test(raw.slice(at + key.length)));
  const paths = board
    .once(board, `files that label ${model.id}`, () => filesLabelling(project, model))
    .filter((path) => hasKey(project.workspace.raw(path)));
  return project
    .sourcesAt(paths)
    .flatMap((source) => board.once(source, `labels of ${model.id}`, () => labelsIn(source, model)))
    .filter((label) => isShownFor(label, key));
}

export function retellKeyedLabels(literal: ts.Node, move: NewRow): Following {
  const { board, model, goal, to } = move;
  const key = keyAbove(literal);
  if (key === undefined) return joined([]);
  const retold = (field: ts.PropertyAssignment): Following[] => {
    const { splices, unknown } = retellCode(field, { ...move, from: model, to: goal }, (it) => it === field.name);
    const edits = splices.map(({ start, end, text }) => splice(field, start, end, text));
    if (unknown || edits.length === 0 || !board.allows("model", edits)) return [];
    return [fixed(field, `This label now names ${to}, which \`${key}\` stands for.`, edits)];
  };
  const labels = board.once(board, `labels for ${key} on ${model.id}`, () => labelsFor(board, key, model));
  return joined(labels.flatMap(retold));
}
