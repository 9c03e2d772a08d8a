/** A guard's error that the author's own `catch` would drop without a trace. */
import { freeName } from "../../edits/code.js";
import { insertFirst, splice } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { isLoud } from "../../requests/replies/loudness.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, isFunction } from "../../syntax/nodes.js";
import { isNamed, referencesTo } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

const RULE = "missing-tool-call";

function catchAround(node: ts.Node): ts.CatchClause | undefined {
  const catches = (it: ts.Node): it is ts.TryStatement =>
    ts.isTryStatement(it) && it.catchClause !== undefined && contains(it.tryBlock, node);
  const around = ts.findAncestor(node, (it) => (isFunction(it) ? "quit" : catches(it)));
  return around && catches(around) ? around.catchClause : undefined;
}

function isSilent({ variableDeclaration: error, block }: ts.CatchClause): boolean {
  if (error && (!isNamed(error) || referencesTo(error).length > 0)) return false;
  return descendants(block, ts.isThrowStatement).length === 0 && !isLoud(block);
}

export function warnInSilentCatch(job: Job, board: Board, guard: ts.Node): void {
  const clause = catchAround(guard);
  if (!clause || !isSilent(clause)) return;
  const given = clause.variableDeclaration?.name.getText();
  const name = given ?? freeName(["error", "cause"], clause.block);
  const afterKeyword = clause.getStart() + "catch".length;
  const edits = [
    ...(given ? [] : [splice(clause, afterKeyword, afterKeyword, ` (${name})`)]),
    ...insertFirst(clause.block, `console.warn(${name})${styleAt(clause).semi}`),
  ];
  if (!board.allows(RULE, edits)) return;
  job.fix(RULE, clause, "Logs the error: a skipped call now ends up here, and would pass in silence.", edits);
}
