/** The changes that an object has been through where it is read: by name, in helpers and in other files. */
import { gather } from "../model/gather.js";
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { contains, enclosingFunction, hasModifier, loopAround, wrapped } from "../syntax/nodes.js";
import { cached, isAskingForCallee, noteShortcut, spend, type Cached } from "./budget.js";
import { settle, testsOfWrite, testsToReach, UNDECIDED, type Test } from "./conditions.js";
import { isCloned } from "./copies.js";
import type { Frame } from "./frames.js";
import { madeByCall, madeByCallers, type Made } from "./helpers.js";
import {
  rerouted,
  type Change,
  type Condition,
  type Keys,
  type Mutation,
  type Sighting,
  type Site,
  type Value,
} from "./values.js";

/** An object that goes through more calls than this under one name counts as lost. */
const MAX_HANDOVERS = 300;

export function canChange({ kind }: Value): boolean {
  return kind === "object" || kind === "array" || kind === "unknown" || kind === "instance";
}

export function seenAt(value: Value, sighting: Sighting): Value {
  return canChange(value) ? rerouted(value, { sightings: [...value.sightings, sighting] }) : value;
}

/** Members of `whole`, which change with it; with no key, its elements. */
export function asPartsOf(whole: Value, key: string | undefined, parts: Value[]): Value[] {
  if (whole.sightings.length === 0 || !parts.some(canChange)) return parts;
  const outer = whole.sightings.map(({ keeper, use, frame, changes, below }) => ({
    keeper,
    use,
    frame,
    changes,
    below: [...below, key],
  }));
  return parts.map((part) => (canChange(part) ? rerouted(part, { sightings: [...part.sightings, ...outer] }) : part));
}

/** The changes that are made to the value under one of its own names, wherever and whenever. */
export function plainChangesOf({ sightings }: Value): Change[] {
  return gather(sightings, ({ changes, below }) => changes.filter((it) => !isHandover(it) && isOwn(it, below)));
}

export function isHandover({ kind }: Change): boolean {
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
    const found = mutationsAt(sighting, value, entersHelpers);
    if (found.length === 0) continue;
    const isNew = ({ node, frame }: Mutation): boolean =>
      !mutations.some((it) => it.node === node && it.frame === frame);
    mutations.push(...found.filter(isNew));
  }
  return mutations;
}

/** What is done to the value under one of its names. */
function mutationsAt(sighting: Sighting, value: Value, entersHelpers: boolean): Mutation[] {
  const { below, keeper, frame } = sighting;
  if (sighting.changes.length === 0) return [];
  const bearing = sighting.changes.filter((change) => bearsOnPart(change, below, value));
  const changes = entersHelpers ? bearing : bearing.filter((change) => !isHandover(change));
  if (changes.length < bearing.length) noteShortcut();
  if (changes.length === 0) return [];
  const reader = { value, keeper, use: lastRead(sighting, value.sightings), handovers: 0 };
  const search = (): Mutation[] =>
    gather(changes, (change) => ownMutations({ change, frame, via: [], maybe: false }, below, reader));
  if (!changes.some(isHandover)) return search();
  // Many values are read through one name, and its helpers do the same to each.
  const answers = remember(frame.mutations, sighting.use, () => new Map<string, Cached<Mutation[]>>());
  const question = [keeper.pos, reader.use.pos, reader.use.end, value.kind, ...below].join();
  return cached(answers, question, search, []);
}

function bearsOnPart(change: Change, below: Keys, { kind }: Value): boolean {
  if (!isHandover(change)) return isOwn(change, below);
  if (!leadsTo(change.path, below)) return false;
  if (change.kind === "returned") return kind === "object" || kind === "array";
  // Any member of run-time data is unknown already, and such data is handed to most of an application.
  return kind !== "unknown" || ts.isExpressionStatement(wrapped(change.node).parent);
}

/** A second name or a container holds the object itself, so it shows what is changed until it is read. */
function lastRead({ use }: Sighting, all: readonly Sighting[]): ts.Node {
  if (ts.isIdentifier(use) && isCloned(use)) return use;
  const scope = enclosingFunction(use) ?? use.getSourceFile();
  return all.findLast((it) => it.use.pos > use.pos && contains(scope, it.use))?.use ?? use;
}

interface Reader extends Pick<Mutation, "keeper" | "use"> {
  value: Value;
  handovers: number;
}

function ownMutations(made: Made, below: Keys, reader: Reader): Mutation[] {
  const { use, keeper, value } = reader;
  const { change, frame, via } = made;
  const { kind, node, path, values, name, gap } = change;
  const outermost = via[0]?.node ?? node;
  const maybe =
    made.maybe ||
    change.maybe === true ||
    below.some((key, index) => index < path.length && (key === undefined || path[index] === undefined));
  if (!isHandover(change)) {
    // The call that takes the object to its reader has been followed, whatever else it may run.
    if (kind === "lost" && contains(outermost, use)) return [];
    return [{ kind, node, path: path.slice(below.length), values, name, gap, frame, via, use, keeper, maybe }];
  }
  if (kind === "passed" ? !testsOfWrite(outermost, use, keeper) : via.length > 0) return [];
  spend(1);
  if (++reader.handovers > MAX_HANDOVERS) {
    return [{ kind: "lost", node, path: [], values, gap: { kind: "limit", at: node }, frame, via, use, keeper }];
  }
  const rest = below.slice(path.length);
  return (kind === "passed" ? madeByCall(made) : madeByCallers(made, keeper))
    .filter((it) => bearsOnPart(it.change, rest, value))
    .flatMap((it) =>
      ownMutations(
        { change: it.change, frame: it.frame, via: [...via, ...it.via], maybe: maybe || it.maybe },
        rest,
        reader,
      ),
    );
}

/** The calls that lead to a change, and the change itself. */
export function sitesOf({ via, node, frame }: Mutation): [Site, ...Site[]] {
  return [...via, { node, frame }] as unknown as [Site, ...Site[]];
}

/** An async helper that nobody waits for may get to its change too late. */
function isLeftRunning({ entry }: Frame): boolean {
  if (!entry || !hasModifier(entry.fn, ts.SyntaxKind.AsyncKeyword)) return false;
  return ts.isExpressionStatement(entry.call.parent) || ts.isVoidExpression(entry.call.parent);
}

/** The tests under which a helper that was called gets to `node`. */
export function testsInHelper({ node, frame }: Site): Test[] {
  const isSure = !loopAround(node) && enclosingFunction(node) === frame.entry?.fn && !isLeftRunning(frame);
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
