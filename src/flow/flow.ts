/** Forwards: the places that a value reaches. */
import { gather } from "../model/gather.js";
import type { Gap } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import {
  accessOn,
  callOf,
  keyOf,
  methodCalledOn,
  wrapped,
  type AccessNode,
  type CallNode,
  type MethodCall,
} from "../syntax/nodes.js";
import type { Frame } from "./frames.js";
import { Walk } from "./walk.js";

export { ANY_KEY } from "./steps/paths.js";

/** An expression, declaration or pattern that holds the value `path` keys down. */
export interface Holder {
  node: ts.Node;
  frame: Frame;
  path: readonly string[];
  /** The holder that it came from. */
  from?: Holder;
  /** How many functions it has gone into or out of since it was last the value itself. */
  carried?: number;
}

/** `holder` is the last place at which the value was seen. */
export interface Lost extends Gap {
  holder: Holder;
}

export interface Flow {
  /** Those that are the value itself, nearest first. */
  holders: Holder[];
  /** Those that have it inside. */
  carriers: Holder[];
  /** The arguments by which it goes to code that cannot be seen. */
  escapes: Holder[];
  /** Where it was lost, other than by an escape. With any, the lists above are not all that there is. */
  gaps: Lost[];
}

export interface Start {
  path?: readonly string[];
  node: ts.Node;
  frame: Frame;
  from?: Holder;
}

export interface Reach {
  /** How deep inside an object the value is still followed. */
  maxPath?: number;
  /** Follow a returned value only to the caller that its frame names. */
  local?: boolean;
  /** For a search that proves nothing: a call is left as an escape where only its callers tell what it runs. */
  hasty?: boolean;
  /** With one frame for all callers, routes do not multiply and calls do not nest. */
  routeless?: boolean;
  /** The value is a function: take what a package makes of it, as with `memoize(fn)`, to be the function. */
  wrappers?: boolean;
  /** What a callback returns is also followed within the helper that calls it, which may read or keep it. */
  intoHelpers?: boolean;
  /** Asked of each new holder; `true` drops it, with no gap. */
  stopsAt?: (holder: Holder) => boolean;
}

export function follow(starts: readonly Start[], reach: Reach = {}): Flow {
  const walk = new Walk(reach);
  for (const start of starts) walk.add({ ...start, path: start.path ?? [] });
  return walk.run();
}

export function followLocally(starts: readonly Start[]): Flow {
  return follow(starts, { local: true, maxPath: 2 });
}

/** Where the member `key` of the value is read, by an access or by a pattern. */
export function readsOf(holders: readonly Holder[], key: string): Start[] {
  return gather(holders, (from) =>
    readsOn(from.node)
      .filter((read) => keyOf(read) === key)
      .map((node) => ({ node, frame: from.frame, from })),
  );
}

function readsOn(node: ts.Node): readonly (ts.BindingElement | AccessNode)[] {
  if (ts.isObjectBindingPattern(node)) return node.elements;
  const access = wrapped(node) === node && accessOn(node);
  return access ? [access] : [];
}

/** The method called on a holder. A cast or an `await` around it is a holder too, so only the outermost answers. */
export function methodOfHolder(node: ts.Node): MethodCall | undefined {
  return wrapped(node) === node ? methodCalledOn(node) : undefined;
}

/** Where the method `name` of the value is called. */
export function callsOf(holders: readonly Holder[], name: string): (Start & { node: CallNode })[] {
  return readsOf(holders, name).flatMap((read) => {
    const node = callOf(read.node);
    return node ? { ...read, node } : [];
  });
}
