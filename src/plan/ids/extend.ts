/** Which tables should gain the new model, and which are about old models as such. */
import { modelMeantBy } from "../../claude/retell.js";
import { holdOf } from "../../dialects/hold.js";
import { decisionOf, type Decision } from "../../requests/ids/deciders.js";
import { isLadder, membershipTests } from "../../requests/ids/lists.js";
import { readsOfMember, rowsOf } from "../../requests/ids/mentions.js";
import { namesLaterModel, type Move } from "../../requests/ids/move.js";
import type { Row } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, stringOf, unwrap } from "../../syntax/nodes.js";
import { addRow, type NewRow } from "./add-row.js";
import { following, joined, type Following } from "./following.js";

export const OUTDATED_LIST =
  /legacy|deprecated|retired|obsolete|removed|unsupported|block|deny|denied|exclu|(?:\b|_)old/i;

/** What the tests of membership in a list decide. */
function decisionOfList({ node, key }: Row): Decision {
  const isBare = unwrap(node as ts.Expression) === key;
  const [first = "other", ...others] = new Set(isBare ? membershipTests(node.parent).map(decisionOf) : []);
  return others.length > 0 ? "both" : first;
}

/** An entry that sends an old id on to a later one, which no entry for the new id should imitate. */
function isUpgrade({ node }: Row, move: Move): boolean {
  if (ts.isCaseClause(node)) return namesLaterModel(node, move.model);
  const isPair = ts.isPropertyAssignment(node) && modelMeantBy(keyOf(node) ?? "") && stringOf(node.initializer);
  return Boolean(isPair) && namesLaterModel(node, move.model);
}

export function isOfOutdated({ node }: Row): boolean {
  const isNamed = (it: ts.Node): boolean =>
    ts.isVariableDeclaration(it) || ts.isPropertyAssignment(it) || ts.isTypeAliasDeclaration(it);
  const named = ts.findAncestor(node.parent, isNamed);
  return OUTDATED_LIST.test((named && keyOf(named)) ?? "");
}

/** Whether the new model has no place in the table. */
export function isHistory(row: Row, move: Move): boolean {
  return isUpgrade(row, move) || decisionOfList(row) === "settings";
}

/** The entry for the new model, and the same for each place that names the entry's constant. */
export function extend(row: Row, move: NewRow): Following {
  if (isHistory(row, move)) return following();
  if (isOfOutdated(row) || decisionOfList(row) === "both") {
    return following({ holds: [holdOf("entry-missing", row.key, move)] });
  }
  const own = addRow(row, move);
  if (own.edits.length > 0 && isLadder(row.node.parent))
    return following({ holds: [holdOf("entry-missing", row.key, move)] });
  return own.edits.length === 0 ? own : joined([own, ...rowsOf(readsOfMember(row)).map((user) => addRow(user, move))]);
}
