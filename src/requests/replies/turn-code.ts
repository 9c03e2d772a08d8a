/** Which code runs again while one history lasts. */
import { withSources } from "../../flow/arrays.js";
import { callersOf } from "../../flow/callers.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, type Holder } from "../../flow/flow.js";
import type { Site } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import {
  asMethodCall,
  callTaking,
  contains,
  enclosingFunction,
  isAccess,
  isThis,
  loopAround,
  unwrap,
} from "../../syntax/nodes.js";
import { declarationOf, isNamed, referencesTo } from "../../syntax/scope.js";
import type { Request } from "../request.js";
import { isSentBack } from "./sent-back.js";

export type Repeats = (site: Site) => boolean;

/** From a loop through a dispatcher and a tool's handler to the state that it writes. */
const MAX_CALLS = 4;

/** A module or an instance keeps the history, and it is sent from there. */
export function outlivesCalls(holder: Holder): boolean {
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

export function runsPerCall(site: Site): boolean {
  const calls = callsTo(site);
  const outermost = calls.at(-1) as ts.Node;
  const fn = enclosingFunction(outermost);
  const isSetUp = calls.some((it) => ts.findAncestor(it, ts.isConstructorDeclaration));
  return fn ? !isSetUp : loopAround(outermost) !== undefined;
}

/** For a history in a function's variable: code in a loop there, or in what that function calls for each turn. */
export function runsPerTurn(request: Request, history: readonly Holder[]): Repeats {
  const lists = request.field("messages").flatMap(withSources);
  const filled = new Set(history.map(({ node }) => node));
  const keepers = lists
    .flatMap(({ sightings }) => sightings.map(({ keeper }) => keeper))
    .filter((keeper) => filled.has(keeper) && enclosingFunction(keeper));
  const senders = request.levels.map(({ call }) => enclosingFunction(call));
  const isRepeated = (keeper: ts.Node, code: ts.Node): boolean => {
    const [home, fn] = [enclosingFunction(keeper), enclosingFunction(code)];
    if (fn === home) return isInLaterLoop(code, keeper) && loopsOver(loopAround(code), keeper);
    // The way to the request may pass only through functions that are written inside the history's own.
    const first = senders.findIndex((it) => it !== undefined && home !== undefined && contains(home, it));
    return fn !== undefined && senders.lastIndexOf(fn) >= Math.max(first, 0) && isReused(keeper);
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

/** The loop that sends the turns, or the function that records them in a kept history. */
export class Turns {
  private readonly code: ts.Node[];

  constructor({ levels, reply: { replays } }: Request, isKept: boolean) {
    const loops = [...levels.map(({ call }) => call), ...replays].flatMap((step) => loopAround(step) ?? []);
    this.code = [
      ...loops.filter((loop) => replays.some((it) => contains(loop, it))),
      ...(isKept ? replays.flatMap((it) => enclosingFunction(it) ?? []) : []),
    ];
  }

  /** Whether the site is in that code, or was entered from it. */
  leadTo(site: Site): boolean {
    return callsTo(site).some((call) => this.include(call));
  }

  /** Whether that code has any way to `node`. */
  mayRun(node: ts.Node, seen = new Set<ts.Node>(), calls = MAX_CALLS): boolean {
    if (this.include(node)) return true;
    const fn = enclosingFunction(node);
    if (!fn || calls === 0 || seen.has(fn) || this.code.length === 0) return false;
    seen.add(fn);
    return callersOf(fn).calls.some((call) => this.mayRun(call, seen, calls - 1));
  }

  private include(node: ts.Node): boolean {
    return this.code.some((turn) => contains(turn, node));
  }
}
