/** Gives a table, a list or a type an entry for the new model, made from the old model's. */
import type { Model } from "../../claude/models.js";
import { modelMeantBy, modelsNamedIn, retell } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import type { Note } from "../../dialects/note.js";
import { stringCode } from "../../edits/code.js";
import { replace, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import type { Splice } from "../../model/result.js";
import { decisionOf, decisionOfBranches } from "../../requests/ids/deciders.js";
import { isRunThrough, positionsRead } from "../../requests/ids/lists.js";
import type { Move, Texts } from "../../requests/ids/move.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { keysBeside, rowAround, textOfKey, type Row } from "../../requests/ids/rows.js";
import { LOST_ABILITY } from "../../requests/prefill-flag.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, exitOf, isAccess, keyOf, unwrap } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { factorOfTable } from "./factor.js";
import { finalIdOf, fixed, following, joined, type Following } from "./following.js";
import { firstOfGroups, insertAbove, insertRow, type Side } from "./insert-row.js";
import { parallelEdits, tellApart, withoutPreference } from "./labels.js";
import { retellCode, spliceOf, textWith } from "./row-text.js";

/** What the entry is to be found by, and how the other ids in it are spelled. */
export interface NewRow extends Move {
  newId: (id: string) => string;
  board: Board;
  factor?: number;
}

/** An entry that a table gains, made from `row`. */
export interface Addition {
  row: Row;
  move: NewRow;
  place: { anchor: Row; side: Side };
}

const additions = new WeakMap<Edit, Addition>();

export function additionBy(edit: Edit): Addition | undefined {
  return additions.get(edit);
}

export const SETTING_FIELD = /temp|sampl|think|reason|top_?[pk]|choice|forc|effort|budget|prefill/i;

const OUTDATED = /^(is_?)?(deprecated|legacy|retired)$/i;
const PREFERRED = /^(is_?)?(default|recommended|latest|selected)$/i;

/** `texts` are the keys, where they are not the ids themselves. */
export function newRowFor(board: Board, move: Move, texts: Texts = move): NewRow {
  const newId = (id: string): string => (id === move.from ? move.to : newIdFor(id, move.goal, board.options));
  return { ...move, from: texts.from, to: texts.to, newId, board };
}

function modelOfKey(key: ts.Node): Model | undefined {
  return modelsNamedIn(textOfKey(key))[0];
}

function prefixOf(text: string): string {
  return /^.*?(?=claude|sonnet|opus|haiku|\d)/i.exec(text)?.[0] ?? "";
}

/** What an entry such as `bedrockSonnet46: { … }` has in its name besides the model. Undefined for one with no such name. */
function namePrefixOf({ node, key }: Row): string | undefined {
  const { name } = node as ts.NamedDeclaration;
  return name && name !== key && ts.isIdentifier(name) ? prefixOf(name.text) : undefined;
}

/** The entries of the family that are spelled like this one, such as for the same platform, in the table's order. */
export function kinOf(row: Row, { family }: Model): Row[] {
  const isAlike = (key: ts.Node): boolean =>
    modelOfKey(key)?.family === family && prefixOf(textOfKey(key)) === prefixOf(textOfKey(row.key));
  const rows = keysBeside(row)
    .filter(isAlike)
    .flatMap((key) => rowAround(key) ?? []);
  const kin = rows.filter((it) => namePrefixOf(it) === namePrefixOf(row));
  return kin.length > 0 ? kin : [row];
}

export function newestOf(rows: readonly Row[]): Row {
  const versionOf = ({ key }: Row): number => modelOfKey(key)?.version ?? 0;
  return rows.reduce((a, b) => (versionOf(b) > versionOf(a) ? b : a));
}

export function hasEntry(row: Row, { to, goal }: Move): boolean {
  const isNew = (key: ts.Node): boolean =>
    textOfKey(key) === to ||
    (modelOfKey(key) === goal && !modelMeantBy(textOfKey(key)) && !modelMeantBy(textOfKey(row.key)));
  return keysBeside(row).some(isNew);
}

function placeFor(row: Row, move: Move): Addition["place"] {
  const last = row.siblings.at(-1) as ts.Node;
  const positions = positionsRead(row.node.parent);
  // Entries that shift would give such a read another model.
  if (positions.some((position) => position > 0)) return { anchor: { ...row, node: last }, side: "after" };
  const kin = kinOf(row, move.model);
  const isFirst = ({ node }: Row): boolean => node === row.siblings[0];
  // In a chain of fallbacks the new model is tried before the old ones.
  const top = isRunThrough(row.node.parent) ? kin[0] : kin.find((it) => positions.length > 0 && isFirst(it));
  if (top) return { anchor: top, side: "before" };
  // A search by prefix stops at the first key that fits.
  const shadow = [row, ...kin].find(
    ({ key }) => ts.isRegularExpressionLiteral(key) || move.to.includes(textOfKey(key)),
  );
  if (shadow) return { anchor: shadow, side: "before" };
  const newest = newestOf(kin);
  if (kin.length > 1 && newest === kin.at(-1)) return { anchor: newest, side: "after" };
  const head = positions.length === 0 ? firstOfGroups(newest) : undefined;
  return { anchor: { ...newest, node: head ?? newest.node }, side: "before" };
}

function flagsIn(node: ts.Node, name: RegExp): ts.PropertyAssignment[] {
  const isSet = ({ initializer }: ts.PropertyAssignment): boolean => initializer.kind === ts.SyntaxKind.TrueKeyword;
  return descendants(node, ts.isPropertyAssignment).filter((it) => name.test(keyOf(it) ?? "") && isSet(it));
}

function keySplice({ key }: Row, to: string): Splice[] {
  if (ts.isPropertyAccessExpression(key)) return [];
  if (ts.isRegularExpressionLiteral(key)) return [spliceOf(key, `/${to.replace(/[./]/g, "\\$&")}/`)];
  if (ts.isStringLiteralLike(key)) return [{ start: key.getStart() + 1, end: key.end - 1, text: to }];
  return [spliceOf(key, /^\w+$/.test(to) ? to : stringCode(to, key))];
}

/** The clause whose statements a `case` runs, which is a later one if it has none. */
function clauseRunBy({ node, siblings }: Row): ts.CaseOrDefaultClause {
  const clauses = siblings.slice(siblings.indexOf(node)) as ts.CaseOrDefaultClause[];
  return clauses.find(({ statements }) => statements.length > 0) ?? (node as ts.CaseClause);
}

/** A case with figures or a label gets a clause of its own; any other runs the old one's statements. */
function addCase(row: Row, move: NewRow): Following {
  const { from, to, model, goal } = move;
  const clause = clauseRunBy(row);
  const isLabel = (node: ts.Node): boolean => ts.isCaseClause(clause) && node === clause.expression;
  const { splices, figures, unknown } = retellCode(clause, { ...move, from: model, to: goal }, isLabel);
  if (unknown) return following({ holds: [holdOf("figure-not-published", row.key, { from, to, figure: unknown })] });
  const key = ts.isStringLiteralLike(row.key) ? stringCode(to, row.key) : retell(row.key.getText(), model, goal);
  const message = `Added a case for ${to}.`;
  const decision = decisionOfBranches(clause.statements);
  if (decision === "settings") return following();
  if (decision === "both") return following({ holds: [holdOf("condition-flips", row.key, move)] });
  if (splices.length === 0)
    return { ...fixed(row.key, message, [insertAbove(row.node, `case ${key}:`)]), carried: [row.node] };
  if (!exitOf(clause.statements.at(-1))) return following({ holds: [holdOf("entry-missing", row.key, move)] });
  const head = { start: clause.getStart(), end: clause.statements.pos, text: `case ${key}:` };
  const group = row.siblings.slice(0, row.siblings.indexOf(row.node)) as ts.CaseOrDefaultClause[];
  const first = row.siblings[group.findLastIndex(({ statements }) => statements.length > 0) + 1] ?? row.node;
  return fixed(row.key, message, [insertAbove(first, textWith(clause, [head, ...splices]))], { model: goal, figures });
}

/** A field that gives or picks a setting, and whose copy nothing would make valid on the new model. */
function settingIn(entry: ts.Node, board: Board): ts.PropertyAssignment | undefined {
  const isSent = ({ initializer }: ts.PropertyAssignment): boolean => board.usersOf(unwrap(initializer)).size > 0;
  const picks = ({ initializer }: ts.PropertyAssignment): boolean =>
    initializer.kind !== ts.SyntaxKind.FalseKeyword && decisionOf(initializer) !== "other";
  // A request that names a sampling field loses that key, whatever the entry says.
  const isDropped = (field: ts.PropertyAssignment): boolean => {
    const { holders } = follow([{ node: field.initializer, frame: anywhereAt(field) }]);
    return (
      /^(temp|top)/i.test(keyOf(field) ?? "") && holders.some(({ node }) => isAccess(node) || ts.isBindingElement(node))
    );
  };
  const lost = flagsIn(entry, LOST_ABILITY);
  return descendants(entry, ts.isPropertyAssignment)
    .filter((it) => it !== entry && !lost.includes(it) && SETTING_FIELD.test(keyOf(it) ?? ""))
    .find((it) => (isSent(it) ? !isDropped(it) : picks(it)));
}

/** Other models that the entry names, such as its fallback, are copied as the run leaves them. */
function otherIdSplices(entry: ts.Node, { board, model }: NewRow): Splice[] {
  const others = descendants(entry, ts.isStringLiteralLike).filter(
    ({ text }) => (modelMeantBy(text) ?? model) !== model,
  );
  return others.map((id) => ({ start: id.getStart() + 1, end: id.end - 1, text: finalIdOf(board, id) ?? id.text }));
}

function copiedDates(entry: ts.Node, { from, to }: Move): Note[] {
  const dates = descendants(entry, ts.isStringLiteralLike).filter(({ text }) =>
    /^(\w+ )?20\d\d([-/]\d\d){0,2}$/.test(text),
  );
  const message = `The entry for ${to} has the dates of ${from}, as its own are not known here. Correct them.`;
  return dates.slice(0, 1).map((at) => ({ rule: "model", status: "review", at, message }));
}

export function copyRow(row: Row, move: NewRow, place = placeFor(row, move)): Following {
  const { from, to, model, goal, board } = move;
  const { node, key } = row;
  const setting = settingIn(node, board);
  if (setting)
    return following({ holds: [holdOf("entry-feeds-settings", key, { from, to, key: `\`${keyOf(setting)}\`` })] });

  const ownName = (node as ts.NamedDeclaration).name;
  const renames = (name: ts.Identifier): boolean => name === ownName || name.parent === key;
  const isKey = (it: ts.Node): boolean => it === key && !ts.isPropertyAccessExpression(key);
  const { splices, figures, unknown } = retellCode(node, { ...move, from: model, to: goal, renames }, isKey);
  if (unknown) return following({ holds: [holdOf("figure-not-published", key, { from, to, figure: unknown })] });

  const lost = goal.sampling ? [] : flagsIn(node, LOST_ABILITY);
  const labels = tellApart(node, move);
  const cleared = [...lost, ...flagsIn(node, OUTDATED)].map(({ initializer }) => spliceOf(initializer, "false"));
  const code = textWith(node, [
    ...splices,
    ...otherIdSplices(node, move),
    ...keySplice(row, to),
    ...cleared,
    ...labels.inCopy,
  ]);
  const { anchor, side } = place;
  const insertion = insertRow(anchor, code, side);
  additions.set(insertion[0] as Edit, { row, move, place });
  const edits = [
    ...insertion,
    ...labels.inOld,
    ...withoutPreference(node),
    ...parallelEdits(row, anchor, side, move),
    ...flagsIn(node, PREFERRED).map(({ initializer }) => replace(initializer, "false")),
  ];
  const added = fixed(key, `Added an entry for ${to}; the one for ${from} stays.`, edits, { model: goal, figures });
  return joined([added, following({ notes: copiedDates(node, move), carried: lost.length > 0 ? [] : [node] })]);
}

function newEntry(row: Row, move: NewRow): Following {
  const add = row.kind === "case" ? addCase : copyRow;
  const plain = add(row, move);
  const factor = plain.holds.length > 0 ? factorOfTable(row, move.model) : undefined;
  return factor === undefined ? plain : add(row, { ...move, factor });
}

/** A table gains each new id once, whichever of several old ones asks first. */
export function addRow(row: Row, move: NewRow): Following {
  if (hasEntry(row, move)) return following();
  const table = row.siblings.length === 1 && row.kind === "union" ? row.node : row.node.parent;
  const receiver = row.kind === "statement" ? row.node.getText().split(/[([]/)[0] : "";
  const prefix = namePrefixOf(row);
  // Two spellings of the new id would get one name.
  const identity = prefix === undefined ? move.to : prefix + move.goal.id;
  const first = move.board.once(table, `entry ${receiver} ${identity}`, (): { addition?: Following } => ({}));
  const addition = first.addition ?? newEntry(row, move);
  if (addition.holds.length === 0) first.addition = addition;
  return addition;
}
