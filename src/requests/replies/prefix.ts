/** Thinking is valid only under the `system` and `tools` that it was written under. This finds what can change them. */
import { isPushedTo, withSources } from "../../flow/arrays.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder } from "../../flow/flow.js";
import { mutationsOf, plainChangesOf } from "../../flow/mutations.js";
import { commonSlots, isNullish, type Site, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callOf,
  callTaking,
  contains,
  descendants,
  dottedName,
  enclosingFunction,
  isAccess,
  isAssignment,
  isCall,
  isFunction,
  isIncrement,
  isThis,
  loopAround,
  unwrap,
  type CallNode,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, isReference, referencesTo } from "../../syntax/scope.js";
import type { Request } from "../request.js";
import { changesByMethod, changesInRecursion, differsByCaller, keysBehind } from "./prefix-inputs.js";
import { isSentBack } from "./sent-back.js";

const CLOCK = /^(Date|Date\.now|Math\.random|performance\.now|Temporal\.Now\.\w+)$/;
/** Packages that only work on what they are given, or tell of the machine. */
const PURE = /^((node:)?(path|os|url|util|process)|(ts-)?dedent|common-tags|lodash|handlebars|mustache)$/;
const MAX_EXPRESSIONS = 300;

/** Whether code at a site runs again while one history lasts. */
type Repeats = (site: Site) => boolean;

/** `history` are the holders of the turns that have the request's thinking. */
export function changingPartOf(
  request: Request,
  field: "system" | "tools",
  history: readonly Holder[] | "stored",
): ts.Node | undefined {
  const isKept = history !== "stored" && history.some(outlivesCalls);
  const repeats = history === "stored" || isKept ? runsPerCall : runsPerTurn(request, history);
  const senders = request.levels.map(({ call }) => enclosingFunction(call));
  const recursions = recursionsOver(history);
  const isGivenAnew = (name: ts.Node): boolean =>
    changesInRecursion(name, recursions) ||
    (history !== "stored" && senders.includes(enclosingFunction(name)) && differsByCaller(name, history, isKept));
  // Schemas are built by calls of packages, which give the same each time.
  const search = new Search(repeats, field === "system", isGivenAnew);
  const values = request.field(field);
  return (
    search.among(values) ?? search.inNames(commonSlots(values).map(({ value, frame }) => ({ node: value, frame })))
  );
}

/** The calls by which a function gives the history to itself, as a loop would. */
function recursionsOver(history: readonly Holder[] | "stored"): CallNode[] {
  const calls = history === "stored" ? [] : history.flatMap(({ node }) => callTaking(node) ?? []);
  return calls.filter((call) => {
    const fn = enclosingFunction(call);
    const name = fn && (fn.name ?? (fn.parent as ts.NamedDeclaration).name)?.getText();
    return name !== undefined && dottedName(call.expression).split(".").at(-1) === name;
  });
}

/** A module or an instance keeps the history, and it is sent from there. */
function outlivesCalls(holder: Holder): boolean {
  const { node } = holder;
  const isShared = ts.isVariableDeclaration(node)
    ? !enclosingFunction(node) || isBorrowed(node, holder)
    : isField(node);
  return isShared && isSentBack(follow([holder]));
}

function isField(node: ts.Node): boolean {
  return isAccess(node) && isThis(node.expression);
}

/** The variable is another name for a list that is looked up in a module's or an instance's table. */
function isBorrowed({ initializer }: ts.VariableDeclaration, { frame }: Holder): boolean {
  const isInTable = (node: ts.Node): boolean => {
    const method = asMethodCall(node);
    if (method) return method.name === "get" && isInTable(method.receiver);
    if (isAccess(node)) return isField(node) || isInTable(node.expression);
    const declaration = ts.isIdentifier(node) ? declarationOf(node) : undefined;
    return declaration !== undefined && ts.isVariableDeclaration(declaration) && !enclosingFunction(declaration);
  };
  if (!initializer || ts.isAwaitExpression(initializer)) return false;
  const values = evaluate(initializer, frame);
  const names = values.flatMap(({ node, sightings }) => [node, ...sightings.map(({ use }) => use)]);
  return [unwrap(initializer), ...names].some(isInTable);
}

