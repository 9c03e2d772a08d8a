/** Rewrites the readers of a call into readers of JSON text. */
import { newVariable, stringCode } from "../../edits/code.js";
import { replace, replaceString, splice, unitOf, type Edit } from "../../edits/edit.js";
import type { Reads } from "../../requests/extraction-reads.js";
import { Misfit } from "../../requests/extraction.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, enclosingFunction, operatorOf, unwrap, wrapped } from "../../syntax/nodes.js";
import { isNamed, referencesTo } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { groupsOf, selectByType } from "../replies/select-by-type.js";
import { BlockTypes } from "./block-types.js";
import { Inputs } from "./inputs.js";

export function readerEdits(job: Job, board: Board, reads: Reads, mayLackReply: boolean): Edit[] | Misfit {
  const types = new BlockTypes(job.request, reads, board.options.structuredOutput === true);
  const names = newNames(reads);
  const spell = (block: ts.Expression): string | undefined => {
    const name = unwrap(block);
    const hasCast = descendants(block, ts.isAssertionExpression).length > 0;
    if (!ts.isIdentifier(name) || hasCast) return undefined;
    return block.getText().replace(name.text, () => names.get(name) ?? name.text);
  };
  const inputs = new Inputs(reads.inputs, types, spell, mayLackReply);
  const selections = groupsOf(reads.picks).map((group) =>
    selectByType(job, group, "text", job.request.reply.contentTypeAt(group[0].list)),
  );
  const misfit = types.misfit ?? inputs.misfit;
  if (misfit) return misfit;
  if (!selections.every((it) => it !== undefined)) return new Misfit("its block cannot be selected by type");

  const nameTests = [...reads.nameReads].map(withoutName);
  const gone = [...inputs.replaced, ...nameTests.flatMap(({ removed }) => removed)];
  const renames = [...names].filter(([name]) => !gone.some((node) => contains(node, name)));
  return [
    ...[...reads.words].map(([literal, text]) => replaceString(literal, text)),
    ...nameTests.flatMap(({ edits }) => edits),
    ...renames.map(([name, text]) => ({ ...replace(name, text), moves: true })),
    ...selections.flat(),
    ...inputs.edits,
    ...types.edits,
  ];
}

/** A local variable that is named after the call would now mislead. */
function newNames({ blocks }: Reads): Map<ts.Node, string> {
  const names = new Map<ts.Node, string>();
  for (const { node } of blocks.holders) {
    if (!ts.isVariableDeclaration(node) || !isNamed(node) || !enclosingFunction(node)) continue;
    const uses = [node.name, ...referencesTo(node)];
    if (!/tool|call|^use$/i.test(node.name.text) || uses.some(({ parent }) => ts.isShorthandPropertyAssignment(parent)))
      continue;
    const name = newVariable([node.name.text.includes("_") ? "text_block" : "textBlock"], unitOf(node), node);
    for (const use of uses) names.set(use, name);
  }
  return names;
}

/** Beside a test of the type, that of the name goes. Alone, it becomes one of the type. */
function withoutName(read: ts.PropertyAccessExpression): { edits: Edit[]; removed: ts.Node[] } {
  const test = wrapped(read).parent as ts.BinaryExpression;
  const whole = wrapped(test);
  const both = whole.parent;
  const joiner = operatorOf(test)?.startsWith("=") ? "&&" : "||";
  if (ts.isBinaryExpression(both) && operatorOf(both) === joiner && /["']tool_use["']/.test(both.getText())) {
    const [start, end] = both.right === whole ? [both.left.end, both.end] : [both.getStart(), both.right.getStart()];
    return { edits: [splice(both, start, end, "")], removed: [whole] };
  }
  const name = contains(test.left, read) ? test.right : test.left;
  return { edits: [replace(read.name, "type"), replace(name, stringCode("text", test))], removed: [] };
}
