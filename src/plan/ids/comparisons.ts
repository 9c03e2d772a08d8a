/** What the conditions that an id reaches need, once it is the new one. */
import { findModel } from "../../claude/models.js";
import { holdOf } from "../../dialects/hold.js";
import { decisionOf } from "../../requests/ids/deciders.js";
import { rowAround } from "../../requests/ids/rows.js";
import type { Comparison, IdUses } from "../../requests/ids/uses.js";
import { contains, stringOf } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { NewRow } from "./add-row.js";
import { addBranch, cover, namesGoal } from "./cover.js";
import { finalIdOf, following, joined, type Following } from "./following.js";

/** Of two ids that the code tells apart and that have one target, the older stays. */
function merges(board: Board, { rivals }: IdUses, move: NewRow): Following {
  const holds = rivals.flatMap(({ at, literal }) => {
    const other = stringOf(literal) ?? "";
    const isNewer = (findModel(other)?.version ?? 0) > move.model.version;
    const becomesSame = board.usersOf(literal).size > 0 && finalIdOf(board, literal) === move.to;
    return isNewer && becomesSame ? holdOf("ids-merge", at, { ...move, other }) : [];
  });
  return following({ holds });
}

/** A test that only the new id passes was written for it, unless it matches by chance. */
function isMeantForGoal({ test, literal, after }: Comparison): boolean {
  return after === true && (test.kind !== "text" || /[a-z]{4}|5[-.]5/.test(literal.text));
}

function followComparison(board: Board, comparison: Comparison, move: NewRow, { aliases }: IdUses): Following {
  const { test, literal, before, after, isSameOverall } = comparison;
  const isSearchOfRows = rowAround(literal) !== undefined && !/^[A-Z]/.test(test.pattern.getText());
  if (isSearchOfRows || namesGoal(test, move) || finalIdOf(board, literal) === move.to) return following();
  if (before && (after || isSameOverall)) {
    const branch = addBranch(test, move);
    return branch?.holds.length === 0 ? branch : following();
  }
  const isSame = before === undefined ? !/\d/.test(literal.text) : before === after;
  if (isSame || isSameOverall || isMeantForGoal(comparison)) return following();
  const isConstant = aliases.some((alias) => contains(test.node, alias));
  if (before) return cover(test, move, isConstant);
  return following({ holds: decisionOf(test.node) === "settings" ? [] : [holdOf("condition-flips", test.node, move)] });
}

export function followComparisons(board: Board, uses: IdUses, move: NewRow): Following {
  const each = uses.comparisons.map((it) => followComparison(board, it, { ...move, from: it.from, to: it.to }, uses));
  return joined([merges(board, uses, move), ...each]);
}
