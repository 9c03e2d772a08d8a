import { ts } from "../../syntax/compiler.js";
import { testsAround, type Test } from "../../flow/conditions.js";
import { readsOf } from "../../flow/flow.js";
import { lookUp } from "../../syntax/scope.js";
import { declaresConsole } from "../../syntax/source.js";
import { contains, enclosingFunction, exitOf } from "../../syntax/nodes.js";
import { insertBefore, insertFirst, type Edit } from "../../edits/edit.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";
import { remember } from "../../model/remember.js";
import { findHandling, type Handling } from "../../requests/replies/handling.js";
import type { Request } from "../../requests/request.js";
import { demandsAt, describe, nameAt, type Demand } from "../forcing/forcing.js";
import { GuardCode } from "./guard-code.js";
import { siteAt, type Site } from "./guard-site.js";

const RULE = "missing-tool-call";
const handlingByRequest = new WeakMap<Request, Handling[]>();

function allHandling(request: Request): Handling[] {
  return remember(handlingByRequest, request, () => findHandling(request));
}

/** The tests between the request and the handling, those around the calls of helpers included. */
function testsOnWayTo({ at, frame }: Pick<Handling, "frame"> & { at: ts.Node }, request: Request): Test[] {
  const level = request.levels.find((it) => it.frame === frame);
  const outer = !level && frame.entry ? testsOnWayTo({ at: frame.entry.call, frame: frame.entry.caller }, request) : [];
  return [...outer, ...testsAround(at, level?.call)];
}

/** The author's own answer to a missing call, leaving out branches that serve unforced turns. */
function ownHandling(job: Job, board: Board): Handling | undefined {
  const { request } = job;
  const conditions = request.forcings.flatMap(({ value }) =>
    value.when.map(({ test, holds }) => `${holds} ${test?.getText()}`),
  );
  const usable = allHandling(request).filter((handling) => {
    const level = request.levels.findLast(({ call }) =>
      contains(enclosingFunction(handling.at) ?? handling.at.getSourceFile(), call),
    );
    if ((level && handling.at.end <= level.call.pos) || contains(handling.at, level?.call ?? request.sink.call))
      return false;
    const around = testsOnWayTo(handling, request).map(({ test, holds }) => `${holds} ${test?.getText()}`);
    const isOnlyWhenForced = around.some((test) => conditions.includes(test));
    const replies = request.reply.message.holders.flatMap(({ node }) =>
      ts.isIdentifier(node) ? `true ${node.text}` : [],
    );
    const isSkippable = around.some(
      (test) => ![...conditions, ...replies].includes(test) && !/\.(ok|status|content)\b/.test(test),
    );
    const servesUnforced =
      !request.alwaysForced ||
      (level && board.dissenter(level.call, "always forced", (user) => user.request.alwaysForced));
    return !isSkippable && (isOnlyWhenForced || !servesUnforced || handling.throws);
  });
  // A helper's `return null` counts only if its caller does not go on to decide.
  const inCaller = usable.filter(({ at }) =>
    request.levels.some(({ call }) => enclosingFunction(call) === enclosingFunction(at)),
  );
  const [first] = (inCaller.length > 0 ? inCaller : usable).toSorted((a, b) => a.at.pos - b.at.pos);
  const isInHelper = first && !first.throws && inCaller.length === 0;
  return isInHelper ? (usable.find(({ throws }) => throws) ?? first) : first;
}

function needOf(job: Job, board: Board): "none" | "warn" | "throw" {
  const handling = ownHandling(job, board);
  // A server error is loud enough where a warning cannot be shown to compile.
  const failsRequest = handling && /\b50[0-3]\b/.test(exitOf(handling.branch)?.getText() ?? "");
  const isLoud = handling?.throws || (failsRequest && !declaresConsole(handling.at));
  return job.request.sink.answer === "count" || isLoud ? "none" : handling ? "warn" : "throw";
}

/** The first site whose code would be right for all who pass it: where the choice is written, else outwards, else inwards. */
function findSite(
  job: Job,
  board: Board,
  need: string,
): { site: Site; demands: Demand[]; code: GuardCode } | undefined {
  const { request } = job;
  const written = request.forcingLevel;
  const levels = [...request.levels.slice(0, written + 1).reverse(), ...request.levels.slice(written + 1)];
  for (const level of levels) {
    const site = siteAt(request, level);
    const demands =
      site &&
      demandsAt(
        job,
        board,
        site.place,
        level.call,
        "guard",
        (user) =>
          !user.aim?.unforce || needOf(user, board) === need || (need === "warn" && needOf(user, board) === "none"),
      );
    if (site && demands) return { site, demands, code: new GuardCode(job, board, site) };
  }
  return undefined;
}

