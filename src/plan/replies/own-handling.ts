/** What the author already does about a missing call, and so what is left to add. */
import { testsAround, type Test } from "../../flow/conditions.js";
import { streamHandling } from "../../requests/replies/event-loop.js";
import { findHandling, throwsAlways, type Handling } from "../../requests/replies/handling.js";
import { isLoud } from "../../requests/replies/loudness.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { contains, enclosingFunction } from "../../syntax/nodes.js";
import type { Board } from "../board.js";
import type { Job } from "../job.js";

function allHandling(request: Request): Handling[] {
  return request.reply.once("handling", () => [...findHandling(request), ...streamHandling(request)]);
}

/** The tests between the request and the handling, those around the calls of helpers included. */
function testsOnWayTo({ at, frame }: Pick<Handling, "frame"> & { at: ts.Node }, request: Request): Test[] {
  const level = request.levels.find((it) => it.frame === frame);
  const outer = !level && frame.entry ? testsOnWayTo({ at: frame.entry.call, frame: frame.entry.caller }, request) : [];
  return [...outer, ...testsAround(at, level?.call)];
}

/** The author's own answer to a missing call, leaving out branches that serve unforced turns. */
export function ownHandling(job: Job, board: Board): Handling | undefined {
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
    return !isSkippable && (isOnlyWhenForced || !servesUnforced || throwsAlways(handling));
  });
  // A helper's `return null` counts only if its caller does not go on to decide.
  const inCaller = usable.filter(({ at }) =>
    request.levels.some(({ call }) => enclosingFunction(call) === enclosingFunction(at)),
  );
  const [first] = (inCaller.length > 0 ? inCaller : usable).toSorted((a, b) => a.at.pos - b.at.pos);
  const isInHelper = first && !throwsAlways(first) && inCaller.length === 0;
  return isInHelper ? (usable.find(throwsAlways) ?? first) : first;
}

export type Need = "none" | "warn" | "throw";

export function needOf(job: Job, board: Board): Need {
  if (job.request.sink.answer === "count") return "none";
  const handling = ownHandling(job, board);
  if (!handling) return "throw";
  return throwsAlways(handling) || isLoud(handling) ? "none" : "warn";
}
