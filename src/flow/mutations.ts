/** The changes that an object has been through where it is read: by name, in helpers and in other files. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { contains, dottedName, enclosingFunction, loopAround, wrapped, type CallNode } from "../syntax/nodes.js";
import { parametersOf } from "./bindings.js";
import { functionsIn, surestCalleesOf } from "./calls.js";
import { changesThrough } from "./changes.js";
import { settle, testsOfWrite, testsToReach, UNDECIDED, type Test } from "./conditions.js";
import {
  enter,
  frameOf,
  gapsOf,
  lostAt,
  type Change,
  type Condition,
  type Frame,
  type Mutation,
  type Site,
  type Value,
} from "./values.js";

/** Past this many helpers within one another, an object counts as lost. */
const MAX_HELPERS = 10;

/** A read of a variable or field, through which an object is seen. */
export interface Sighting {
  /** The declaration. Outside a function or loop, it keeps what one run or turn did for the next. */
  keeper: ts.Node;
  use: ts.Node;
  frame: Frame;
}

export function canChange({ kind }: Value): boolean {
  return kind === "object" || kind === "array" || kind === "unknown" || kind === "instance";
}

/** The value as it is at a later read, and with the changes that are made under that name. */
export function seenAt(value: Value, { keeper, use, frame }: Sighting, changes: readonly Change[]): Value {
  if (!canChange(value)) return value;
  const earlier = readLater(value.mutations, [use]);
  const known = new Set(earlier.filter((it) => it.frame === frame).map(({ node }) => node));
  const added = changes
    .filter(({ node }) => !known.has(node))
    .map((change) => ({ ...change, keeper, use, frame, via: [] }));
  return { ...value, reads: [...value.reads, use], mutations: added.length > 0 ? [...earlier, ...added] : earlier };
}

/** A second name or a container holds the object itself, so it shows what is changed until it is read. */
export function readLater(mutations: readonly Mutation[], reads: readonly ts.Node[]): readonly Mutation[] {
  if (mutations.length === 0 || reads.length === 0) return mutations;
  return mutations.map((mutation) => {
    const scope = enclosingFunction(mutation.use) ?? mutation.use.getSourceFile();
    const use = reads.findLast((read) => read.pos > mutation.use.pos && contains(scope, read));
    return use ? { ...mutation, use } : mutation;
  });
}

/** The changes to the value, with those that helpers make in place of the calls that hand it to them. */
export function mutationsOf(value: Value): readonly Mutation[] {
  const isHandedOn = ({ kind, path }: Mutation): boolean => kind === "passed" && path.length === 0;
  if (!value.mutations.some(isHandedOn)) return value.mutations;
  return value.mutations.flatMap((mutation) => {
    if (!isHandedOn(mutation)) return mutation;
    const { node, use, keeper, via, maybe } = mutation;
    // Any member of run-time data is unknown already, and such data is handed to most of an application.
    if (value.kind === "unknown" && !ts.isExpressionStatement(wrapped(node).parent)) return [];
    if (!testsOfWrite(via[0]?.node ?? node, use, keeper)) return [];
    const isOnTheWay = contains(via[0]?.node ?? node, use);
    return madeByCall(mutation, via.length)
      .filter(({ kind }) => !(isOnTheWay && kind === "lost"))
      .map((it) => ({ ...it, use, keeper, via: [...via, ...it.via], maybe: maybe || it.maybe }));
  });
}

type Made = Omit<Mutation, "use" | "keeper">;
const madeByFrame = new WeakMap<Frame, Map<ts.Node, Map<string, Made[]>>>();

function madeByCall(passed: Made, depth: number): Made[] {
  const {
    frame,
    values: [argument = passed.node],
    inside = [],
  } = passed;
  const byArgument = remember(madeByFrame, frame, () => new Map<ts.Node, Map<string, Made[]>>());
  const byKeys = remember(byArgument, argument, () => new Map<string, Made[]>());
  return remember(byKeys, inside.join("\0"), () => {
    byKeys.set(inside.join("\0"), []);
    return madeByCallees(passed, depth);
  });
}

function madeByCallees({ node, frame, values: [argument], inside = [] }: Made, depth: number): Made[] {
  const call = node as CallNode;
  const callees = depth < MAX_HELPERS ? surestCalleesOf(call, frame) : [lostAt(call, frame, "limit")];
  const position = call.arguments?.indexOf(argument as ts.Expression) ?? 0;
  const made = functionsIn(callees).flatMap(({ fn, closure }): Made[] => {
    const parameters = parametersOf(fn);
    const rest = parameters.slice(0, position + 1).find((it) => it.dotDotDotToken);
    const parameter = rest ?? parameters[position];
    if (!parameter || frameOf(fn, frame)?.entry?.call === call) return [];
    const inner = enter(fn, call, frame, closure);
    return changesThrough(parameter, rest ? [undefined, ...inside] : inside)
      .map((change): Made => ({ ...change, frame: inner, via: [] }))
      .flatMap((it) => (it.kind === "passed" && it.path.length === 0 ? madeByCall(it, depth + 1) : it))
      .map((it) => ({ ...it, via: [{ node, frame }, ...it.via], maybe: it.maybe || callees.length > 1 }));
  });
  const [cause] = gapsOf(callees);
  if (!cause) return made;
  const gap =
    cause.kind === "limit" ? { kind: "escapes" as const, at: call, detail: dottedName(call.expression) } : cause;
  return [...made, { kind: "lost", node, path: [], values: [], frame, via: [], gap }];
}

/** The calls that lead to a change, and the change itself. */
export function sitesOf({ via, node, frame }: Mutation): [Site, ...Site[]] {
  return [...via, { node, frame }] as unknown as [Site, ...Site[]];
}

/** The tests under which a helper that was called gets to `node`. */
export function testsInHelper({ node, frame }: Site): Test[] {
  const isSure = !loopAround(node) && enclosingFunction(node) === frame.entry?.fn;
  return isSure ? testsToReach(node) : [...testsToReach(node), UNDECIDED];
}

/** The conditions under which the reader sees the change; undefined if it never does. */
export function conditionsOf(mutation: Mutation): Condition[] | undefined {
  const [outer, ...inner] = sitesOf(mutation);
  const tests = testsOfWrite(outer.node, mutation.use, mutation.keeper);
  const outside = tests && settle(mutation.maybe ? [...tests, UNDECIDED] : tests, outer.frame);
  if (!outside) return undefined;
  const inside = inner.map((site) => settle(testsInHelper(site), site.frame));
  return inside.every((when) => when !== undefined) ? [...outside, ...inside.flat()] : undefined;
}

/** The changes that reach into one member; with no key, into any element. */
export function mutationsBelow(mutations: readonly Mutation[], key: string | undefined): Mutation[] {
  return mutations.flatMap((mutation) => {
    const { kind, path, maybe } = mutation;
    if (kind === "lost" && path.length === 0) return mutation;
    const ownKeys = kind === "set" || kind === "delete" ? 1 : 0;
    if (path.length <= ownKeys || (key !== undefined && (path[0] ?? key) !== key)) return [];
    return { ...mutation, path: path.slice(1), maybe: maybe || key === undefined || path[0] === undefined };
  });
}

/** A member or element of `whole`, with the changes that were made to it there. */
export function asPartOf(whole: Value, part: Value, mutations: readonly Mutation[]): Value {
  if (!canChange(part)) return part;
  const own = readLater(part.mutations, whole.reads);
  const added = mutations.filter(({ node, frame }) => !own.some((it) => it.node === node && it.frame === frame));
  return { ...part, reads: [...part.reads, ...whole.reads], mutations: [...own, ...added] };
}
