/** Thinking is valid only under the `system` and `tools` that it was written under. This finds what can change them. */
import { isPushedTo, withSources } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import type { Holder } from "../../flow/flow.js";
import { mutationsOf, plainChangesOf } from "../../flow/mutations.js";
import { commonSlots, isNullish, type Site, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callOf,
  callTaking,
  descendants,
  dottedName,
  enclosingFunction,
  isAccess,
  isAssignment,
  isCall,
  isFunction,
  isIncrement,
  operatorOf,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf, isReference } from "../../syntax/scope.js";
import type { Request } from "../request.js";
import { changesByMethod, changesInRecursion, differsByCaller, keysBehind } from "./prefix-inputs.js";
import { outlivesCalls, runsPerCall, runsPerTurn, Turns, type Repeats } from "./turn-code.js";

const CLOCK = /^(Date|Date\.now|Math\.random|performance\.now|Temporal\.Now\.\w+)$/;
/** Packages that only work on what they are given, or tell of the machine. */
const PURE = /^((node:)?(path|os|url|util|process)|(ts-)?dedent|common-tags|lodash|handlebars|mustache)$/;
const MAX_EXPRESSIONS = 300;

type History = readonly Holder[] | "stored";

/** `history` are the holders of the turns that have the request's thinking. */
export function changingPartOf(request: Request, field: "system" | "tools", history: History): ts.Node | undefined {
  // Schemas are built by calls of packages, which give the same each time.
  const search = searchFor(request, history, field === "system");
  const values = request.field(field);
  return (
    search.among(values) ?? search.inNames(commonSlots(values).map(({ value, frame }) => ({ node: value, frame })))
  );
}

/** A turn that is written anew ahead of the history for each request, and comes out differently. */
export function changingLeadOf(request: Request, history: readonly Holder[]): ts.Node | undefined {
  const isHistory = (it: ts.Node): boolean =>
    ts.isSpreadElement(it) && history.some(({ node }) => node === it.expression);
  const leads = request
    .field("messages")
    .flatMap(withSources)
    .flatMap(({ node, frame }) => {
      const turns = ts.isArrayLiteralExpression(node) ? [...node.elements] : [];
      const before = turns.slice(0, Math.max(0, turns.findIndex(isHistory)));
      return before.filter(ts.isObjectLiteralExpression).flatMap((turn) => evaluate(turn, frame));
    });
  return leads.find((turn) => searchFor(request, history, true).among([turn]))?.node;
}

function searchFor(request: Request, history: History, countsPackages: boolean): Search {
  const isKept = history !== "stored" && history.some(outlivesCalls);
  const repeats = history === "stored" || isKept ? runsPerCall : runsPerTurn(request, history);
  const senders = request.levels.map(({ call }) => enclosingFunction(call));
  const recursions = recursionsOver(history);
  const isGivenAnew = (name: ts.Node): boolean =>
    changesInRecursion(name, recursions) ||
    (history !== "stored" && senders.includes(enclosingFunction(name)) && differsByCaller(name, history, isKept));
  return new Search(repeats, new Turns(request, isKept), countsPackages, isGivenAnew);
}

/** The calls by which a function gives the history to itself, as a loop would. */
function recursionsOver(history: History): CallNode[] {
  const calls = history === "stored" ? [] : history.flatMap(({ node }) => callTaking(node) ?? []);
  return calls.filter((call) => {
    const fn = enclosingFunction(call);
    const name = fn && (fn.name ?? (fn.parent as ts.NamedDeclaration).name)?.getText();
    return name !== undefined && dottedName(call.expression).split(".").at(-1) === name;
  });
}

/** Goes back through what a value is made of, to a clock, to run-time data or to state that is written. */
class Search {
  private readonly seen = new Set<ts.Node>();

  constructor(
    private readonly repeats: Repeats,
    private readonly turns: Turns,
    private readonly countsPackages: boolean,
    private readonly isGivenAnew: (name: ts.Node) => boolean,
  ) {}

  /** What a turn writes matters only to a read that `isReadAgain`. */
  among(values: readonly Value[], isReadAgain = true): ts.Node | undefined {
    for (const value of values) {
      const isSource = this.isSource(value, values.length > 1) || (isReadAgain && this.isWrittenInTurn(value, values));
      const found = isSource ? value.node : this.inCode(this.partsOf(value));
      if (found) return found;
    }
    return undefined;
  }

  private isSource(value: Value, hasOthers: boolean): boolean {
    const { node } = value;
    if (value.kind === "array" && isPushedTo(value)) return this.isState(value);
    if (isNullish(value) || !this.repeats(value)) return false;
    if (value.kind === "external") return this.countsPackages && value.path.includes("()") && !PURE.test(value.module);
    if (value.kind === "unknown" && (value.givenTo ?? value.gap ?? isAwaited(node))) return true;
    const isClock = isCall(node) && CLOCK.test(dottedName(node.expression)) && !node.arguments?.length;
    return isClock || isIncrement(node) || (hasOthers && isWrittenToField(node));
  }

