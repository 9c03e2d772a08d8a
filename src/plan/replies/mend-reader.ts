/** Small edits that let a reader see only what it was written for. */
import { stringCode } from "../../edits/code.js";
import { append, type Edit } from "../../edits/edit.js";
import { testsAround } from "../../flow/conditions.js";
import type { Holder } from "../../flow/flow.js";
import type { Objection } from "../../requests/replies/objection.js";
import { isNamedIn } from "../../requests/replies/specimens.js";
import { ts } from "../../syntax/compiler.js";
import {
  comparedWith,
  descendants,
  isAccess,
  keyOf,
  methodCalledOn,
  operatorOf,
  stringOf,
  wrapped,
} from "../../syntax/nodes.js";
import { isChecked } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { blockTest, filtered, mayNameThinking } from "./block-code.js";

const RULE = "content-index";

/** False if no edit is sure to keep what the reader did. `mended` has the lists that already got a filter. */
export function mend(job: Job, board: Board, objection: Objection, mended: Set<ts.Node>): boolean {
  if (objection.reason === "delta-assumed") return mendDelta(job, objection);
  const isFilterable =
    /^block-(assumed|unexpected)$/.test(objection.reason) && objection.trail.specimen.role === "block";
  const list = isFilterable ? iteratedList(objection.holder) : undefined;
  if (!list || mended.has(list.node)) return list !== undefined;
  const filter = filterFor(job, board, list, objection);
  if (!filter) return false;
  mended.add(list.node);
  job.fix(RULE, list.node, filter.message, filtered(list.node as ts.Expression, filter.test));
  return true;
}

/** The list whose loop or callback hands out the block. */
function iteratedList(holder: Holder): Holder | undefined {
  const { node, path, from } = holder;
  if (path.length === 0) return from && iteratedList(from);
  const isLoop = ts.isForOfStatement(node.parent) && node.parent.expression === node;
  const iterates = /^(map|flatMap|forEach|reduce|every|some|filter|find)$/.test(methodCalledOn(node)?.name ?? "");
  return path.length === 1 && ts.isExpression(node) && (isLoop || iterates) ? holder : undefined;
}

function filterFor(
  job: Job,
  board: Board,
  list: Holder,
  { trail }: Objection,
): { test: string; message: string } | undefined {
  const { dialect, reply } = job.request;
  const { node } = list;
  const type = reply.contentTypeAt(list);
  const reader = ts.isForOfStatement(node.parent) ? node.parent.statement : (methodCalledOn(node)?.call ?? node);
  const users = board.once(node, "reads list", () =>
    board.jobs.filter(
      ({ request }) => !request.dialect.framework && request.reply.content.holders.some((it) => it.node === node),
    ),
  );
  const narrows = isChecked(node) && !type.has("any");
  const testsKinds = descendants(reader, ts.isStringLiteralLike).some(({ text }) => /^(text|thinking)$/.test(text));
  if (type.has("opaque") || (narrows && dialect.tagged && type.element().lacks("type"))) return undefined;

  const isForced =
    users.includes(job) && users.every(({ request }) => request.alwaysForced && !request.mayForceServerTool);
  if (isForced && !(narrows && testsKinds)) {
    const message = "Takes only the tool calls, as text and thinking can now come with them.";
    return { test: blockTest(dialect, "tool_use", type, node), message };
  }
  if (trail.specimen.addition === "prose" || isNamedIn(reader, trail.specimen)) return undefined;
  const message = "Leaves out thinking blocks, which this code was not written for.";
  if (mayNameThinking(job.request, type, node))
    return { test: blockTest(dialect, "not thinking", type, node), message };
  const isTextOnly = users.includes(job) && users.every(({ request }) => request.tools.length === 0);
  return isTextOnly && !testsKinds ? { test: blockTest(dialect, "text", type, node), message } : undefined;
}

/** `event.delta.text`, under a test for `content_block_delta` alone or added to other text. */
function mendDelta(job: Job, { at, key, holder }: Objection): boolean {
  const isDelta = isAccess(at) && keyOf(holder.node) === "delta" && (key === "text" || key === "partial_json");
  const edit = isDelta ? (narrowedTest(at, holder.node, key) ?? withDefault(at)) : undefined;
  if (edit) job.fix(RULE, at, `Takes only the deltas that have \`${key}\`: other blocks can now be streamed.`, [edit]);
  return edit !== undefined;
}

function narrowedTest(read: ts.Node, delta: ts.Node, key: string): Edit | undefined {
  const { test, holds } = testsAround(read).at(-1) ?? {};
  const statement = test?.parent;
  if (!test || !holds || !statement || !ts.isIfStatement(statement) || statement.elseStatement) return undefined;
  const isForDeltas = ts.isBinaryExpression(test) && stringOf(comparedWith(test.left)) === "content_block_delta";
  const otherReads = statement.thenStatement.getText().replaceAll(read.getText(), "").includes("delta");
  // A declared type may have no `type` on its delta.
  if (!isForDeltas || !/^===?$/.test(operatorOf(test) ?? "") || otherReads || delta.getText().includes(" as "))
    return undefined;
  const kind = stringCode(key === "text" ? "text_delta" : "input_json_delta", read);
  return isChecked(read) ? undefined : append(test, ` && ${delta.getText()}.type === ${kind}`);
}

function withDefault(read: ts.Node): Edit | undefined {
  const whole = wrapped(read);
  const { parent } = whole;
  const isGathered = operatorOf(parent) === "+=" || ts.isTemplateSpan(parent);
  const isWritten = ts.isCallExpression(parent) && /\.(write|encode)$/.test(parent.expression.getText());
  return (isGathered || isWritten) && whole === read ? append(read, ` ?? ${stringCode("", read)}`) : undefined;
}
