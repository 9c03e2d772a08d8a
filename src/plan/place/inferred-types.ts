/** An object literal with no annotation is its own type, so other code may compile only because it has a key. */
import { expectedType } from "../../flow/expected.js";
import type { Flow, Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import {
  callTaking,
  contains,
  descendants,
  enclosingFunction,
  isReturnValue,
  keyOf,
  stringOf,
} from "../../syntax/nodes.js";
import { isNamed, referencesTo } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";

/** Whether no annotation stands between the literal and the holder. */
export function hasInferredType(object: ts.Node, holder: Holder | undefined): boolean {
  if (!ts.isObjectLiteralExpression(object) || !sourceOf(object).typed || expectedType(object)) return false;
  for (let step = holder; step; step = step.from) {
    const { node } = step;
    const isCast = ts.isAssertionExpression(node) && !ts.isConstTypeReference(node.type);
    if (isCast || ts.isParameter(node) || (ts.isVariableDeclaration(node) && node.type)) return false;
  }
  return true;
}

/** Code that does not read the key, and would still fail to compile without it. */
export function typeNeeding(property: ts.Node, flow: Flow | undefined): ts.Node | undefined {
  const [key, object] = [keyOf(property), property.parent];
  if (key === undefined || !flow) return undefined;
  const holders = [...flow.holders, ...flow.carriers].filter((it) => hasInferredType(object, it));
  const needs = (holder: Holder): ts.Node | undefined =>
    namedBeside(holder, key) ??
    requiredAt(holder, key) ??
    queriesOf(holder).find((it) => isSpelledNear(it, key, object));
  return holders.map(needs).find(Boolean);
}

/** As in `pick(settings, ["temperature"])`. */
function namedBeside({ node, path }: Holder, key: string): ts.Node | undefined {
  const others = path.length === 0 ? callTaking(node)?.arguments?.filter((it) => !contains(it, node)) : undefined;
  const isKey = (it: ts.Node): it is ts.Node => stringOf(it) === key;
  return others?.flatMap((it) => descendants(it, isKey))[0];
}

/** The value is given to something whose declared type requires the key. */
function requiredAt({ node, path }: Holder, key: string): ts.Node | undefined {
  const isGiven = ts.isExpression(node) && sourceOf(node).typed && !ts.isSpreadAssignment(node.parent);
  const members = isGiven && !ts.isAssertionExpression(node.parent) ? expectedType(node)?.at([...path, key]).nodes : [];
  const isRequired = ({ parent }: ts.Node): boolean =>
    ts.isPropertySignature(parent) && keyOf(parent) === key && !parent.questionToken;
  return members?.some(isRequired) ? node : undefined;
}

/** Each `typeof` of the holder, or of the function that returns it. */
function queriesOf({ node, path }: Holder): ts.Node[] {
  const fn = isReturnValue(node) ? enclosingFunction(node) : undefined;
  const maker = fn && !fn.type ? [fn, fn.parent].find(isNamed) : undefined;
  // `keyof typeof TABLE` names the rows, and none of their keys.
  const isOfRows = (query: ts.Node): boolean => path.length > 0 && ts.isTypeOperatorNode(query.parent);
  return [node, ...(maker ? referencesTo(maker) : [])].filter(
    ({ parent }) => ts.isTypeQueryNode(parent) && !isOfRows(parent),
  );
}

/** Whether the key is written again in the file of `query`, or in one that imports it. */
function isSpelledNear(query: ts.Node, key: string, object: ts.Node): boolean {
  const { project, path, identifiers } = sourceOf(query);
  const importers = project.importers.filesImporting(path);
  return (
    (identifiers.get(key) ?? []).some((name) => !contains(object, name)) ||
    importers.some((file) => project.workspace.raw(file).includes(key))
  );
}