  /** A list that outlasts the code that adds to it. */
  private isState(list: Value): boolean {
    return !this.repeats(list) && writesTo(list).some((it) => this.repeats(it));
  }

  /** By a function that a turn calls, such as a tool's handler. */
  private isWrittenInTurn(value: Value, all: readonly Value[]): boolean {
    const { turns } = this;
    if (value.kind !== "array" || !isPushedTo(value))
      return all.length > 1 && isWrittenToField(value.node) && turns.mayRun(value.node);
    return !this.repeats(value) && writesTo(value).some(({ node }) => turns.mayRun(node)) && !turns.mayRun(value.node);
  }

  /** An object that outlasts the turns, and whose own methods change it in one of them. */
  private isChangedInPlace(read: Site): boolean {
    const { turns } = this;
    const changes = turns.leadTo(read) ? changesByMethod(read.node) : undefined;
    return changes !== undefined && changes.calls.some((it) => turns.mayRun(it)) && !turns.mayRun(changes.keeper);
  }

  private inCode(sites: readonly Site[]): ts.Node | undefined {
    return this.inParts(sites.flatMap(operandsOf));
  }

  /** For code whose values have been searched, and so show nothing of the names that they came through. */
  inNames(sites: readonly Site[]): ts.Node | undefined {
    for (const site of sites.flatMap(operandsOf)) {
      const found = this.byName(site);
      if (found) return found;
    }
    return undefined;
  }

  private byName({ node, frame }: Site): ts.Node | undefined {
    if (this.isGivenAnew(node) || this.isChangedInPlace({ node, frame })) return node;
    return this.inCode(keysBehind(node).map((key) => ({ node: key, frame })));
  }

  private partsOf(value: Value): Site[] {
    const { node, frame, when, kind } = value;
    const tests = when.flatMap((it) => (it.test && !it.settled ? { node: it.test, frame: it.frame } : []));
    const isWhole = isNullish(value) || kind === "function" || !ts.isExpression(node);
    return [...(isWhole ? [] : [{ node, frame }]), ...tests];
  }

  private inParts(parts: readonly Site[]): ts.Node | undefined {
    for (const { node, frame } of parts) {
      // Long constant text must not hide the code after it that runs for each turn.
      if (this.seen.has(node) || (this.seen.size > MAX_EXPRESSIONS && !this.repeats({ node, frame }))) continue;
      this.seen.add(node);
      const found =
        this.among(evaluate(node, frame), this.turns.leadTo({ node, frame })) ?? this.byName({ node, frame });
      if (found) return found;
    }
    return undefined;
  }
}

function isAwaited(node: ts.Node): boolean {
  return ts.isAwaitExpression(node) || ts.isAwaitExpression(node.parent);
}

function isOperand(node: ts.Node): node is ts.Expression {
  const isCallee = callOf(node) !== undefined;
  return !isCallee && (isCall(node) || isAccess(node) || (ts.isIdentifier(node) && isReference(node)));
}

/** It is assigned to a field, or to a variable or an object from outside the function. */
function isWrittenToField(node: ts.Node): boolean {
  const write = isAssignment(node) || isIncrement(node) ? node : node.parent;
  const target = isAssignment(write) ? write.left : isIncrement(write) && (write as ts.PostfixUnaryExpression).operand;
  if (!target || operatorOf(write) === "??=") return false;
  const [root] = descendants(target, ts.isIdentifier).filter(isReference);
  const declaration = root && declarationOf(root);
  const isOfGiven = isAccess(target) && declaration !== undefined && ts.isParameter(declaration);
  return !declaration || isOfGiven || enclosingFunction(declaration) !== enclosingFunction(write);
}

function isCallbackOfList(fn: ts.Node): boolean {
  return /^(filter|map|flatMap|find)$/.test(asMethodCall(callTaking(fn))?.name ?? "");
}

/** The names and calls in the code, those in its callbacks included. */
function operandsOf({ node, frame }: Site): Site[] {
  const isRunInPlace = (it: ts.Node): boolean => !isFunction(it) || isCallbackOfList(it);
  return descendants(node, isOperand, isRunInPlace).map((it) => ({ node: it, frame }));
}

/** Handing a list on, or putting it into a body, changes nothing. What a callee does is among its mutations. */
function writesTo(list: Value): Site[] {
  const own = list.sightings.flatMap((sighting) =>
    plainChangesOf({ ...list, sightings: [sighting] }).map(({ node }) => ({ node, frame: sighting.frame })),
  );
  return [...own, ...mutationsOf(list)];
}
