/** A type that is made from a constant with `typeof` loses the old id when the constant moves. */
import { holdOf } from "../../dialects/hold.js";
import { stringCode } from "../../edits/code.js";
import { append, prepend, type Edit } from "../../edits/edit.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { wordsOfFamily } from "../../requests/ids/mentions.js";
import { rowAround, textOfKey } from "../../requests/ids/rows.js";
import { ts } from "../../syntax/compiler.js";
import { contains, keyOf, stringOf, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import type { NewRow } from "./add-row.js";
import { fixed, following, joined, type Following } from "./following.js";

interface Home {
  variable: ts.VariableDeclaration;
  /** The keys that lead from the variable to the id; undefined for a position in a list. */
  keys: (string | undefined)[];
}

/** Undefined unless the id is the constant's type, or that of one of its members. */
function homeOf(literal: ts.Node): Home | undefined {
  const keys: Home["keys"] = [];
  let isConst = false;
  for (let node = literal; ;) {
    const outer = wrapped(node);
    const { parent } = outer;
    isConst ||= /\bas const\b/.test(outer.getText().slice(node.end - outer.getStart()));
    if (ts.isVariableDeclaration(parent))
      return !parent.type && (isConst || keys.length === 0) ? { variable: parent, keys } : undefined;
    if (!ts.isPropertyAssignment(parent) && !ts.isArrayLiteralExpression(parent)) return undefined;
    keys.unshift(ts.isPropertyAssignment(parent) ? keyOf(parent) : undefined);
    node = ts.isPropertyAssignment(parent) ? parent.parent : parent;
  }
}

/** `(typeof MODELS)[keyof typeof MODELS]` for its `typeof MODELS`, if that leads to the id. */
function indexedBy(query: ts.TypeQueryNode, keys: Home["keys"]): ts.Node | undefined {
  const [, ...named] = query.exprName.getText().split(".");
  if (named.some((key, index) => key !== keys[index])) return undefined;
  let type: ts.Node = query;
  for (const key of keys.slice(named.length)) {
    while (ts.isParenthesizedTypeNode(type.parent)) type = type.parent;
    const { parent } = type;
    if (!ts.isIndexedAccessTypeNode(parent) || parent.objectType !== type) return undefined;
    const index = ts.isLiteralTypeNode(parent.indexType) ? stringOf(parent.indexType.literal) : undefined;
    if (index !== undefined && index !== key) return undefined;
    type = parent;
  }
  return type;
}

function typesMadeFrom(literal: ts.Node): ts.Node[] {
  const home = homeOf(literal);
  const name = home && keyOf(home.variable);
  if (!home || !name) return [];
  const { project } = sourceOf(literal);
  const clue = new RegExp(String.raw`\btypeof\s+${name.replaceAll("$", "\\$")}\b`);
  const isOurs = ({ exprName }: ts.TypeQueryNode): boolean => {
    const first = exprName.getFirstToken() ?? exprName;
    return (
      first.getText() === name && evaluate(first, anywhereAt(first)).some(({ node }) => contains(home.variable, node))
    );
  };
  return project
    .sourcesAt(project.search.filesMatching(clue, name))
    .flatMap(({ identifiers }) => identifiers.get(name) ?? [])
    .flatMap((use) => ts.findAncestor(use.parent, (it) => !ts.isQualifiedName(it)) ?? [])
    .filter(ts.isTypeQueryNode)
    .filter(isOurs)
    .flatMap((query) => indexedBy(query, home.keys) ?? []);
}

/** Whether the node is in a file where the type can apply to it: the type's own, or one that names it. */
function isNear(type: ts.Node, node: ts.Node): boolean {
  const name = ts.findAncestor(type, ts.isTypeAliasDeclaration)?.name.text;
  return sourceOf(node) === sourceOf(type) || (name !== undefined && sourceOf(node).identifiers.has(name));
}

function widened(type: ts.Node, id: string): Edit[] {
  const { parent } = type;
  const member = ` | ${stringCode(id, type)}`;
  const bindsTighter = ts.isArrayTypeNode(parent) || ts.isTypeOperatorNode(parent) || ts.isIntersectionTypeNode(parent);
  return bindsTighter ? [prepend(type, "("), append(type, `${member})`)] : [append(type, member)];
}

/** The rows and tests that write the old id out stay, so the type keeps it. `aliases` are the constant's uses. */
export function keepInTypes(literal: ts.Node, aliases: readonly ts.Node[], move: NewRow): Following {
  const { board, from, model } = move;
  const isMoving = (word: ts.Node): boolean =>
    [...board.usersOf(word)].some(({ request, aim }) => request.idValue?.node === word && aim?.newId !== undefined);
  const stays = (word: ts.Node): boolean => word !== literal && textOfKey(word) === from && !isMoving(word);
  const isKey = (alias: ts.Node): boolean =>
    ts.isComputedPropertyName(alias.parent) || rowAround(alias)?.kind === "case";
  const keep = (type: ts.Node): Following => {
    const words = [...wordsOfFamily(board.project, model), ...wordsOfFamily(board.project, model, "tests")];
    if (!words.some((word) => stays(word) && isNear(type, word))) return following();
    // A table that takes its keys from the constant would lack one for the old id.
    if (aliases.some((alias) => isKey(alias) && isNear(type, alias)))
      return following({ holds: [holdOf("type-loses-id", type, move)] });
    return board.once(type, `keeps ${from}`, () =>
      fixed(type, `This type keeps ${from}, which other code still names.`, widened(type, from)),
    );
  };
  const types = new Set([literal, ...aliases].flatMap(typesMadeFrom));
  return joined([...types].map(keep));
}
