/** Price tables and allow-lists that an id is looked up in. */
import { dirname, resolve } from "node:path";
import { ts } from "../../syntax/compiler.js";
import { elementsOf } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { followLocally, type Holder } from "../../flow/flow.js";
import { targetOf } from "../../syntax/modules.js";
import { membersOf } from "../../flow/objects.js";
import { allMembers } from "../../flow/keys.js";
import { declarationOf } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import {
  asMethodCall,
  callTaking,
  comparedWith,
  descendants,
  enclosingFunction,
  keyOf,
  methodCalledOn,
  operatorOf,
  stringOf,
  wrapped,
} from "../../syntax/nodes.js";
import type { Value } from "../../flow/values.js";
import type { Dependent, Move } from "./move.js";

/** The ids that an object has as written keys, or an array, a Set or a Map as members. Not the moving one itself. */
function entriesOf(table: Value, { literal }: Move): unknown[] {
  const { node, frame } = table;
  const isComputed =
    ts.isObjectLiteralExpression(node) && node.properties.some(({ name }) => name && ts.isComputedPropertyName(name));
  if (table.kind === "object") return isComputed ? node.properties.map(keyOf) : [...(allMembers(table)?.keys() ?? [])];
  const [given] = ts.isNewExpression(node) ? (node.arguments ?? []) : [];
  const lists = given ? evaluate(given, frame) : table.kind === "array" ? [table] : [];
  const members = lists
    .flatMap(elementsOf)
    .flatMap(({ values }) => values.flatMap((it) => (it.kind === "array" ? membersOf([it], "0") : it)));
  return members.map((member) => member.kind === "literal" && member.node !== literal && member.value);
}

export function missingFrom(tables: readonly Value[], move: Move): ts.Node | undefined {
  return tables.find((table) => lacksNewId(entriesOf(table, move), move))?.node;
}

function lacksNewId(entries: readonly unknown[], { from, to }: Move): boolean {
  return entries.includes(from) && !entries.includes(to);
}

export function lacking(table: ts.Node, { from, to }: Move, survives: boolean): Dependent {
  const at = descendants(table, ts.isStringLiteralLike).find(({ text }) => text === from) ?? table;
  const reason = `The id ${from} is looked up here, and ${to} has no entry${survives ? ", so it would get the fallback's figures" : ""}.`;
  return { rule: "model", at, reason, remedy: `Add an entry for ${to} here, and run again.`, survives };
}

function isIndex(node: ts.Node): boolean {
  return ts.isElementAccessExpression(node.parent) && node.parent.argumentExpression === node;
}

function hasFallback(lookup: ts.Node): boolean {
  const { parent } = wrapped(lookup);
  if (/^(\?\?|\|\|)$/.test(operatorOf(parent) ?? "") || ts.isOptionalChain(parent)) return true;
  return ts.isVariableDeclaration(parent) && parent.parent.parent.parent.getText().includes(`if (!${keyOf(parent)})`);
}

export function asKey(holder: Holder, move: Move): Dependent | undefined {
  const { node, frame } = holder;
  const { parent } = node;
  if (ts.isComputedPropertyName(parent)) return asComputedKey(parent, move);
  const method = asMethodCall(callTaking(node));
  const searched = /^(get|has|includes|indexOf)$/.test(method?.name ?? "") ? method?.receiver : undefined;
  const table = isIndex(node)
    ? (parent as ts.ElementAccessExpression).expression
    : operatorOf(parent) === "in"
      ? (parent as ts.BinaryExpression).right
      : searched;
  const missing = table && (missingFrom(evaluate(table, frame), move) ?? missingFromJson(table, move));
  if (missing) return lacking(missing, move, isIndex(node) && hasFallback(parent));
  return inSearch(holder, move) ?? asDerivedKey(holder, move);
}

function asComputedKey(at: ts.ComputedPropertyName, { from, to }: Move): Dependent | undefined {
  const table = at.parent.parent;
  if (ts.isObjectLiteralExpression(table) && table.properties.some((it) => keyOf(it) === to)) return undefined;
  const reason = `This entry is keyed by the id, so ${to} now gets the figures of ${from}.`;
  return { rule: "model", at, reason, remedy: `Check them against ${to}.`, survives: true, follows: true };
}

/** `rows.find((row) => row.id === id)`. */
function inSearch({ node, frame }: Holder, move: Move): Dependent | undefined {
  const other = comparedWith(node);
  const callback = other && enclosingFunction(node);
  const search = asMethodCall(callback && callTaking(callback));
  const ids = other && search ? evaluate(other, frame) : [];
  const entries = ids.map((id) => id.kind === "literal" && id.value);
  const old = ids.some((id) => id.node === move.literal)
    ? undefined
    : ids.find((id) => stringOf(id.node) === move.from);
  return old && search && lacksNewId(entries, move) ? lacking(old.node, move, hasFallback(search.call)) : undefined;
}

/** A key that is cut from the id, as in `PRICES[id.replace("claude-", "")]`. */
function asDerivedKey({ node, frame }: Holder, { to }: Move): Dependent | undefined {
  const cut = methodCalledOn(node);
  const keys =
    cut && /^(replace|replaceAll|slice|substring)$/.test(cut.name)
      ? followLocally([{ node: cut.call, frame }]).holders
      : [];
  const at = keys.find((key) => isIndex(key.node))?.node.parent;
  const reason = `A key is made from the id here, and it is not known whether the one for ${to} has an entry.`;
  return (
    at && {
      rule: "model",
      at,
      reason,
      remedy: `Add an entry for ${to}, then run with --unsafe.`,
      survives: hasFallback(at),
    }
  );
}

function quotedIn(text: string): string[] {
  return text.match(/(?<=["'])[\w.:@-]+(?=["'])/g) ?? [];
}

function rootDeclarationOf(expression: ts.Expression): ReturnType<typeof declarationOf> {
  const [name] = descendants(expression, ts.isIdentifier);
  return name && declarationOf(name);
}

function missingFromJson(table: ts.Expression, move: Move): ts.Node | undefined {
  const declaration = rootDeclarationOf(table);
  const home = declaration && (ts.findAncestor(declaration, ts.isImportDeclaration) ?? declaration);
  const specifier = home && descendants(home, ts.isStringLiteralLike).find(({ text }) => text.endsWith(".json"));
  const { project, path } = sourceOf(table);
  return specifier && lacksNewId(quotedIn(project.workspace.raw(resolve(dirname(path), specifier.text))), move)
    ? table
    : undefined;
}

/** A schema such as Zod's that is given the id, or an object with it, and lists the ids that it allows. */
export function inValidator({ node }: Holder, move: Move): Dependent | undefined {
  const method = asMethodCall(callTaking(node));
  const declaration = method && /^(safeP|p)arse$/.test(method.name) ? rootDeclarationOf(method.receiver) : undefined;
  const target = declaration && targetOf(declaration, "value");
  const schema = target?.kind === "declaration" ? target.declaration : undefined;
  return schema && lacksNewId(quotedIn(schema.getText()), move) ? lacking(schema, move, false) : undefined;
}
