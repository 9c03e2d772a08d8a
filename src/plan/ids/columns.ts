/** Database types that list the ids a column takes. Only a migration, which is the owner's to run, can widen them. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { wordsOfFamily } from "../../requests/ids/mentions.js";
import type { Move } from "../../requests/ids/move.js";
import { textOfKey } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, dottedName, wrapped } from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import type { Board } from "../board.js";

/** Drizzle's and Sequelize's builders. */
const ENUM_BUILDER = /(?:^|\.)(?:pgEnum|mysqlEnum|singlestoreEnum|ENUM)$/;
/** Knex's, which take the column's name first. */
const NAMED_ENUM_BUILDER = /\.(?:enum?|checkIn)$/;
/** What stands before a value of an enum or a constraint, in SQL and in a Prisma schema. */
const BEFORE_VALUE = /(?:\bENUM\s*\([^)]*|\bCHECK\s*\([^;)]*\bIN\s*\([^)]*|\bADD\s+VALUE[^;']*|@map\()['"]$/i;
/** Drizzle's and TypeORM's. */
const TABLE_BUILDER = /(?:^|\.)(?:(?:pg|mysql|sqlite)Table|Column)$/;
const LOOK_BACK = 1000;

export function isColumnValue(word: ts.Node): boolean {
  const list = ts.isArrayLiteralExpression(word.parent) ? wrapped(word.parent) : word;
  const call = callTaking(list);
  const name = call ? dottedName(call.expression) : "";
  return ENUM_BUILDER.test(name) || (NAMED_ENUM_BUILDER.test(name) && call?.arguments?.[1] === list);
}

function inCode({ project }: Board, { model }: Move, id: string): Place[] {
  return wordsOfFamily(project, model).filter((word) => textOfKey(word) === id && isColumnValue(word));
}

function inSchemas({ project: { workspace } }: Board, id: string): Place[] {
  const paths = workspace.others.filter((path) => /\.(?:sql|prisma)$/.test(path) && workspace.raw(path).includes(id));
  return paths.flatMap((path) => {
    const text = workspace.text(path) ?? "";
    const isValue = ({ 0: value, index }: RegExpExecArray): boolean =>
      value === id && BEFORE_VALUE.test(text.slice(Math.max(0, index - LOOK_BACK), index));
    return [...text.matchAll(/(?<=['"])[\w./:@-]+(?=['"])/g)]
      .filter(isValue)
      .map(({ index }) => ({ path, offset: index }));
  });
}

/** Past migrations go on naming the old id alone, so one place that has the new id is enough. */
export function columnHolds(board: Board, move: Move): Hold[] {
  return board.once(board, `columns ${move.from} ${move.to}`, () => {
    const placesOf = (id: string): Place[] => [...inSchemas(board, id), ...inCode(board, move, id)];
    const latest = placesOf(move.from).at(-1);
    const isWidened = placesOf(move.to).length > 0;
    return latest && !isWidened ? [holdOf("column-lacks-id", latest, move)] : [];
  });
}

/** Whether the id is a column's default in an ORM's schema, which the database learns of only by a migration. */
export function isColumnDefault(literal: ts.Node): boolean {
  const definesTable = (it: ts.Node): boolean =>
    ts.isCallExpression(it) && TABLE_BUILDER.test(dottedName(it.expression));
  return ts.findAncestor(literal, definesTable) !== undefined;
}
