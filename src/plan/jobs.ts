/** One job for each request, within the steps that its call is allowed. */
import { holdOf } from "../dialects/hold.js";
import type { Sink } from "../dialects/sink.js";
import { TOO_TANGLED } from "../flow/allowance.js";
import { messageOf } from "../model/errors.js";
import type { Options } from "../model/result.js";
import { allowanceOf } from "../requests/allowance.js";
import { requestsOf, roughRequestsOf } from "../requests/find.js";
import { isIgnored } from "../requests/ignore.js";
import type { Request } from "../requests/request.js";
import { judged } from "../requests/target.js";
import { workFor } from "./intent.js";
import { Job } from "./job.js";

/** `--only` with none of the rules that move a request asks for the chosen rules on the code as it stands. */
export function movesRequests({ only }: Options): boolean {
  return !only?.length || only.some((rule) => /^(model|forced-tool-choice|thinking|sampling)$/.test(rule));
}

export function jobsOf(sink: Sink, options: Options): Job[] {
  return allowanceOf(sink).attempt(
    () => requestsOf(sink).map((request) => jobFor(request, options)),
    () => roughRequestsOf(sink).map(tangledJob),
  );
}

function isLeftAlone({ levels, body }: Request): boolean {
  return levels.some(({ call }) => isIgnored(call)) || isIgnored(body.node);
}

function jobFor(found: Request, options: Options): Job {
  const ignored = isLeftAlone(found);
  if (!movesRequests(options)) return new Job(found, undefined, ignored);
  try {
    const request = judged(found, options);
    return new Job(request, workFor(request, options), ignored);
  } catch (error) {
    if (error === TOO_TANGLED) throw error;
    // A shape that trips a dialect costs its own request, not the whole run.
    const job = new Job(found, undefined, ignored);
    if (!ignored) job.hold(holdOf("crash", found.sink.call, { error: messageOf(error) }));
    return job;
  }
}

function tangledJob(request: Request): Job {
  const job = new Job(request, undefined, isLeftAlone(request));
  const isOtherProviders = request.id !== undefined && !request.model;
  if (job.status === "ignored" || isOtherProviders) return job;
  job.hold(holdOf("too-tangled", request.sink.call, {}));
  job.status = "held";
  return job;
}
