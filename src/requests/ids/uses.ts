/** Follows an id to what depends on it: tables, conditions, types, and calls that are not ours to migrate. */
import { holdOf, type Hold } from "../../dialects/hold.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { scalarsOf, truthOf } from "../../flow/compute.js";
import { settle, testsToReach } from "../../flow/conditions.js";
import { evaluate } from "../../flow/evaluate.js";
import { typesAlong } from "../../flow/expected.js";
import { pastLimits } from "../../flow/far.js";
import type { Holder } from "../../flow/flow.js";
import { asIf, pinOf } from "../../flow/pin.js";
import type { Frame } from "../../flow/frames.js";
import { ts } from "../../syntax/compiler.js";
import { callTaking, wrapped } from "../../syntax/nodes.js";
import { followWithDerived } from "./derived.js";
import { fellowVoters } from "./lists.js";
import { hasKey, tableSearchedFor } from "./lookups.js";
import type { Texts } from "./move.js";
import { isPostedToRoute, otherRequestAt } from "./other-requests.js";
import { rowAround } from "./rows.js";
import { isPositive, matchesText, testOf, wholeCondition, type IdTest } from "./tests.js";

/** A place where the id, or a string made from it, is searched for among keys. */
export interface Lookup extends Texts {
  /** The keys need only be parts of the id. */
  byPart: boolean;
  /** The tables or keys, as far as they are known. */
  among: ts.Node[];
  /** Where it is read from the environment. */
  variableAt?: ts.Node;
}

export interface Comparison extends Texts {
  test: IdTest;
  /** Where the pattern is written. */
  literal: ts.LiteralExpression;
  /** Whether the pattern matches the old id and the new one; undefined where that is not known. */
  before: boolean | undefined;
  after: boolean | undefined;
  /** The whole condition comes out alike, as when another test takes over. */
  isSameOverall: boolean;
}

export interface IdUses {
  lookups: Lookup[];
  comparisons: Comparison[];
  /** The other ids, each written elsewhere, that it is told apart from. */
  rivals: { at: ts.Node; literal: ts.Node }[];
  /** The expressions that are this id and never another. */
  aliases: ts.Node[];
  /** The strings that are made from it. */
  remade: { node: ts.Node; texts: () => Texts | undefined }[];
  holds: Hold[];
  /** Where it is sent to one of the application's own routes. */
  posts: ts.Node[];
  /** The requests' calls that it reaches. */
  sinks: ts.Node[];
  /** It must fit a type that lists ids. */
  isTyped: boolean;
  /** It goes where the analysis cannot follow. */
  isLost: boolean;
}

/** A holder, with its frame in the worlds where the id is the old one and the new one. */
interface Sighting {
  node: ts.Expression;
  frame: Frame;
  worlds: () => [Frame, Frame];
  texts: () => Texts | undefined;
}

function sightingOf(holder: Holder, start: ts.Node, ids: Texts, plain: ReadonlySet<Holder>): Sighting {
  const { node, frame } = holder as Holder & { node: ts.Expression };
  const worlds = (): [Frame, Frame] => {
    let base = holder;
    while (base.from && !plain.has(base)) base = base.from;
    const values = evaluate(base.node, base.frame);
    const chosen = values.find((value) => value.node === start) ?? values[0];
    const world = (id: string): Frame => (chosen ? asIf(frame, pinOf(chosen, values, id)) : frame);
    return [world(ids.from), world(ids.to)];
  };
  const texts = (): Texts | undefined => {
    if (plain.has(holder)) return ids;
    const [before = [], after = []] = worlds().map((world) => scalarsOf(node, world));
    const from = before.find((it) => !after.includes(it)) ?? before[0];
    const to = after.find((it) => !before.includes(it)) ?? from;
    return typeof from === "string" && typeof to === "string" && after.length > 0 ? { from, to } : undefined;
  };
  return { node, frame, worlds, texts };
}

function nodesOf(expression: ts.Node, frame: Frame): ts.Node[] {
  return evaluate(expression, frame).map(({ node }) => node);
}

function addLookup(uses: IdUses, { node, frame, texts }: Sighting, ids: Texts): void {
  const table = tableSearchedFor(node);
  const cases = ts.isSwitchStatement(node.parent) ? node.parent.caseBlock : undefined;
  if (!table && !cases) return;
  const among = table ? nodesOf(table, frame) : [cases as ts.Node];
  // Where both ids are whole keys, the table's owner has provided for the new one, however the key is made.
  const isReady = among.length > 0 && among.every((it) => hasKey(it, ids.from) && hasKey(it, ids.to));
  const keys = texts() ?? (isReady ? ids : undefined);
  const variableAt = table && /\benv$/.test(table.getText()) ? node.parent : undefined;
  if (keys) uses.lookups.push({ ...keys, byPart: false, among, variableAt });
  else if (variableAt || among.some((it) => /sonnet|opus|haiku/i.test(it.getText())))
    uses.holds.push(holdOf("key-not-known", node.parent, ids));
}

