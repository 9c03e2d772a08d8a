/** Takes up a search forwards where a limit ended it. It forgets the route, so it finds too much: enough to hold, not to edit. */
import { remember } from "../model/remember.js";
import type { Place } from "../syntax/place.js";
import { Allowance } from "./allowance.js";
import { follow, type Flow, type Holder, type Lost, type Start } from "./flow.js";
import { Walk } from "./walk.js";

/** Deeper inside an object, a value is a passenger of something else. */
const MAX_PATH = 3;
const STEPS = 20_000;

export interface FarFlow extends Flow {
  /** Even this search gave up, so the value may be anywhere. */
  isCutShort: boolean;
}

const NOTHING: FarFlow = { holders: [], carriers: [], escapes: [], gaps: [], isCutShort: false };
const farFlows = new WeakMap<Flow, FarFlow>();

/** What lies behind the limits of `flow`. */
function behindLimits(flow: Flow): FarFlow {
  const stops = flow.gaps.filter(({ kind, holder }) => kind === "limit" && holder.path.length <= MAX_PATH);
  if (stops.length === 0) return NOTHING;
  const goOn = (): FarFlow => {
    const walk = new Walk({ maxPath: MAX_PATH, routeless: true });
    for (const { holder } of stops) walk.add(holder);
    return { ...walk.run(), isCutShort: false };
  };
  return remember(farFlows, flow, () => new Allowance(STEPS).attempt(goOn, () => ({ ...NOTHING, isCutShort: true })));
}

/** `flow`, with what lies behind its limits. */
export function pastLimits(flow: Flow): FarFlow {
  const { holders, carriers, escapes, isCutShort } = behindLimits(flow);
  return {
    holders: [...flow.holders, ...holders],
    carriers: [...flow.carriers, ...carriers],
    escapes: [...flow.escapes, ...escapes],
    gaps: flow.gaps,
    isCutShort,
  };
}

/** Where the value, or an object that has it near the top, was lost for good. */
export function lossIn(flow: Flow): Place | undefined {
  const far = behindLimits(flow);
  const isFinal = ({ kind, holder }: Lost): boolean =>
    kind === "limit" ? far.isCutShort : holder.path.length < MAX_PATH;
  return [...flow.gaps, ...far.gaps].find(isFinal)?.at;
}

/** The places that have the value, or let it go out of sight, and that only the search behind the limits finds. */
export function missedBy(flow: Flow): Pick<Flow, "holders" | "escapes"> {
  const far = behindLimits(flow);
  const without = (known: readonly Holder[], found: Holder[]): Holder[] => {
    const nodes = new Set(found.length > 0 ? known.map(({ node }) => node) : []);
    return found.filter(({ node }) => !nodes.has(node));
  };
  return { holders: without(flow.holders, far.holders), escapes: without(flow.escapes, far.escapes) };
}

/** For a search whose finding nothing is what allows an edit. */
export function followFar(start: Start): FarFlow {
  return pastLimits(follow([start]));
}