/** Makes a skipped, refused or cut-off call as loud as the API error that it replaces. */
export function missingToolCall(job: Job, board: Board): void {
  const { request } = job;
  const need = needOf(job, board);
  const handling = ownHandling(job, board);
  const [forcing] = request.forcings;
  if (handling) rejectOtherTools(job, board, need);
  if (need === "none" || !forcing) return;
  const found = request.sink.answer === "runner" ? undefined : findSite(job, board, need);
  const tool = describe(forcing);
  if (!found) return holdUnguarded(job, tool);
  const { site, demands, code } = found;
  if (!handling) {
    const edits = code.insert(demands.map((demand) => code.guard(demand, "throw new Error")));
    job.fix(RULE, site.holder.node, `Throws if the model does not call ${tool}, refuses, or is cut off.`, edits);
    return;
  }
  const edits =
    warnInBranch(job, handling, site, code) ?? code.insert(demands.map((demand) => code.guard(demand, "console.warn")));
  job.edit(RULE, edits);
  const isNear = enclosingFunction(handling.at) === enclosingFunction(site.place);
  job.review(
    RULE,
    isNear ? handling.at : site.holder.node,
    "Forcing kept the fallback for a missing tool call idle; it can now run, and logs a warning when it does. Decide whether it should retry or throw instead.",
    "the model can now skip the call, so its fallback is live. Retry or throw?",
  );
}

/** The author's test for a missing call would take a call of another tool for the forced one. */
function rejectOtherTools(job: Job, board: Board, need: string): void {
  const { tools, forcings, reply, dialect } = job.request;
  const isAmbiguous =
    dialect.tagged &&
    tools.length > 1 &&
    forcings.every(({ name }) => name) &&
    readsOf(reply.blocks.holders, "name").length === 0;
  const found = isAmbiguous ? findSite(job, board, need) : undefined;
  const guards = found?.demands.flatMap((demand) => found.code.wrongTool(demand) ?? []) ?? [];
  if (found && guards.length > 0) {
    job.fix(
      RULE,
      found.site.holder.node,
      "Throws if the model calls another tool than the one that was forced.",
      found.code.insert(guards),
    );
  }
}

function warnInBranch(job: Job, { at, branch }: Handling, site: Site, code: GuardCode): Edit[] | undefined {
  const [forcing, ...more] = job.request.forcings;
  const named = forcing && more.length === 0 && branch && nameAt(job.request, forcing, branch);
  const isInScope = branch && site.variable && lookUp(site.name, branch) === site.variable;
  // Only a variable that cannot be unset can be read there with no test.
  const isSet =
    !site.nullable &&
    site.variable &&
    (ts.isParameter(site.variable) || (site.variable as ts.VariableDeclaration).initializer !== undefined);
  const narrowsReply = ts.isIfStatement(at) && new RegExp(`!${site.name}\\b(?![.?])`).test(at.expression.getText());
  if (
    code.view.prelude ||
    !named ||
    !isInScope ||
    !isSet ||
    narrowsReply ||
    (ts.isIfStatement(branch) && branch !== at)
  )
    return undefined;
  const warning = code.statement("console.warn", code.message(named, branch, false), branch);
  return [...(branch === at ? insertBefore(at, warning) : insertFirst(branch, warning)), ...code.view.widenings];
}

function holdUnguarded(job: Job, tool: string): void {
  const { request } = job;
  const { answer } = request.sink;
  const why =
    answer === "batch"
      ? "A batch's results are read later and elsewhere"
      : answer === "runner"
        ? "The tool runner reads each reply itself"
        : request.reply.message.holders.length === 0
          ? request.streams
            ? "The reply is read as a stream of events"
            : "The reply cannot be followed from here"
          : "The reply has no place that only forced requests pass";
  const at = request.forcings[0]?.value.node ?? request.sink.call;
  job.hold({
    rule: "forced-tool-choice",
    at,
    reason: `${why}, so no check can be added that ${tool} was called, and with \`auto\` a skipped call would pass in silence.`,
    remedy: "Fail where the reply holds no `tool_use` block, then run with --unsafe.",
    ifUnsafe: {
      rule: RULE,
      message: `${why}, so nothing checks that ${tool} was called. Fail where the reply holds no \`tool_use\` block.`,
    },
  });
}
