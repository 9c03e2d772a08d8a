/** Writes the new id where the old one is, and keeps true a name that spells out the model. */
import { modelsNamedIn, retell } from "../../claude/retell.js";
import { replace, replaceString } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { remember } from "../../model/remember.js";
import { readsOfMember } from "../../requests/ids/mentions.js";
import { keysBeside, rowAround, textOfKey, type Row } from "../../requests/ids/rows.js";
import { testWith } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, wrapped } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import type { Board } from "../board.js";
import { kinOf, newestOf, type NewRow } from "./add-row.js";
import { cover } from "./cover.js";
import { extend } from "./extend.js";
import { fixed, following, joined, type Following } from "./following.js";

const claims = new WeakMap<Project, Map<string, ts.Node>>();

/** Every use of the word in the project; undefined if it also stands where it cannot be renamed, as in markup. */
function spellingsOf({ project }: Board, word: string): ts.Identifier[] | undefined {
  const { workspace } = project;
  const pattern = new RegExp(String.raw`(?<![\w$])${word.replaceAll("$", "\\$")}(?![\w$])`, "g");
  const paths = [
    ...project.search.filesWith(word),
    ...workspace.configs.filter((path) => workspace.raw(path).includes(word)),
  ];
  const names = paths.flatMap((path) => project.source(path)?.identifiers.get(word) ?? []);
  const withoutComments = (path: string): string => workspace.raw(path).replace(/^\s*(\/\/|\/?\*).*/gm, "");
  const count = paths.flatMap((path) => withoutComments(path).match(pattern) ?? []).length;
  return count === names.length ? names : undefined;
}

function renamed(board: Board, literal: ts.Node, name: ts.Identifier, newName: string): Following | undefined {
  const uses = spellingsOf(board, name.text);
  const isOfConstant = (use: ts.Identifier): boolean => {
    if (use === name || ts.isImportSpecifier(use.parent)) return true;
    // A shorthand property would change its key with the name.
    if (ts.isShorthandPropertyAssignment(use.parent) || ts.isBindingElement(use.parent)) return false;
    const read = ts.isPropertyAccessExpression(use.parent) && use.parent.name === use ? use.parent : use;
    return evaluate(read, anywhereAt(use)).every(({ node }) => node === literal);
  };
  if (!uses?.every(isOfConstant) || spellingsOf(board, newName)?.length !== 0) return undefined;
  const claimed = remember(claims, board.project, () => new Map<string, ts.Node>());
  const edits = uses.map((use) => replace(use, newName));
  const isFree = board.allows("model", edits) && remember(claimed, newName, () => literal) === literal;
  return isFree ? fixed(name, `Renamed ${name.text} to ${newName}.`, edits) : undefined;
}

/** The name of the member for the new model, if all of the family's members agree on it. */
function newMemberName(row: Row, { model, goal, to }: NewRow): string | undefined {
  const existing = keysBeside(row).find((key) => textOfKey(key) === to);
  if (existing) return keyOf(wrapped(existing).parent);
  const newest = keyOf(newestOf(kinOf(row, model)).node) ?? "";
  const own = retell(keyOf(row.node) ?? "", model, goal);
  return own === retell(newest, modelsNamedIn(newest)[0] ?? model, goal) ? own : undefined;
}

/** `Model.SONNET_4_6` keeps its id, which stored data may hold. Its users go over to a new member. */
export function moveToNewMember(
  board: Board,
  literal: ts.Node,
  move: NewRow,
): { plan: Following; kept: ts.Node[] } | undefined {
  const row = rowAround(literal);
  const name = row && (row.node as ts.NamedDeclaration).name;
  if (!row || !name || !ts.isIdentifier(name) || !modelsNamedIn(name.text).includes(move.model)) return undefined;
  const reads = readsOfMember(row) as ts.PropertyAccessExpression[];
  const newName = newMemberName(row, move);
  const isAllSeen = spellingsOf(board, name.text)?.every(
    (use) => use === name || reads.some((read) => read.name === use),
  );
  if (!newName || !isAllSeen || reads.length === 0) return undefined;
  const values = reads.filter((read) => !rowAround(read) && !testWith(read));
  const tests = reads.flatMap((read) => testWith(read) ?? []);
  if (values.length === 0) return undefined;
  const plan = joined([
    extend(row, move),
    ...tests.map((test) => cover({ ...test, isMember: true }, move, false)),
    ...values.map((read) => fixed(read, `Moved ${move.from} to ${move.to}.`, [replace(read.name, newName)])),
  ]);
  return { plan, kept: [literal, ...reads.filter((read) => !values.includes(read))] };
}

export function moveInPlace(board: Board, literal: ts.Node, move: NewRow, message: string): Following {
  const own = fixed(literal, message, [replaceString(literal, move.to)]);
  const { name } = wrapped(literal).parent as ts.NamedDeclaration;
  if (!name || !ts.isIdentifier(name) || !modelsNamedIn(name.text).includes(move.model)) return own;
  const newName = retell(name.text, move.model, move.goal);
  const isVariable = ts.isVariableDeclaration(name.parent);
  const advice = `\`${name.text}\` now holds ${move.to}. Give it a name that says so.`;
  const naming = isVariable ? renamed(board, literal, name, newName) : undefined;
  return joined([
    own,
    naming ?? following({ notes: [{ rule: "model", status: "review", at: name, message: advice }] }),
  ]);
}
