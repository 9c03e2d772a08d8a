/** A request whose callers were not all followed is not among the users of what those callers pass. */
import { callersOf } from "../flow/callers.js";
import type { FarFlow } from "../flow/far.js";
import type { Holder } from "../flow/flow.js";
import { isListening } from "../flow/steps/handovers.js";
import { remember } from "../model/remember.js";
import type { Request } from "../requests/request.js";
import { ts } from "../syntax/compiler.js";
import { callTaking } from "../syntax/nodes.js";
import { isSpot } from "../syntax/place.js";
import type { Job } from "./job.js";

export class LostCalls {
  private readonly jobsByEnd = new Map<ts.Node, Job[]>();
  private readonly lost: Job[];

  constructor(jobs: readonly Job[]) {
    this.lost = jobs.filter(({ request }) => request.lostCallers.length > 0);
    for (const job of jobs) {
      for (const end of new Set(endsOf(job.request))) remember(this.jobsByEnd, end, () => []).push(job);
    }
  }

  get exist(): boolean {
    return this.lost.length > 0;
  }

  /** Those that a value gets to: the search forwards passes where their search for callers ended. */
  reachedBy({ holders, carriers, isCutShort }: FarFlow): Job[] {
    if (isCutShort || this.jobsByEnd.size === 0) return this.lost;
    const passed = new Set([...holders, ...carriers].flatMap(passedBy));
    return [...passed].flatMap((end) => this.jobsByEnd.get(end) ?? []);
  }
}

/** The functions and calls whose callers are not seen. Only the search forwards gets from an event to its listener. */
function endsOf({ lostCallers, runtimeIds }: Request): ts.Node[] {
  const givenTo = runtimeIds.flatMap((id) => (id.kind === "unknown" ? (id.givenTo ?? []) : []));
  return [
    ...lostCallers.flatMap(({ at }) => (isSpot(at) ? [] : at)),
    ...givenTo.filter((fn) => callersOf(fn).takers.some(isListening)),
  ];
}

function passedBy({ node }: Holder): ts.Node | never[] {
  return ts.isParameter(node) ? node.parent : (callTaking(node) ?? []);
}
