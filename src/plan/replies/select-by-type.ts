/** Rewrites a read by position into one by type. */
import { ts } from "../../syntax/compiler.js";
import { isPure } from "../../flow/portable.js";
import { declarationOf } from "../../syntax/scope.js";
import { accessOn, contains, descendants, keyOf, operatorOf, wrapped, type AccessNode } from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import { newVariable } from "../../edits/code.js";
import { insertBefore, replace, splice, unitBefore, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { addMember } from "../../edits/typed.js";
import type { BlockType } from "../../dialects/dialect.js";
import type { BlockUses, PositionalRead } from "../../requests/replies/positional.js";
import type { Job } from "../job.js";
import { blockTest } from "./block-code.js";
import { selectInPattern } from "./patterns.js";

export type Group = [PositionalRead, ...PositionalRead[]];

/** Whether the read runs whenever `unit` does, as opposed to behind a test that may rule out a missing reply. */
function isAlwaysRead(read: ts.Node, unit: ts.Node): boolean {
  const isBehindTest = (node: ts.Node): boolean => {
    const { parent } = node;
    if (ts.isBinaryExpression(parent))
      return parent.right === node && /^(&&|\|\||\?\?)$/.test(operatorOf(parent) ?? "");
    return ts.isConditionalExpression(parent) ? parent.condition !== node : ts.isStatement(node);
  };
  return !ts.findAncestor(read, (node) => (node === unit ? "quit" : isBehindTest(node)));
}

export function selectByType(job: Job, reads: Group, type: BlockType, uses: BlockUses): Edit[] | undefined {
  const { request } = job;
  const [{ node, list }] = reads;
  const listType = request.reply.contentTypeAt(list);
  // A tuple, or another type that is not understood, may not allow a search.
  if (listType.has("opaque")) return undefined;
  const test = blockTest(request.dialect, type, listType, node);
  const [ownBlock] = request.dialect.tagged && listType.element().lacks("type") ? listType.element().declarations : [];
  const widened = ownBlock ? addMember(ownBlock, "type", "string") : [];
  if (ts.isBindingElement(node)) return selectInPattern(job, node, test)?.concat(widened);
  const accessOf = (read: ts.Node): AccessNode => (ts.isCallExpression(read) ? read.expression : read) as AccessNode;
  const receiver = accessOf(node).expression;
  if (/^(shift|slice)$/.test(keyOf(accessOf(node)) ?? "")) return undefined;
  const isTyped = isChecked(node) && !listType.has("any");
  const takesMissing = (read: ts.Node): boolean =>
    ts.isCallExpression(read) || accessOn(read)?.questionDotToken !== undefined || wrapped(read) !== read;
  const selectionFor = (read: ts.Node, finds: boolean): string =>
    `${accessOf(read).questionDotToken ? "?." : "."}${finds || !isTyped || takesMissing(read) ? `find(${test})` : `filter(${test})[0]`}`;
  // The author's own branch for the wrong kind of block needs some block to look at.
  const fallback = (uses.showsType || uses.testsType) && isPure(receiver) ? ` ?? ${node.getText()}` : "";
  const unit = unitBefore([node, ...reads.slice(1).map((read) => read.node)]);
  const [root] = descendants(receiver, ts.isIdentifier);
  const declaredAt = root && declarationOf(root);
  const isWhole = ts.isVariableDeclaration(node.parent) && reads.length === 1;
  const canHoist = isAlwaysRead(node, unit) && !(declaredAt && contains(unit, declaredAt));
  if (!isWhole && canHoist && (reads.length > 1 || fallback)) {
    const name = newVariable(
      type === "text" ? ["textBlock", `${root?.text}Text`] : ["toolUse", `${root?.text}Call`],
      unit,
      node,
    );
    const declaration = `const ${name} = ${receiver.getText()}${selectionFor(node, fallback !== "")}${fallback}${styleAt(node).semi}`;
    return [...insertBefore(unit, declaration), ...reads.map((read) => replace(read.node, name)), ...widened];
  }
  const rest = isWhole ? fallback : "";
  return [
    ...reads.map(({ node: read }) =>
      splice(read, accessOf(read).expression.end, read.end, selectionFor(read, rest !== "") + rest),
    ),
    ...widened,
  ];
}
