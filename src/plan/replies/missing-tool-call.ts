import { holdOf } from "../../dialects/hold.js";
import { insertBefore, insertFirst, type Edit } from "../../edits/edit.js";
import { readsOf } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { givesEvents } from "../../requests/replies/channels.js";
import type { Handling } from "../../requests/replies/handling.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { enclosingFunction } from "../../syntax/nodes.js";
import { lookUp } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Board } from "../board.js";
import { demandsAt, describe, nameAt } from "../forcing/forcing.js";
import type { Job } from "../job.js";
import type { Alarm } from "./alarm.js";
import { GuardCode } from "./guard-code.js";
import { canShare, GuardFunction, type Guard } from "./guard-function.js";
import { siteAt } from "./guard-site.js";
import { needOf, ownHandling, type Need } from "./own-handling.js";
import { siteInReader } from "./reader-site.js";
import { warnInSilentCatches } from "./silent-catch.js";
import { needsSingleCall } from "./single-call.js";
import { guardStream } from "./stream-guard.js";

const RULE = "missing-tool-call";

/** Makes a skipped, refused or cut-off call as loud as the API error that it replaces. */
export function missingToolCall(job: Job, board: Board): void {
  const { request } = job;
  const [forcing] = request.forcings;
  if (!forcing || request.dialect.framework) return;
  if (!request.dialect.choices.limitsCalls && needsSingleCall(request))
    job.hold(holdOf("one-call-answered", forcing.value.node, {}));
  const need = needOf(job, board);
  const handling = ownHandling(job, board);
  if (handling) rejectOtherTools(job, board, need);
  if (need === "none") return;

  const tool = describe(forcing);
  const placed = handling ? placeWarning(job, board, handling) : placeThrow(job, board);
  if (!placed) return holdUnguarded(job, forcing.value.node, tool);
  if (!handling) {
    job.fix(RULE, placed.at, `Throws if the model does not call ${tool}, refuses, or is cut off.`, placed.edits);
    return warnInSilentCatches(job, board, placed.at);
  }
  job.edit(RULE, placed.edits);
  job.review(
    RULE,
    enclosingFunction(handling.at) === enclosingFunction(placed.at) ? handling.at : placed.at,
    "Forcing kept the fallback for a missing tool call idle; it can now run, and logs a warning when it does. Decide whether it should retry or throw instead.",
    "the model can now skip the call, so its fallback is live. Retry or throw?",
  );
}

interface Placed {
  at: ts.Node;
  edits: Edit[];
}

/** The first site whose code would be right for all who pass it: where the choice is written, else outwards, else inwards. */
function findGuard(job: Job, board: Board, need: Need): Guard | undefined {
  const { request } = job;
  if (/^(runner|batch)$/.test(request.sink.answer) || (request.streams && givesEvents(request) !== "never"))
    return undefined;
  const written = request.forcingLevel;
  const joins = (user: Job): boolean =>
    !user.aim?.unforce || needOf(user, board) === need || (need === "warn" && needOf(user, board) === "none");
  for (const level of [...request.levels.slice(0, written + 1).reverse(), ...request.levels.slice(written + 1)]) {
    const site = siteAt(request, level);
    const demands = site && demandsAt(job, board, site.place, level.call, "guard", joins);
    if (site && demands) return { job, site, demands, code: new GuardCode(job, board, site) };
  }
  const choice = request.forcings[0]?.value.node;
  const site = choice && siteInReader(job, board, choice);
  const demands = site && demandsAt(job, board, site.place, choice, "guard", joins);
  return site && demands ? { job, site, demands, code: new GuardCode(job, board, site) } : undefined;
}

function groupOf({ job, site }: Guard): string {
  return `${job.request.dialect.blocks.guardName} ${sourceOf(site.place).path}`;
}

/** The function for the guards of each file that has several. */
function guardFunctions(board: Board): Map<string, GuardFunction | undefined> {
  return board.once(board.project, "guard functions", () => {
    const groups = new Map<string, Guard[]>();
    const unforced = board.jobs.filter(({ aim, request }) => aim?.unforce && !request.dialect.framework);
    for (const job of unforced) {
      const guard = needOf(job, board) === "throw" ? findGuard(job, board, "throw") : undefined;
      if (guard && canShare(guard)) remember(groups, groupOf(guard), () => []).push(guard);
    }
    return new Map([...groups].map(([group, guards]) => [group, GuardFunction.for(guards)]));
  });
}

