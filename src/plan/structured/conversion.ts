/** What one request needs in order to get an output format, before any question of who shares its code. */
import { STRICT_LIMITS } from "../../claude/strict.js";
import type { Edit } from "../../edits/edit.js";
import type { Holder } from "../../flow/flow.js";
import { membersOf } from "../../flow/objects.js";
import { isNullish } from "../../flow/values.js";
import type { RuleName } from "../../model/result.js";
import { Reads } from "../../requests/extraction-reads.js";
import { sourcesOf, storeOnWayTo } from "../../requests/extraction-sources.js";
import { extractionOf, Misfit, type Extraction } from "../../requests/extraction.js";
import type { ts } from "../../syntax/compiler.js";
import { wrapped } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { closeObjects } from "../strict/strict-edits.js";
import { toolsOf } from "../strict/strict-tool.js";
import { Body, bodyMisfit } from "./body.js";
import { StopGuard } from "./guard.js";
import { readerEdits } from "./readers.js";
import { testMisfit } from "./tests.js";
import { formatOf } from "./tool-source.js";

export const RULE: RuleName = "forced-tool-choice";

export interface Conversion {
  extraction: Extraction;
  body: Body;
  guard: StopGuard;
  reads: Reads;
  readerEdits: Edit[];
  /** The other values that arrive at the rewritten readers. Each must be a converted reply too. */
  sources: ts.Node[];
}

export function conversionOf(job: Job, board: Board): Conversion | Misfit {
  const extraction = extractionOf(job.request);
  if (extraction instanceof Misfit) return extraction;
  const closings = requestMisfit(job, board) ?? closingsOf(job, board);
  if (closings instanceof Misfit) return closings;
  const reads = job.request.reply.once("extraction", () => new Reads(job.request, extraction));
  const guard =
    reads.misfit ??
    storeMisfit(reads.changing) ??
    bodyMisfit(job, extraction, board) ??
    StopGuard.for(job, extraction, board);
  if (guard instanceof Misfit) return guard;
  const edits = readerEdits(job, board, reads, guard.site.nullable);
  if (edits instanceof Misfit) return edits;
  const leaving = [extraction.choice, ...[...reads.nameReads].map((read) => wrapped(read).parent)];
  const format = formatOf(extraction, { has: descriptionsAt(extraction, board), closings, leaving });
  if (format instanceof Misfit) return format;

  const body = new Body(extraction, format);
  if (!board.allows(RULE, [...body.edits, ...guard.edits(), ...edits]))
    return new Misfit("part of its code may not be edited");
  const sources = sourcesOf(reads.changing);
  return testMisfit(job, board) ?? { extraction, body, guard, reads, readerEdits: edits, sources };
}

function requestMisfit(job: Job, board: Board): Misfit | undefined {
  const { before, after } = board.conversationOf(job);
  const lacking = job.aim?.suits.find(({ strict }) => !strict);
  if (lacking) return new Misfit(`${lacking.id} takes no output format`);
  if (before.length + after.length > 0) return new Misfit("it is one turn of a conversation with tool calls");
  return job.request.lostCallers.length > 0 ? new Misfit("not all of its callers can be followed") : undefined;
}

function closingsOf(job: Job, board: Board): Edit[] | Misfit {
  const [tool] = toolsOf(job);
  if (!tool) return new Misfit("its tool has no schema that can be seen");
  const { obstacle, optional, unions } = tool.verdict;
  if (obstacle) return new Misfit(`the schema has ${obstacle}`);
  if (optional > STRICT_LIMITS.optional || unions > STRICT_LIMITS.unions)
    return new Misfit("the schema has too many optional or union properties");
  const closings = closeObjects(tool, board);
  return typeof closings === "string" ? new Misfit(closings) : closings;
}

function storeMisfit(readers: readonly Holder[]): Misfit | undefined {
  const [store] = readers.flatMap((reader) => storeOnWayTo(reader) ?? []);
  return store && new Misfit("its reply is stored before it is read", store);
}

function descriptionsAt({ object }: Extraction, board: Board): { ofTool: boolean; ofSchema: boolean } {
  return board.once(object, "descriptions", () => {
    const tools = [...board.usersOf(object)].flatMap(({ request }) => request.tools.flatMap(({ values }) => values));
    const has = (...path: string[]): boolean => !membersOf(tools, ...path).every(isNullish);
    return { ofTool: has("description"), ofSchema: has("input_schema", "description") };
  });
}
