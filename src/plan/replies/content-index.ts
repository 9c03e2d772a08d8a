import { ts } from "../../syntax/compiler.js";
import { writesTo } from "../../flow/variables.js";
import { isPure } from "../../flow/portable.js";
import { declarationOf } from "../../syntax/scope.js";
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
import { isNullish } from "../../flow/values.js";
import { isChecked } from "../../syntax/source.js";
import { newVariable } from "../../edits/code.js";
import { append, insertBefore, prepend, replace, splice, unitBefore, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { addMember } from "../../edits/typed.js";
import type { Board } from "../board.js";
import { isOff, thinkingType } from "../intent.js";
import type { Job } from "../job.js";
import { remember } from "../../model/remember.js";
import { findAssumption } from "../../requests/replies/assumptions.js";
import type { BlockType } from "../../dialects/dialect.js";
import {
  positionalReads,
  usesOfBlock,
  type BlockUses,
  type PositionalRead,
} from "../../requests/replies/positional.js";
import { blockTest } from "./block-code.js";
import { strayReadOf } from "./stray-reads.js";

const RULE = "content-index";

/** Whether the reply can start with a block that the code has not met there. */
function isAtRisk({ request, aim, status, thinksNow }: Job): boolean {
  const thinking = request.field("thinking");
  const model = aim?.suits[0] ?? request.model;
  const isAdaptive = thinking.some((value) =>
    isNullish(value) ? !aim?.startsThinking && model?.thinksByDefault : thinkingType(value) === "adaptive",
  );
  if (!aim)
    return (
      status === "idle" &&
      isAdaptive &&
      !request.isGated("thinking") &&
      !request.alwaysForced &&
      model !== undefined &&
      model.version >= 5.5
    );
  if (request.alwaysForced && !aim.unforce) return false;
  const losesBudget = aim.badThinking.some((value) => !isOff(thinkingType(value)));
  // Between tool calls, longer text arrives as thinking blocks even with thinking off.
  return aim.unforce || thinksNow || isAdaptive || losesBudget || (aim.newId !== undefined && request.tools.length > 0);
}

/** Reports every read of a reply by position, and selects by type where the position no longer holds. */
export function contentIndex(job: Job, board: Board): void {
  const atRisk = isAtRisk(job);
  for (const reads of groupsOf(positionalReads(job.request))) {
    const [{ node, fromEnd }] = reads;
    if (!atRisk || fromEnd) {
      const message =
        "This picks a block by position. That works on the request's model, but breaks once the reply starts with a thinking block: select by `type`.";
      for (const read of reads) job.hint(RULE, read.node, message);
      continue;
    }
    const uses = usesOfBlock(reads);
    const [only, ...more] =
      job.request.alwaysForced && uses.wanted.size !== 1 && !uses.wanted.has("other")
        ? (["tool_use"] as const)
        : uses.wanted;
    const type = only !== "other" && more.length === 0 ? only : undefined;
    const edits = type && selectByType(job, reads, type, uses);
    if (edits && (job.aim || board.allows(RULE, edits))) {
      job.edit(RULE, edits);
      for (const read of reads)
        job.fix(RULE, read.node, `Selects the \`${type}\` block by type: another block can now come first.`, []);
      continue;
    }
    const reason = `Another block can come first in this reply, and it is not evident which one this read is after.`;
    const remedy = "Select the block by its `type`.";
    if (job.aim) job.hold({ rule: RULE, at: node, reason, remedy });
    else job.review(RULE, node, `${reason} ${remedy}`, "select this block by type; a thinking block can come first.");
  }
  if (job.aim && atRisk) checkOtherReaders(job, board);
}

function checkOtherReaders(job: Job, board: Board): void {
  const { request, thinksNow, aim } = job;
  const { forwarded } = request.reply;
  const adds = { thinking: thinksNow, text: aim?.unforce === true };
  if (!adds.thinking && !adds.text) return;
  if (forwarded)
    job.hint(
      RULE,
      forwarded,
      "The whole reply is passed on here. Check that its reader selects blocks by `type`: another block can now come first.",
    );
  const assumption = findAssumption(request, adds);
  const stray = strayReadOf(request, board);
  if (assumption) {
    job.hold({
      ...assumption,
      rule: RULE,
      reason: `This takes ${assumption.what}. After the migration the reply can hold other blocks.`,
    });
  } else if (stray) {
    const reason =
      "A block is read by position here or in the markup, perhaps of a reply that can now start with another block.";
    job.hold({ rule: RULE, at: stray, reason, remedy: "Select the block by its `type`, and run again." });
  }
}

type Group = [PositionalRead, ...PositionalRead[]];

/** Repeats of one read within a function share a variable, which also keeps the compiler's narrowing. */
function groupsOf(reads: readonly PositionalRead[]): Group[] {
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
  return [...groups.values()].flatMap((byText) => [...byText.values()] as Group[]);
}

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

function selectByType(job: Job, reads: Group, type: BlockType, uses: BlockUses): Edit[] | undefined {
  const { request } = job;
  const [{ node, list }] = reads;
  const listType = request.reply.contentTypeAt(list);
  // A tuple, or another type that is not understood, may not allow a search.
  if (listType.has("opaque")) return undefined;
  const test = blockTest(request.dialect, type, listType, node);
  const [ownBlock] = request.dialect.tagged && listType.element().lacks("type") ? listType.element().declarations : [];
  const widened = ownBlock ? addMember(ownBlock, "type", "string") : [];
  if (ts.isBindingElement(node)) return selectInPattern(node, test)?.concat(widened);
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

/** `const [first] = list` becomes `const [first] = list.filter(…)`. */
function selectInPattern(element: ts.BindingElement, test: string): Edit[] | undefined {
  const pattern = element.parent;
  const list = ts.isVariableDeclaration(pattern.parent) ? pattern.parent.initializer : undefined;
  if (!list || pattern.elements.length > 1) return undefined;
  const isTight = ts.isLeftHandSideExpression(list);
  return [...(isTight ? [] : [prepend(list, "(")]), append(list, `${isTight ? "" : ")"}.filter(${test})`)];
}
