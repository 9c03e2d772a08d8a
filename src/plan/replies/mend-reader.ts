/** Small edits that let a reader see only what it was written for. */
import type { Wanted } from "../../dialects/blocks.js";
import type { Holder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import type { Objection } from "../../requests/replies/objection.js";
import { isNamedIn } from "../../requests/replies/specimens.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { methodCalledOn } from "../../syntax/nodes.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { blockTest, filtered, mayNameThinking, withoutNarrowing } from "./block-code.js";
import { mendDelta } from "./mend-delta.js";

const RULE = "content-index";

interface Filter {
  test: string;
  message: string;
}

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

function filterFor(job: Job, board: Board, list: Holder, { trail }: Objection): Filter | undefined {
  const { request } = job;
  const { node } = list;
  const type = request.reply.contentTypeAt(list);
  const isTyped = isChecked(node) && !type.has("any");
  if (type.has("opaque") || (isTyped && request.dialect.blocks.typeKey && type.element().lacks("type")))
    return undefined;
  const reader = ts.isForOfStatement(node.parent) ? node.parent.statement : (methodCalledOn(node)?.call ?? node);
  const keeping = (wanted: Wanted, message: string): Filter => {
    const test = blockTest(request.dialect, wanted, type, node);
    // A narrower type would turn the reader's own tests of `type` into errors.
    const staysWide = isTyped && wanted !== "not thinking" && sourceOf(node).typed && /\btype\b/.test(reader.getText());
    return { test: staysWide ? withoutNarrowing(test) : test, message };
  };
  const isForAll = (holds: (user: Request) => boolean): boolean => {
    const users = readersOf(node, board);
    return users.includes(request) && users.every(holds);
  };

  if (isForAll((user) => user.alwaysForced && !user.mayForceServerTool))
    return keeping("tool_use", "Takes only the tool calls, as text and thinking can now come with them.");
  if (trail.specimen.addition === "prose" || isNamedIn(reader, trail.specimen)) return undefined;
  const message = "Leaves out thinking blocks, which this code was not written for.";
  if (mayNameThinking(request, type, node)) return keeping("not thinking", message);
  return isForAll((user) => user.tools.length === 0) ? keeping("text", message) : undefined;
}

/** The requests whose blocks can be in the list. */
function readersOf(list: ts.Node, board: Board): Request[] {
  const byList = board.once(board, "lists of blocks", () => {
    const requests = new Map<ts.Node, Request[]>();
    for (const { request } of board.jobs.filter((job) => !job.request.dialect.framework))
      for (const { node } of request.reply.content.holders) remember(requests, node, () => []).push(request);
    return requests;
  });
  return byList.get(list) ?? [];
}