function addRivals(uses: IdUses, at: ts.Node, values: readonly ts.Node[], start: ts.Node): void {
  const literals = values.filter((it) => it !== start && ts.isStringLiteralLike(it) && !rowAround(it));
  uses.rivals.push(...literals.map((literal) => ({ at, literal })));
}

/** Two computed keys, pairs or cases with one value would hide each other. */
function addKeysBeside(uses: IdUses, alias: ts.Node, start: ts.Node): void {
  const row = rowAround(alias);
  const keyOfEntry = (entry: ts.Node): ts.Node[] => {
    const { name } = entry as ts.NamedDeclaration;
    if (ts.isCaseClause(entry)) return [entry.expression];
    if (ts.isArrayLiteralExpression(entry)) return entry.elements.slice(0, 1);
    return name && ts.isComputedPropertyName(name) ? [name.expression] : [];
  };
  if (!row || !keyOfEntry(row.node).includes(alias)) return;
  const values = row.siblings.flatMap(keyOfEntry).flatMap((key) => nodesOf(key, anywhereAt(key)));
  addRivals(uses, alias, values, start);
}

function addComparison(uses: IdUses, sighting: Sighting, start: ts.Node): void {
  const test = testOf(sighting.node);
  const texts = test && sighting.texts();
  if (!test || !texts) return;
  const patterns = evaluate(test.pattern, sighting.frame);
  const among = patterns.map(({ node }) => node);
  const isWrittenOut = among.length === 1 && among[0] === test.pattern && ts.isLiteralExpression(test.pattern);
  // Compared with its own constant, the id moves on both sides.
  if (among.length === 1 && among[0] === start) return;
  if (!isWrittenOut) uses.lookups.push({ ...texts, byPart: test.kind !== "equality", among });
  if (test.kind === "equality" && !isWrittenOut) addRivals(uses, test.node, among, start);
  const [only] = among;
  if (among.length !== 1 || !only || !ts.isLiteralExpression(only)) return;

  const worlds = sighting.worlds();
  const matchesIn = (world: Frame, id: string): boolean | undefined => {
    if (test.kind === "equality") return only.text === id;
    const truth = truthOf(test.node, world);
    // In a branch that the id never takes, nothing has a value.
    return truth === undefined ? matchesText(test, only, id) : truth === isPositive(test);
  };
  const [before, after] = worlds.map((world) => truthOf(wholeCondition(test.node), world));
  uses.comparisons.push({
    ...texts,
    test,
    literal: only,
    before: matchesIn(worlds[0], texts.from),
    after: matchesIn(worlds[1], texts.to),
    isSameOverall: before !== undefined && before === after,
  });
}

export function usesOfId(start: ts.Node, ids: Texts, isRequest: (node: ts.Node) => boolean): IdUses {
  const { flow, derived } = followWithDerived(start);
  const { escapes } = pastLimits(flow);
  const plain = new Set(flow.holders.filter(({ node }) => ts.isExpression(node)));
  const isOnlyThisId = (node: ts.Node): boolean => nodesOf(node, anywhereAt(node)).every((it) => it === start);
  const uses: IdUses = {
    lookups: [],
    comparisons: [],
    rivals: [],
    aliases: [...new Set([...plain].map(({ node }) => node))].filter(
      (node) => (node === start || /^[A-Z][\w.]*$/.test(node.getText())) && isOnlyThisId(node),
    ),
    remade: [],
    holds: [],
    posts: flow.escapes.filter(isPostedToRoute).map(({ node }) => node),
    sinks: escapes.flatMap(({ node }) => callTaking(node) ?? []).filter(isRequest),
    isTyped: typesAlong(flow).some((type) => type.has("literal") || type.has("opaque")),
    isLost: flow.gaps.length > 0,
  };
  for (const holder of [...plain, ...derived].filter(({ node }) => ts.isExpression(node) && wrapped(node) === node)) {
    const sighting = sightingOf(holder, start, ids, plain);
    if (!plain.has(holder)) uses.remade.push(sighting);
    addLookup(uses, sighting, ids);
    addComparison(uses, sighting, start);
  }
  for (const escape of escapes.filter((it) => !isPostedToRoute(it))) {
    const hold = otherRequestAt(escape, ids.to, isRequest);
    // A router hands the id only to the client whose branch it picks.
    const isTaken = (): boolean =>
      settle(testsToReach(escape.node), sightingOf(escape, start, ids, plain).worlds()[1]) !== undefined;
    if (hold && isTaken()) uses.holds.push(hold);
  }
  for (const alias of uses.aliases) addKeysBeside(uses, alias, start);
  uses.rivals.push(...fellowVoters(start).map((literal) => ({ at: start, literal })));
  return uses;
}
