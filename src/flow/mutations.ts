/** The changes that an object has been through where it is read: by name, in helpers and in other files. */
import { ts } from "../syntax/compiler.js";
import { contains, enclosingFunction, loopAround, wrapped } from "../syntax/nodes.js";
import { isAskingForCallee, noteShortcut } from "./budget.js";
import { settle, testsOfWrite, testsToReach, UNDECIDED, type Test } from "./conditions.js";
import { madeByCall, madeByCallers, type Made } from "./helpers.js";
import type { Change, Condition, Keys, Mutation, Sighting, Site, Value } from "./values.js";

/** An object that goes through more calls than this under one name counts as lost. */
const MAX_HANDOVERS = 1000;

export function canChange({ kind }: Value): boolean {
  return kind === "object" || kind === "array" || kind === "unknown" || kind === "instance";
}

export function seenAt(value: Value, sighting: Sighting): Value {
  return canChange(value) ? { ...value, sightings: [...value.sightings, sighting] } : value;
}

/** Members of `whole`, which change with it; with no key, its elements. */
export function asPartsOf(whole: Value, key: string | undefined, parts: Value[]): Value[] {
  if (whole.sightings.length === 0 || !parts.some(canChange)) return parts;
  const outer = whole.sightings.map((it) => ({ ...it, below: [...it.below, key] }));
  return parts.map((part) => (canChange(part) ? { ...part, sightings: [...part.sightings, ...outer] } : part));
}

/** The changes that are made to the value under one of its own names, wherever and whenever. */
export function plainChangesOf({ sightings }: Value): Change[] {
  return sightings.flatMap(({ changes, below }) => changes.filter((it) => !isHandover(it) && isOwn(it, below)));
}

function isHandover({ kind }: Change): boolean {
  return kind === "passed" || kind === "returned";
}

function leadsTo(path: Keys, goal: Keys): boolean {
  return path.length <= goal.length && path.every((key, index) => (key ?? goal[index]) === (goal[index] ?? key));
}

/** Whether it changes the keys or elements of the part at `below`, and not something above or inside that. */
function isOwn({ kind, path }: Change, below: Keys): boolean {
  const ownKeys = kind === "set" || kind === "delete" ? 1 : 0;
  return path.length === below.length + ownKeys && leadsTo(below, path);
}

/**
 * The changes to the value's own keys or elements, in order. Looking into helpers asks for callees, so a question for
 * a callee does not do that unless it `insists`: it would go on to the whole program.
 */
export function mutationsOf(value: Value, insists = false): Mutation[] {
  const mutations: Mutation[] = [];
  const entersHelpers = insists || !isAskingForCallee();
  for (const sighting of value.sightings) {
    const { changes, below, keeper, frame } = sighting;
    const relevant = changes.filter((it) => (isHandover(it) ? leadsTo(it.path, below) : isOwn(it, below)));
    if (relevant.length === 0) continue;
    const reader = { value, keeper, use: lastRead(sighting, value.sightings), entersHelpers, handovers: 0 };
    const earlier = new Map(mutations.map((it) => [it.node, it.frame]));
    const made = relevant.flatMap((change) => ownMutations({ ...change, frame, via: [] }, below, reader));
    mutations.push(...made.filter(({ node, frame: at }) => earlier.get(node) !== at));
  }
  return mutations;
}

/** A second name or a container holds the object itself, so it shows what is changed until it is read. */
function lastRead({ use }: Sighting, all: readonly Sighting[]): ts.Node {
  const scope = enclosingFunction(use) ?? use.getSourceFile();
  return all.findLast((it) => it.use.pos > use.pos && contains(scope, it.use))?.use ?? use;
}

interface Reader extends Pick<Mutation, "keeper" | "use"> {
  value: Value;
  entersHelpers: boolean;
  handovers: number;
}

function ownMutations(made: Made, below: Keys, reader: Reader): Mutation[] {
  const { use, keeper } = reader;
  const { path, via } = made;
  const shared = path.slice(0, below.length);
  const maybe = made.maybe || shared.some((key, index) => key === undefined || below[index] === undefined);
  if (!isHandover(made)) {
    // The call that takes the object to its reader has been followed, whatever else it may run.
    const isSpurious = made.kind === "lost" && contains(via[0]?.node ?? made.node, use);
    return isOwn(made, below) && !isSpurious ? [{ ...made, path: path.slice(below.length), use, keeper, maybe }] : [];
  }
  if (!leadsTo(path, below) || !isWorthFollowing(made, reader)) return [];
  if (++reader.handovers > MAX_HANDOVERS) {
    return [{ ...made, kind: "lost", path: [], gap: { kind: "limit", at: made.node }, use, keeper }];
  }
  const further = made.kind === "passed" ? madeByCall(made) : madeByCallers(made, keeper);
  return further.flatMap((it) =>
    ownMutations({ ...it, via: [...via, ...it.via], maybe: maybe || it.maybe }, below.slice(path.length), reader),
  );
}

function isWorthFollowing({ kind, node, via }: Made, { value, use, keeper, entersHelpers }: Reader): boolean {
  // Any member of run-time data is unknown already, and such data is handed to most of an application.
  if (value.kind === "unknown" && !ts.isExpressionStatement(wrapped(node).parent)) return false;
  if (kind === "returned" && (via.length > 0 || value.kind === "instance")) return false;
  if (kind === "passed" && !testsOfWrite(via[0]?.node ?? node, use, keeper)) return false;
  if (!entersHelpers) noteShortcut();
  return entersHelpers;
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
