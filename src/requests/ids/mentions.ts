/** The entries and tests that name a model, found by the text of the project, so that none depends on being reached. */
import { basename } from "node:path";
import type { Model } from "../../claude/models.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { follow } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { wordsIn } from "../../syntax/markup.js";
import { descendantsNear, isAccess, keyOf, wrapped } from "../../syntax/nodes.js";
import type { Project } from "../../syntax/project.js";
import { sourceOf, spellingsOf } from "../../syntax/source.js";
import { rowAround, textOfKey, type Row } from "./rows.js";

/** Each takes in the id's quote. */
const AFTER_KEY = /^.\]?\s*(?::|\|(?!\|))/;
const AFTER_BAR = /[^|]\| .$/;

const wordsByProject = new WeakMap<Project, Map<string, ts.Node[]>>();

function isWord(node: ts.Node): node is ts.Node {
  const isBareKey = ts.isIdentifier(node) && ts.isPropertyAssignment(node.parent) && node.parent.name === node;
  return isBareKey || ts.isStringLiteralLike(node) || ts.isRegularExpressionLiteral(node);
}

/** The code, and the JSON files that code names, whose text names the family. */
function filesNaming({ workspace, search }: Project, family: string): string[] {
  const clue = new RegExp(String.raw`${family}[-_.]?\d|\d[-_]${family}|["'/]${family}["'/]`);
  const isLoaded = (path: string): boolean => search.filesWith(basename(path)).length > 0;
  const data = workspace.configs.filter((path) => path.endsWith(".json") && clue.test(workspace.raw(path)));
  return [...search.filesMatching(clue, family), ...data.filter(isLoaded)];
}

/** The short strings, keys and patterns that name the family. Tests are large and seldom matter, so they are apart. */
export function wordsOfFamily(project: Project, { family }: Model, where: "program" | "tests" = "program"): ts.Node[] {
  const byFamily = remember(wordsByProject, project, () => new Map<string, ts.Node[]>());
  return remember(byFamily, `${family} ${where}`, () => {
    const paths = filesNaming(project, family).filter((path) => project.isTest(path) === (where === "tests"));
    const namesFamily = (word: ts.Node): boolean => textOfKey(word).includes(family) && word.getWidth() < 120;
    return project
      .sourcesAt(paths)
      .flatMap(({ file }) => descendantsNear(file, new RegExp(family, "gi"), isWord).filter(namesFamily));
  });
}

/** Where tests have the id as a key, a `case` or a member of a union, as a table over a type must. */
export function keysInTests(project: Project, id: string): ts.Node[] {
  const isKeyed = (raw: string): boolean =>
    wordsIn(raw, id).some((at) => AFTER_KEY.test(raw.slice(at + id.length)) || AFTER_BAR.test(raw.slice(at - 4, at)));
  const paths = project.search.filesWith(id).filter((it) => project.isTest(it) && isKeyed(project.workspace.raw(it)));
  return project.sourcesAt(paths).flatMap((source) => spellingsOf(source, id));
}

/** Those of the program, and those of the tests too if one of `tables` is in a test. */
export function wordsForTables(project: Project, model: Model, tables: readonly ts.Node[]): ts.Node[] {
  const words = wordsOfFamily(project, model);
  const isInTest = tables.some((table) => project.isTest(sourceOf(table).path));
  return isInTest ? [...words, ...wordsOfFamily(project, model, "tests")] : words;
}

/** The reads of a constant such as `Model.SONNET_4_6`, which stand for its id wherever they are written. */
export function readsOfMember({ node, key }: Row): ts.Node[] {
  const isConstant = (ts.isEnumMember(node) || ts.isPropertyAssignment(node)) && node.initializer === wrapped(key);
  if (!isConstant) return [];
  const { holders } = follow([{ node: key, frame: anywhereAt(key) }]);
  return holders.map((holder) => holder.node).filter((it) => isAccess(it) && keyOf(it) === keyOf(node));
}

/** One row for each entry, although an entry may name its model several times. */
export function rowsOf(keys: readonly ts.Node[]): Row[] {
  const rows = new Map<ts.Node, Row>();
  for (const row of keys.flatMap((key) => rowAround(key) ?? [])) if (!rows.has(row.node)) rows.set(row.node, row);
  const isNested = ({ node }: Row): boolean => ts.findAncestor(node.parent, (it) => rows.has(it)) !== undefined;
  return [...rows.values()].filter((row) => !isNested(row));
}

/** Whether the compiler ties the table to others: it makes a type, or must have an entry for each member of one. */
export function isTyped({ kind, node }: Row): boolean {
  const table = node.parent;
  if (kind === "union" || ts.isEnumDeclaration(table)) return true;
  if (kind === "case") return !node.parent.getText().includes("default:") || /\bnever\b/i.test(table.getText());
  const statement = ts.findAncestor(table, (it) => ts.isVariableDeclaration(it) || ts.isPropertyDeclaration(it));
  const around = statement?.getText().replace(table.getText(), "") ?? "";
  return /\bas const\b|\benum\(|Record<\s*(?!string\b)|\[\w+ in /.test(around);
}
