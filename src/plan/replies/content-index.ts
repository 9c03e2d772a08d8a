import { ts } from "../../syntax/compiler.js";
import { writesTo } from "../../flow/variables.js";
import { isPure } from "../../flow/portable.js";
import { declarationOf } from "../../syntax/scope.js";
import { descendants, enclosingFunction } from "../../syntax/nodes.js";
import { isNullish } from "../../flow/values.js";
import type { Board } from "../board.js";
import { isOff, thinkingType } from "../intent.js";
import type { Job } from "../job.js";
import { remember } from "../../model/remember.js";
import { holdOf } from "../../dialects/hold.js";
import type { BlockType } from "../../dialects/dialect.js";
import {
  positionalReads,
  usesOfBlock,
  type BlockUses,
  type PositionalRead,
} from "../../requests/replies/positional.js";
import { selectByType, type Group } from "./select-by-type.js";
import { proveReaders } from "./readers.js";
import { proveThinkingReaders } from "./thinking-readers.js";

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

/** Reports every read of a reply by position, and proves or mends the other readers. */
export function contentIndex(job: Job, board: Board): void {
  const { request, aim } = job;
  if (request.dialect.framework) return;
  const atRisk = isAtRisk(job);
  for (const reads of groupsOf(positionalReads(request))) {
    if (atRisk && !reads[0].fromEnd) mendRead(job, board, reads);
    else hintAt(job, reads);
  }
  if (!aim) return;
  proveReaders(job, board);
  proveThinkingReaders(job, aim, board);
}

/** A held request's reads are dealt with by the run that moves it, and nothing is ever added at the end. */
function hintAt(job: Job, [{ node, fromEnd }]: Group): void {
  if (fromEnd || job.status === "held") return;
  const message =
    "This picks a block by position. That works on the request's model, but breaks once the reply starts with a thinking block: select by `type`.";
  job.hint(RULE, node, message);
}

function wantedType({ request }: Job, { wanted }: BlockUses): BlockType | undefined {
  if (wanted.has("other")) return undefined;
  if (wanted.size === 1) return wanted.has("text") ? "text" : "tool_use";
  if (request.alwaysForced) return "tool_use";
  return request.tools.length === 0 && wanted.size === 0 ? "text" : undefined;
}

function mendRead(job: Job, board: Board, reads: Group): void {
  const uses = usesOfBlock(reads);
  const type = wantedType(job, uses);
  const edits = type && selectByType(job, reads, type, uses);
  if (edits && (job.aim || board.allows(RULE, edits))) {
    job.edit(RULE, edits);
    for (const read of reads)
      job.fix(RULE, read.node, `Selects the \`${type}\` block by type: another block can now come first.`, []);
    return;
  }
  const hold = holdOf("read-by-position", reads[0].node, {});
  if (job.aim) job.hold(hold);
  else
    job.review(
      RULE,
      hold.at,
      `${hold.reason} ${hold.step}`,
      "select this block by type; a thinking block can come first.",
    );
}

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
