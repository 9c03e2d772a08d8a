/** Rewrites a read by position into one by type. */
import type { Wanted } from "../../dialects/blocks.js";
import { newVariable } from "../../edits/code.js";
import { insertBefore, replace, splice, unitBefore, unitOf, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { addMember } from "../../edits/typed.js";
import { isPure } from "../../flow/portable.js";
import { writesTo } from "../../flow/variables.js";
import { remember } from "../../model/remember.js";
import { usesOfBlock, type PositionalRead } from "../../requests/replies/positional.js";
import { isAlwaysRun } from "../../syntax/always-run.js";
import { ts } from "../../syntax/compiler.js";
import {
  accessOn,
  contains,
  descendants,
  enclosingFunction,
  keyOf,
  operatorOf,
  wrapped,
  type AccessNode,
} from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { isChecked } from "../../syntax/source.js";
import type { Type } from "../../syntax/types.js";
import type { Job } from "../job.js";
import { blockTest, mayNameThinking } from "./block-code.js";
import { selectInPattern } from "./patterns.js";

export type Group = [PositionalRead, ...PositionalRead[]];

const NAMES: Record<Wanted, string> = {
  text: "textBlock",
  tool_use: "toolUse",
  "any call": "toolUse",
  "not thinking": "firstBlock",
};

function isFirst({ node }: PositionalRead): boolean {
  return (ts.isCallExpression(node) ? node.arguments[0]?.getText() : keyOf(node)) === "0";
}

/** In `content[0].text || content`, the author allows for a string, which can be indexed but not searched. */
function mayBeText(list: ts.Expression): boolean {
  const spell = (node: ts.Node): string => node.getText().replaceAll("?", "");
  const choices = descendants(unitOf(list), ts.isBinaryExpression).filter((it) =>
    /^(\|\||\?\?)$/.test(operatorOf(it) ?? ""),
  );
  return choices.some(({ right }) => spell(right) === spell(list));
}

/** As in `data && data.content && data.content[0]`: only tests that the list is there come before the read. */
function isBehindOwnTests(read: ts.Node, list: ts.Expression, unit: ts.Node): boolean {
  const isChain = (node: ts.Node): boolean => /^(&&|\|\|)$/.test(operatorOf(node) ?? "");
  const chain = ts.findAncestor(read, (it) => (ts.isStatement(it) ? "quit" : isChain(it) && !isChain(it.parent)));
  if (!chain || !isAlwaysRun(chain, unit) || !/^[\w$.?!]+$/.test(list.getText())) return false;
  const operands = (node: ts.Node): ts.Node[] =>
    ts.isBinaryExpression(node) && isChain(node) ? [node.left, node.right].flatMap(operands) : [node];
  const path = `${list.getText()}.length`.replaceAll(/[?!]/g, "");
  const isPresenceTest = (test: ts.Node): boolean =>
    `${path}.`.startsWith(`${test.getText().replaceAll(/[?!](?!=)| (>|[!=]==?) 0$/g, "")}.`);
  const earlier = operands(chain).filter(({ end }) => end <= read.pos);
  return earlier.every(isPresenceTest);
}

/** `listType` is the static type of the list. `needsFallback`: a reply without such a block must give its first. */
export function selectByType(
  job: Job,
  reads: Group,
  type: Wanted,
  listType: Type,
  needsFallback = false,
): Edit[] | undefined {
  const { request } = job;
  const [{ node }] = reads;
  const uses = usesOfBlock(reads);
  if (type === "not thinking" && (!reads.every(isFirst) || !mayNameThinking(request, listType, node))) return undefined;
  // A tuple, or another type that is not understood, may not allow a search.
  if (listType.has("opaque")) return undefined;
  const test = blockTest(request.dialect, type, listType, node);
  const [ownBlock] =
    request.dialect.blocks.typeKey && listType.element().lacks("type") ? listType.element().declarations : [];
  const widened = ownBlock ? addMember(ownBlock, "type", "string") : [];
  const mustFallBack = needsFallback && type === "tool_use";
  if (ts.isBindingElement(node)) return mustFallBack ? undefined : selectInPattern(job, node, test)?.concat(widened);
  const accessOf = (read: ts.Node): AccessNode => (ts.isCallExpression(read) ? read.expression : read) as AccessNode;
  const receiver = accessOf(node).expression;
  if (/^(shift|slice)$/.test(keyOf(accessOf(node)) ?? "")) return undefined;
  const isTyped = isChecked(node) && !listType.has("any");
  const takesMissing = (read: ts.Node): boolean =>
    ts.isCallExpression(read) || accessOn(read)?.questionDotToken !== undefined || wrapped(read) !== read;
  const search = !isTyped && mayBeText(receiver) ? `find?.(${test})` : `find(${test})`;
  const selectionFor = (read: ts.Node, finds: boolean): string => {
    const dot = accessOf(read).questionDotToken ? "?." : ".";
    return dot + (finds || !isTyped || takesMissing(read) ? search : `filter(${test})[0]`);
  };
  // The author's own branch for the wrong kind of block needs some block to look at.
  const fallback =
    (mustFallBack || uses.showsType || uses.testsType) && isPure(receiver) ? ` ?? ${node.getText()}` : "";
  const unit = unitBefore([node, ...reads.slice(1).map((read) => read.node)]);
  const [root] = descendants(receiver, ts.isIdentifier);
  const declaredAt = root && declarationOf(root);
  const isWhole = ts.isVariableDeclaration(node.parent) && reads.length === 1;
  const isDeclaredThere = declaredAt !== undefined && contains(unit, declaredAt);
  const canHoist = isAlwaysRun(node, unit) && !isDeclaredThere;
  const hoisted = (selection: string): Edit[] => {
    const name = newVariable([NAMES[type], `${root?.text}Block`], unit, node);
    const declaration = `const ${name} = ${selection}${styleAt(node).semi}`;
    return [...insertBefore(unit, declaration), ...reads.map((read) => replace(read.node, name)), ...widened];
  };
  if (!isWhole && canHoist && (reads.length > 1 || fallback))
    return hoisted(receiver.getText() + selectionFor(node, fallback !== "") + fallback);
  if (!isTyped && reads.length > 1 && !isDeclaredThere && isBehindOwnTests(node, receiver, unit)) {
    const list = receiver.getText().replaceAll(/[?!]?\./g, "?.");
    return hoisted(`${list}?.${search}${fallback && ` ?? ${list}?.[0]`}`);
  }
  const rest = isWhole ? fallback : "";
  if (mustFallBack && !rest) return undefined;
  return [
    ...reads.map(({ node: read }) =>
      splice(read, accessOf(read).expression.end, read.end, selectionFor(read, rest !== "") + rest),
    ),
    ...widened,
  ];
}

/** Repeats of one read within a function share a variable, which also keeps the compiler's narrowing. */
export function groupsOf(reads: readonly PositionalRead[]): Group[] {
  const groups = new Map<ts.Node | undefined, Map<string, PositionalRead[]>>();
  for (const read of reads.toSorted((a, b) => a.node.pos - b.node.pos)) {
    const { node } = read;
    const [root] = descendants(node, ts.isIdentifier);
    const repeats = ts.isElementAccessExpression(node) && root && isPure(node);
    const declaration = root && declarationOf(root);
    const version = declaration && writesTo(declaration).filter(({ end }) => end <= node.pos).length;
    const key = repeats
      ? `${declaration?.pos} ${version}  ${node.getText().replace(/[?!]\.(?=\[)|[?!]/g, "")}`
      : String(node.pos);
    remember(
      remember(groups, enclosingFunction(node) ?? node.getSourceFile(), () => new Map<string, PositionalRead[]>()),
      key,
      () => [],
    ).push(read);
  }
  return [...groups.values()].flatMap((byText) => ([...byText.values()] as Group[]).flatMap(apartFromVariable));
}

/** A first read that the author keeps in a variable needs no second one. */
function apartFromVariable([first, ...rest]: Group): Group[] {
  const [next, ...later] = rest;
  return next && ts.isVariableDeclaration(first.node.parent) ? [[first], [next, ...later]] : [[first, ...rest]];
}