/** The code itself, and the calls that lead to it. */
function callsTo({ node, frame }: Site): ts.Node[] {
  const { entry } = frame;
  return entry && enclosingFunction(node) ? [node, ...callsTo({ node: entry.call, frame: entry.caller })] : [node];
}

function runsPerCall(site: Site): boolean {
  const calls = callsTo(site);
  const outermost = calls.at(-1) as ts.Node;
  const fn = enclosingFunction(outermost);
  const isSetUp = calls.some((it) => ts.findAncestor(it, ts.isConstructorDeclaration));
  return fn ? !isSetUp : loopAround(outermost) !== undefined;
}

/** For a history in a function's variable: code in a loop there, or in what that function calls for each turn. */
function runsPerTurn(request: Request, history: readonly Holder[]): Repeats {
  const lists = request.field("messages").flatMap(withSources);
  const filled = new Set(history.map(({ node }) => node));
  const keepers = lists
    .flatMap(({ sightings }) => sightings.map(({ keeper }) => keeper))
    .filter((keeper) => filled.has(keeper) && enclosingFunction(keeper));
  const senders = request.levels.map(({ call }) => enclosingFunction(call));
  const isRepeated = (keeper: ts.Node, code: ts.Node): boolean => {
    const [home, fn] = [enclosingFunction(keeper), enclosingFunction(code)];
    if (fn === home) return isInLaterLoop(code, keeper) && loopsOver(loopAround(code), keeper);
    return fn !== undefined && senders.lastIndexOf(fn) > senders.indexOf(home) && isReused(keeper);
  };
  return (site) => callsTo(site).some((code) => keepers.some((keeper) => isRepeated(keeper, code)));
}

function isInLaterLoop(code: ts.Node, keeper: ts.Node): boolean {
  const loop = loopAround(code);
  return loop !== undefined && !contains(loop, keeper);
}

function usesOf(keeper: ts.Node): ts.Node[] {
  return isNamed(keeper) ? referencesTo(keeper) : [];
}

function loopsOver(loop: ts.Node | undefined, keeper: ts.Node): boolean {
  return loop !== undefined && usesOf(keeper).some((use) => contains(loop, use));
}

function isReused(keeper: ts.Node): boolean {
  const uses = usesOf(keeper);
  const isLater = (use: ts.Node): boolean =>
    isInLaterLoop(use, keeper) || enclosingFunction(use) !== enclosingFunction(keeper);
  return uses.some(isLater) || uses.filter(callTaking).length > 1;
}

/** Goes back through what a value is made of, to a clock, to run-time data or to state that is written. */
class Search {
  private readonly seen = new Set<ts.Node>();

  constructor(
    private readonly repeats: Repeats,
    private readonly countsPackages: boolean,
    private readonly isGivenAnew: (name: ts.Node) => boolean,
  ) {}

  among(values: readonly Value[]): ts.Node | undefined {
    for (const value of values) {
      const found = this.isSource(value, values.length > 1) ? value.node : this.inCode(this.partsOf(value));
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
    // Handing it on, or putting it into a body, changes nothing. What a callee does is among its mutations.
    const writes = list.sightings.flatMap((sighting) =>
      plainChangesOf({ ...list, sightings: [sighting] }).map(({ node }) => ({ node, frame: sighting.frame })),
    );
    return !this.repeats(list) && [...writes, ...mutationsOf(list)].some((it) => this.repeats(it));
  }

  /** An object that outlasts the turns, and whose own methods change it in one of them. */
  private isChangedInPlace({ node, frame }: Site): boolean {
    const { keeper, calls = [] } = changesByMethod(node) ?? {};
    const isLasting = keeper !== undefined && (ts.isClassLike(keeper) || !this.repeats({ node: keeper, frame }));
    return isLasting && calls.some((call) => this.repeats({ node: call, frame }));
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
      const found = this.among(evaluate(node as ts.Expression, frame)) ?? this.byName({ node, frame });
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
  const write = isAssignment(node) ? node : node.parent;
  if (!isAssignment(write) || write.operatorToken.kind === ts.SyntaxKind.QuestionQuestionEqualsToken) return false;
  const [root] = descendants(write.left, ts.isIdentifier).filter(isReference);
  const declaration = root && declarationOf(root);
  const isOfGiven = isAccess(write.left) && declaration !== undefined && ts.isParameter(declaration);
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
