/** Takes up a search forwards where a limit ended it. It forgets the route, so it finds too much: enough to hold, not to edit. */
import { remember } from "../model/remember.js";
import { Allowance } from "./allowance.js";
import { follow, type Flow, type Start } from "./flow.js";
import { Walk } from "./walk.js";

/** Deeper inside an object, a value is a passenger of something else. */
const MAX_PATH = 3;
const STEPS = 20_000;

export interface FarFlow extends Flow {
  /** Even this search gave up, so the value may be anywhere. */
  isCutShort: boolean;
}

const farFlows = new WeakMap<Flow, FarFlow>();

/** `flow`, with what lies behind its limits. */
export function pastLimits(flow: Flow): FarFlow {
  const stops = flow.gaps.filter(({ kind, holder }) => kind === "limit" && holder.path.length <= MAX_PATH);
  if (stops.length === 0) return { ...flow, isCutShort: false };
  const goOn = (): FarFlow => {
    const walk = new Walk({ maxPath: MAX_PATH, routeless: true });
    for (const { holder } of stops) walk.add(holder);
    const { holders, carriers, escapes } = walk.run();
    return {
      holders: [...flow.holders, ...holders],
      carriers: [...flow.carriers, ...carriers],
      escapes: [...flow.escapes, ...escapes],
      gaps: flow.gaps,
      isCutShort: false,
    };
  };
  return remember(farFlows, flow, () => new Allowance(STEPS).attempt(goOn, () => ({ ...flow, isCutShort: true })));
}

/** For a search whose finding nothing is what allows an edit. */
export function followFar(start: Start): FarFlow {
  return pastLimits(follow([start]));
}
