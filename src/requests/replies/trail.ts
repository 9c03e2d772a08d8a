/** Follows a specimen through the author's code, as far as the tests and filters on the way let it go. */
import { ANY_KEY, follow, readsOf, type Flow, type Holder, type Reach, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall } from "../../syntax/nodes.js";
import type { Outcome } from "./outcome.js";
import { indexSearch, picksFrom } from "./positional.js";
import { agreedResult, Probe } from "./probe.js";
import { isNamedIn, partsOf, type Specimen } from "./specimens.js";

export class Trail {
  /** Its holders are the specimen itself. */
  readonly flow: Flow;

  constructor(
    readonly specimen: Specimen,
    readonly starts: readonly Start[],
    reach: Reach = {},
  ) {
    this.flow = follow(starts, { intoHelpers: true, ...reach, stopsAt: (holder) => this.isRuledOut(holder) });
  }

  /** The lists that have the specimen among their elements. */
  get lists(): Holder[] {
    return this.flow.carriers.filter(isList);
  }

  probeAt(start: Start): Probe {
    return Probe.at(start, this.specimen);
  }

  readsOf(key: string): Start[] {
    return readsOf(this.flow.holders, key);
  }

  /** What a callback of `filter`, `map` and their like returns for the specimen. */
  resultOf(callback: ts.Expression | undefined, frame: Frame): Outcome {
    return callback && agreedResult(Probe.inCallees(callback, 0, this.specimen.value, frame));
  }

  /** Whether code on the way here asked for the specimen's kind by name, and so expects it. */
  isExpectedAt(holder: Holder): boolean {
    const { node, frame, path, from } = holder;
    const search = asMethodCall(node);
    const [callback] = search?.name === "filter" || search?.name === "find" ? search.call.arguments : [];
    const tests = callback ? Probe.inCallees(callback, 0, this.specimen.value, frame).map(({ fn }) => fn) : [];
    const scopes = path.length === 0 && ts.isIdentifier(node) ? [this.probeAt(holder).scope] : [];
    return (
      [...tests, ...scopes].some((code) => isNamedIn(code, this.specimen)) ||
      (from !== undefined && this.isExpectedAt(from))
    );
  }

  private isRuledOut(holder: Holder): boolean {
    const { node, path, from } = holder;
    if (from && isList(from) && this.isPassedOver(holder, from)) return true;
    const isUse = ts.isIdentifier(node) || ts.isElementAccessExpression(node) || ts.isPropertyAccessExpression(node);
    return isUse && path.length <= 2 && this.probeAt(holder).reachOf(node) === "never";
  }

  /** A pick by position is judged apart, and a search for something else does not find it. */
  private isPassedOver({ node, frame }: Holder, list: Holder): boolean {
    if (picksFrom(list).some((pick) => pick.node === node)) return true;
    const search = asMethodCall(ts.isElementAccessExpression(node) ? indexSearch(node.argumentExpression) : node);
    if (!search || !/^(filter|find(Last)?(Index)?)$/.test(search.name)) return false;
    const result = this.resultOf(search.call.arguments[0], frame);
    return result !== undefined && !result.value;
  }
}

function isList({ path }: Holder): boolean {
  return path.length === 1 && (path[0] === ANY_KEY || path[0] === "0");
}

/** The specimen's own trail, and those of the parts that are read from it. */
export function trailsOf(specimen: Specimen, starts: readonly Start[], reach?: Reach): Trail[] {
  if (starts.length === 0) return [];
  const trail = new Trail(specimen, starts, reach);
  return [trail, ...partsOf(specimen).flatMap((part) => trailsOf(part, trail.readsOf(part.key), reach))];
}
