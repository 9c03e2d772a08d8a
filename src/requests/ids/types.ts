/** Types that list the ids which they allow. */
import { anywhereAt } from "../../flow/anywhere.js";
import { ts } from "../../syntax/compiler.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow } from "../../flow/flow.js";
import { descendants, enclosingFunction, stringOf } from "../../syntax/nodes.js";
import type { Type } from "../../syntax/types.js";
import { stringCode } from "../../edits/code.js";
import { append, type Edit } from "../../edits/edit.js";
import type { Dependent, Move } from "./move.js";
import { lacking, missingFrom } from "./tables.js";

/** The edits that let the type take the new id, or what stands in the way. */
export function fitInto(type: Type, move: Move): Edit[] | Dependent {
  const { from, to, literal } = move;
  const frame = anywhereAt(literal);
  const derived = type.shapes.find((shape) => shape.kind === "opaque")?.node;
  const [query] = derived ? descendants(derived, ts.isTypeQueryNode) : [];
  const table =
    query && ts.isIdentifier(query.exprName) ? missingFrom(evaluate(query.exprName, frame), move) : undefined;
  if (table) return lacking(table, move, false);

  const members = type.shapes.filter((shape) => shape.kind === "literal");
  const old = members.find(({ text }) => text === from);
  if (!old || members.length < type.shapes.length || members.some(({ text }) => text === to)) return [];
  const alias = ts.findAncestor(old.node, (node) =>
    ts.isTypeLiteralNode(node) ? "quit" : ts.isTypeAliasDeclaration(node),
  );
  const uses = alias ? follow([{ node: alias, frame }]).holders.map(({ node }) => node) : [];
  const exhaustive = uses.map((use) => keyedBy(use) ?? switchedOn(use, from)).find(Boolean);
  if (!exhaustive) return [append(old.node, ` | ${stringCode(to, old.node)}`)];
  return {
    ...lacking(exhaustive, move, false),
    remedy: `Add ${to} here and to the type that lists the ids, and run again.`,
  };
}

/** The table that must have an entry for each member of the union. */
function keyedBy({ parent: reference }: ts.Node): ts.Node | undefined {
  const isNamed = (node: ts.Node, name: string): boolean =>
    ts.isTypeReferenceNode(node) && node.typeName.getText() === name;
  const owner = reference.parent as ts.Node | undefined;
  const isKey =
    owner &&
    (ts.isTypeParameterDeclaration(owner)
      ? ts.isMappedTypeNode(owner.parent)
      : isNamed(owner, "Record") && (owner as ts.TypeReferenceNode).typeArguments?.[0] === reference);
  return isKey && !isNamed(owner.parent, "Partial")
    ? (ts.findAncestor(owner, ts.isVariableDeclaration)?.initializer ?? owner)
    : undefined;
}

function switchedOn(use: ts.Node, id: string): ts.Node | undefined {
  return descendants(enclosingFunction(use) ?? use, ts.isCaseClause).find(
    ({ expression }) => stringOf(expression) === id,
  );
}
