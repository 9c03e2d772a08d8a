/**
 * The analysis leaves a setting out of a request if the flag before it is off and it has seen no write to that flag.
 * This looks for such a write in two other ways: by the flag's name, and by following its object forwards.
 */
import { anywhereAt } from "../../flow/anywhere.js";
import { wasWeighed } from "../../flow/assigned.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { changesAt } from "../../flow/changes.js";
import { testsToReach } from "../../flow/conditions.js";
import { placesAssigning } from "../../flow/elsewhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { followFar, lossIn } from "../../flow/far.js";
import type { Holder } from "../../flow/flow.js";
import { isOpaque, type Change, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { uniqueBy } from "../../model/unique.js";
import { ts } from "../../syntax/compiler.js";
import { descendants, isAccess, isCall, keyOf, operatorOf, wrapped } from "../../syntax/nodes.js";
import { isReference } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";

/** How many expressions and functions are looked into for one setting's tests. */
const MAX_SOURCES = 20;

interface Flag {
  object: ts.ObjectLiteralExpression;
  key: string;
}

const writesBySetting = new WeakMap<ts.Node, ts.Node | undefined>();

/** A write that may turn the setting on, and that no read of the flag has taken into account. */
export function unseenSwitchOf(setting: ts.Node): ts.Node | undefined {
  return remember(writesBySetting, setting, () => flagsIn(testsBefore(setting)).flatMap(unseenWritesTo)[0]);
}

function testsBefore(setting: ts.Node): ts.Node[] {
  const tests: ts.Node[] = testsToReach(setting).flatMap(({ test }) => test ?? []);
  for (let node = setting; !ts.isStatement(node) && node.parent; node = node.parent) {
    const { parent } = node;
    if (ts.isBinaryExpression(parent) && operatorOf(parent) === "&&" && parent.right === node) tests.push(parent.left);
  }
  return tests;
}

/** The members that the tests read, also by way of variables and functions. */
function flagsIn(tests: readonly ts.Node[]): Flag[] {
  const isRead = (node: ts.Node): node is ts.Node => isAccess(node) || (ts.isIdentifier(node) && isReference(node));
  const sources = new Set(tests);
  const flags: Flag[] = [];
  for (const source of sources) {
    const values = descendants(source, isRead, (it) => !isAccess(it)).flatMap((it) => evaluate(it, anywhereAt(it)));
    flags.push(...values.flatMap(flagsBehind));
    const further = [
      ...values.flatMap(({ when }) => when.flatMap(({ test }) => test ?? [])),
      ...values.filter(isOpaque).flatMap(({ node }) => (ts.isExpression(node) ? node : [])),
      ...descendants(source, isCall).flatMap((call) => functionsCalledBy(call, anywhereAt(call)).map(({ fn }) => fn)),
    ];
    for (const node of further) if (sources.size < MAX_SOURCES) sources.add(node);
  }
  return uniqueBy(flags, ({ object, key }) => `${sourceOf(object).path} ${object.pos} ${key}`);
}

function flagsBehind(value: Value): Flag[] {
  if (value.kind === "undefined" && value.holes.length > 0) return [...value.holes];
  return (value.kind === "literal" ? value.slots : []).flatMap(({ node }) => {
    const key = keyOf(node);
    return key !== undefined && ts.isObjectLiteralExpression(node.parent) ? { object: node.parent, key } : [];
  });
}

function unseenWritesTo({ object, key }: Flag): ts.Node[] {
  const flow = followFar({ node: object, frame: anywhereAt(object) });
  // A spread makes another object, whose writes are its own.
  const isSame = ({ from }: Holder): boolean => !from || (!ts.isSpreadAssignment(from.node.parent) && isSame(from));
  const uses = flow.holders.filter(isSame).flatMap(({ node }) => (ts.isExpression(node) ? node : []));
  const setsFlag = ({ kind, path }: Change): boolean =>
    kind === "merge" ? path.length === 0 : kind === "set" && path.length === 1 && (path[0] ?? key) === key;
  const isOutOfSight = flow.escapes.length > 0 || lossIn(flow) !== undefined;
  const writes = [
    ...changesAt(uses)
      .filter(setsFlag)
      .map(({ node }) => node),
    ...writesByName({ object, key }, isOutOfSight),
  ];
  return writes.filter((write) => !wasWeighed(write, object) && !sourceOf(write).project.isTest(sourceOf(write).path));
}

/** An object that has been out of sight may come back as any value that is not known. */
function writesByName({ object, key }: Flag, isOutOfSight: boolean): ts.Node[] {
  const { project } = sourceOf(object);
  const mayBeIt = (value: Value): boolean => value.node === object || (isOutOfSight && value.kind === "unknown");
  return placesAssigning(project, key)
    .filter(({ expression }) => evaluate(expression, anywhereAt(expression)).some(mayBeIt))
    .map((place) => wrapped(place).parent);
}