function placeThrow(job: Job, board: Board): Placed | undefined {
  const guard = findGuard(job, board, "throw");
  if (!guard) return placeInStream(job, board, "throw new Error");
  const { site, demands, code } = guard;
  const shared = canShare(guard) ? guardFunctions(board).get(groupOf(guard)) : undefined;
  const statements = shared
    ? demands.map((demand) => shared.call(guard, demand))
    : code.guards(demands, "throw new Error");
  return { at: site.holder.node, edits: [...code.insert(statements), ...(shared?.edits ?? [])] };
}

function placeInStream(job: Job, board: Board, alarm: Alarm): Placed | undefined {
  const { request } = job;
  const isAlwaysStream = givesEvents(request) === "always" || request.sink.answer === "stream";
  return isAlwaysStream ? guardStream(job, board, alarm) : undefined;
}

function placeWarning(job: Job, board: Board, handling: Handling): Placed | undefined {
  const guard = findGuard(job, board, "warn");
  if (!guard) return placeInStream(job, board, "console.warn");
  const { site, demands, code } = guard;
  const edits = warnInBranch(guard, handling) ?? code.insert(code.guards(demands, "console.warn"));
  return { at: site.holder.node, edits };
}

/** The author's test for a missing call would take a call of another tool for the forced one. */
function rejectOtherTools(job: Job, board: Board, need: Need): void {
  const { tools, forcings, reply, dialect } = job.request;
  const isAmbiguous =
    !dialect.blocks.callKey &&
    tools.length > 1 &&
    forcings.every(({ name }) => name) &&
    readsOf(reply.blocks.holders, "name").length === 0;
  const guard = isAmbiguous ? findGuard(job, board, need) : undefined;
  const checks = guard?.demands.flatMap((demand) => guard.code.wrongTool(demand) ?? []) ?? [];
  if (!guard || checks.length === 0) return;
  const message = "Throws if the model calls another tool than the one that was forced.";
  job.fix(RULE, guard.site.holder.node, message, guard.code.insert(checks));
}

function warnInBranch({ job, site, code }: Guard, { at, branch }: Handling): Edit[] | undefined {
  const { variable } = site;
  const [forcing, ...more] = job.request.forcings;
  if (!forcing || more.length > 0 || !branch || !variable || code.view.prelude) return undefined;
  if (lookUp(site.name, branch) !== variable || (ts.isIfStatement(branch) && branch !== at)) return undefined;
  // Only a variable that cannot be unset can be read there with no test.
  const isSet = ts.isParameter(variable) || (variable as ts.VariableDeclaration).initializer !== undefined;
  const narrowsReply = ts.isIfStatement(at) && new RegExp(`!${site.name}\\b(?![.?])`).test(at.expression.getText());
  const named = nameAt(job.request, forcing, branch);
  if (!named || site.nullable || !isSet || narrowsReply) return undefined;
  const warning = code.alarm("console.warn", named.name, branch);
  return [...(branch === at ? insertBefore(at, warning) : insertFirst(branch, warning)), ...code.view.widenings];
}

function whyUnguarded({ sink, reply, streams }: Request): string {
  if (sink.answer === "batch") return "A batch's results are read later and elsewhere";
  if (sink.answer === "runner") return "The tool runner reads each reply itself";
  if (streams && reply.contentReads.length === 0) return "The stream is not read to its end in one loop of its own";
  if (reply.message.holders.length === 0) return "The reply is passed on without being read";
  return "The reply has no place that only forced requests pass";
}

function holdUnguarded(job: Job, at: ts.Node, tool: string): void {
  const cause = whyUnguarded(job.request);
  const message = `${cause}, so nothing checks that ${tool} was called. Fail where the reply holds no \`tool_use\` block.`;
  job.hold({ ...holdOf("no-place-for-guard", at, { cause, tool }), ifUnsafe: { rule: RULE, message } });
}
