/** What can be done for an id that is written in code and is no request's own. */
import { goalOf } from "../../claude/goal.js";
import { findModel } from "../../claude/models.js";
import { modelMeantBy } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import type { Edit } from "../../edits/edit.js";
import { isCalledInTurn } from "../../requests/ids/lists.js";
import { isTyped, wordsOfFamily } from "../../requests/ids/mentions.js";
import { entryOf } from "../../requests/ids/menu.js";
import type { Move } from "../../requests/ids/move.js";
import { newIdFor } from "../../requests/ids/new-id.js";
import { rowAround, textOfKey, type Row } from "../../requests/ids/rows.js";
import { testWith } from "../../requests/ids/tests.js";
import { ts } from "../../syntax/compiler.js";
import { contains } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import { hasEntry, kinOf, newestOf, newRowFor } from "./add-row.js";
import { followByText } from "./by-text.js";
import { addLink, linkAround } from "./chains.js";
import { cover, isKeyOfOldRow } from "./cover.js";
import { extend, isHistory, isOfOutdated } from "./extend.js";
import { moveValue, usesOf } from "./follow-id.js";
import { following, joined, type Following } from "./following.js";
import { spellingHolds } from "./spelling.js";

export interface Leftover extends Following {
  /** An entry or a condition keeps the old id and gains the new; a value is replaced. */
  kind: "entry" | "condition" | "value";
  /** Nothing is left to do, so the old id is history. */
  isSettled: boolean;
}

/** The new model's entry, made from the family's newest, and the same in the tables that list that one. */
export function offer(board: Board, entry: Row, asked: Move): Following {
  const row = newestOf(kinOf(entry, asked.model));
  const key = textOfKey(row.key);
  const model = modelMeantBy(key) ?? asked.model;
  if (goalOf(model, board.options) === model || isHistory(entry, asked) || isOfOutdated(entry)) return following();
  // A table that is only looked up in may well be keyed by ids without their prefix.
  const isSent = !ts.isPropertyAssignment(row.node) || row.node.name !== row.key;
  const move = { ...asked, model, from: key, to: isSent ? asked.to : newIdFor(key, asked.goal, {}) };
  if (hasEntry(row, move)) return following();
  const holds = isSent ? spellingHolds(row.key, move) : [];
  const own = extend(row, newRowFor(board, move));
  const isTied = own.edits.length > 0 && needsTypes(row);
  return joined([following({ holds }), own, followByText(board, move, { isTyped: isTied, isLost: false })]);
}

/** Whether the new entry would not compile by itself. */
function needsTypes(row: Row): boolean {
  const declaration = ts.findAncestor(row.node, ts.isVariableDeclaration);
  return (
    isTyped(row) ||
    (declaration?.type !== undefined &&
      !/^(readonly )?string\[\]$|^Record<string, (number|string)>$/.test(declaration.type.getText()))
  );
}

/** The defaults of a list: the ids that are written apart from it, and by which the entry is found. */
export function moveDefaults(board: Board, entry: Row, move: Move): Following {
  const values = wordsOfFamily(board.project, move.model).filter(
    (word) => textOfKey(word) === move.from && !rowAround(word) && !testWith(word) && board.usersOf(word).size === 0,
  );
  const findsEntry = (value: ts.Node): boolean =>
    usesOf(board, value, move).lookups.some(({ among }) => among.some((it) => contains(it, entry.key)));
  return joined(values.filter(findsEntry).map((value) => moveStray(board, value, move)));
}

function moveStray(board: Board, literal: ts.Node, move: Move): Following {
  // Such an id gets to its request out of sight, past any list that admits ids or gives their prices.
  const listed = board.once(board, `lists of ${move.from} ${move.to}`, () =>
    followByText(board, move, { isTyped: true, isLost: false }),
  );
  const holds = [...spellingHolds(literal, move), ...listed.holds];
  return joined([following({ holds }), moveValue(board, literal, move)]);
}

/** `literal` is a string whose whole text is an old id, and `to` its successor in the same spelling. */
export function planLeftover(board: Board, literal: ts.Node, to: string): Leftover {
  const from = textOfKey(literal);
  const [model, goal] = [modelMeantBy(from), findModel(to)];
  const drafted = (): Set<Edit> => new Set(board.jobs.flatMap(({ edits }) => edits.map(({ edit }) => edit)));
  const isDrafted = (edit: Edit): boolean => board.once(board, "drafted edits", drafted).has(edit);
  const result = (kind: Leftover["kind"], plan: Following): Leftover => ({
    ...plan,
    kind,
    isSettled:
      plan.holds.length === 0 && (plan.edits.length === 0 || (kind === "entry" && plan.edits.every(isDrafted))),
  });
  if (!model || !goal || isKeyOfOldRow(board, literal, model))
    return result("value", following({ holds: [holdOf("entry-missing", literal, { from, to })] }));
  const move = { from, to, model, goal };
  const entry = entryOf(literal);
  if (entry && !isCalledInTurn(literal)) return result("entry", offer(board, entry, move));
  const link = linkAround(literal);
  if (link) return result("entry", addLink(board, link, move));
  const test = testWith(literal);
  if (!test) return result("value", moveStray(board, literal, move));
  const covered = cover(test, newRowFor(board, move), false);
  if (covered.edits.length === 0) return result("condition", covered);
  // The value that is tested may have a type that lists the ids.
  return result("condition", joined([covered, followByText(board, move, { isTyped: false, isLost: false })]));
}

/** The same for an offset in a JSON file. Undefined unless it is a table's key or a list's entry. */
export function planJsonRow(board: Board, path: string, offset: number, to: string): Leftover | undefined {
  const strings = path.endsWith(".json") ? board.project.source(path)?.strings : undefined;
  const literal = strings?.find(({ pos, end }) => pos <= offset && offset < end);
  return literal && entryOf(literal) ? planLeftover(board, literal, to) : undefined;
}
