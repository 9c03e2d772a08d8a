/** Runs the author's tests on a specimen: what they give, and which code it gets to. */
import { parametersOf } from "../../flow/bindings.js";
import { functionsCalledBy } from "../../flow/calls.js";
import { evaluate } from "../../flow/evaluate.js";
import { ANY_KEY, type Start } from "../../flow/flow.js";
import type { Frame } from "../../flow/frames.js";
import { scalarOf } from "../../flow/values.js";
import { writesTo } from "../../flow/variables.js";
import { ts } from "../../syntax/compiler.js";
import {
  comparedWith,
  dottedName,
  isAccess,
  isFunction,
  keyOf,
  loopAround,
  returnedExpressions,
  unwrap,
  type FunctionNode,
} from "../../syntax/nodes.js";
import { declarationOf, ownerOfThis } from "../../syntax/scope.js";
import { outcomeOf, type Outcome } from "./outcome.js";
import { reachOf, type Reach } from "./reach.js";
import type { Specimen } from "./specimens.js";

/** A variable and the keys below it. Aliases and destructured names lead to the same route. */
interface Route {
  root: ts.Node;
  keys: string[];
  /** The last key on the way that is computed. */
  index?: ts.Node;
}

const MAX_HOPS = 4;

/** What a variable is given, if it is never given anything else. */
function onlyValueOf(declaration: ts.Node | undefined): ts.Expression | undefined {
  if (!declaration || !ts.isVariableDeclaration(declaration)) return undefined;
  const isConstant = (declaration.parent.flags & ts.NodeFlags.Const) !== 0;
  const { name, initializer } = declaration;
  const isKept = isConstant || !ts.isIdentifier(name) || writesTo(declaration as never).length === 0;
  return isKept ? initializer : undefined;
}

function routeOf(node: ts.Node, hops = 0): Route {
  const below = (owner: ts.Node, key: string): Route => {
    const route = routeOf(owner, hops);
    return { ...route, keys: [...route.keys, key] };
  };
  const inner = ts.isExpression(node) ? unwrap(node) : node;
  if (ts.isElementAccessExpression(inner) && keyOf(inner) === undefined)
    return { ...below(inner.expression, `[${inner.argumentExpression.getText()}]`), index: inner };
  if (isAccess(inner)) return below(inner.expression, keyOf(inner) ?? "");
  if (ts.isBindingElement(inner) && !inner.dotDotDotToken) return below(inner.parent.parent, keyOf(inner) ?? "");
  if (ts.isObjectBindingPattern(inner)) return routeOf(inner.parent, hops);
  if (inner.kind === ts.SyntaxKind.ThisKeyword) return { root: ownerOfThis(inner) ?? inner, keys: [] };
  const next = ts.isIdentifier(inner) ? declarationOf(inner) : onlyValueOf(inner);
  return next && hops < 4 * MAX_HOPS ? routeOf(next, hops + 1) : { root: inner, keys: [] };
}

export class Probe {
  /** What `route` leads to holds `value`, `path` keys down. */
  private constructor(
    private readonly route: Route,
    private readonly value: unknown,
    private readonly frame: Frame,
    private readonly path: readonly string[] = [],
    private readonly hops = 0,
  ) {}

  /** A part of an event, such as its delta, also answers the tests of the event around it. */
  static at({ node, frame, path = [] }: Start, specimen: Specimen): Probe {
    const route = routeOf(node);
    let outer = specimen;
    while (path.length === 0 && outer.whole && route.keys.at(-1) === outer.key) {
      route.keys.pop();
      outer = outer.whole;
    }
    return new Probe(route, outer.value, frame, path);
  }

  outcomeOf(expression: ts.Expression): Outcome {
    return outcomeOf(expression, (node) => this.partAt(node) ?? this.named(node) ?? this.called(node));
  }

  /** The code that runs once for each value of the subject. */
  get scope(): ts.Node {
    const { root, index } = this.route;
    const isScope = (it: ts.Node): boolean => ts.isBlock(it) || isFunction(it) || ts.isIterationStatement(it, false);
    return (index && loopAround(index)) ?? ts.findAncestor(root.parent, isScope) ?? root.getSourceFile();
  }

  /** Whether a loop hands out the subject, so that leaving that loop skips what comes after it. */
  get isIterated(): boolean {
    return ts.isIterationStatement(this.scope, false);
  }

  /** Whether the subject is a parameter, or a part of one. */
  get isGiven(): boolean {
    return ts.isParameter(this.route.root);
  }

  reachOf(node: ts.Node): Reach {
    return reachOf(node, this.scope, this.route.root, (test) => this.outcomeOf(test));
  }

  /** The expressions that a function of the subject can return for it. */
  returnsOf(fn: FunctionNode): ts.Expression[] {
    return returnedExpressions(fn).filter((returned) => this.reachOf(returned) !== "never");
  }

  /** The same value, as parameter `position` of a function that `callee` may be. */
  static inCallees(callee: ts.Expression, position: number, value: unknown, frame: Frame, hops = 0): Call[] {
    const written = unwrap(callee);
    const functions = isFunction(written)
      ? [written]
      : functionsCalledBy({ expression: callee as ts.LeftHandSideExpression }, frame).map(({ fn }) => fn);
    return functions.map((fn) => ({
      fn,
      probe: new Probe(routeOf(parametersOf(fn)[position] ?? fn), value, frame, [], hops),
    }));
  }

  private partAt(node: ts.Expression): Outcome {
    const { root, keys } = routeOf(node);
    const own = this.route.keys;
    if (root !== this.route.root || own.some((key, index) => keys[index] !== key)) return undefined;
    const rest = keys.slice(own.length);
    if (this.path.length === 0) return valueAt(this.value, rest);
    // Of what lies around the specimen, only the way to it is known, and whose turn it is.
    if (this.path[0] === "content" && rest.join() === "role") return { value: "assistant" };
    if (this.path.includes(ANY_KEY, 1) && rest.length > 1) return undefined;
    const isOnWay = rest.length < this.path.length && rest.every((key, index) => key === this.path[index]);
    const isTypeTest = ts.isTypeOfExpression(node.parent) || ts.isCallExpression(node.parent);
    return isOnWay && isTypeTest ? { value: this.path[rest.length] === ANY_KEY ? [this.value] : {} } : undefined;
  }

  /** A flag that was worked out from the subject, or a constant that it is compared with. */
  private named(node: ts.Expression): Outcome {
    if (ts.isNewExpression(node) && dottedName(node.expression) === "Set" && node.arguments?.[0])
      return this.outcomeOf(node.arguments[0]);
    const given = ts.isIdentifier(node) ? onlyValueOf(declarationOf(node)) : undefined;
    if (given && this.hops < MAX_HOPS && !isGathering(given))
      return this.deeper().outcomeOf(given) ?? this.constant(node);
    return this.constant(node);
  }

  private constant(node: ts.Expression): Outcome {
    const other = ts.isCaseClause(node.parent) ? node.parent.parent.parent.expression : comparedWith(node);
    const part = other && this.partAt(other);
    if (!part || !(ts.isIdentifier(node) || isAccess(node)) || node.getText() === "undefined") return undefined;
    // A name or an id that a block is searched by is not missing, as the specimen's is.
    if (part.value === undefined) return { value: node };
    const value = scalarOf(evaluate(node, this.frame));
    return typeof value === "string" ? { value } : undefined;
  }

  private deeper(): Probe {
    return new Probe(this.route, this.value, this.frame, this.path, this.hops + 1);
  }

  /** What one of the project's own predicates says of the subject. */
  private called(node: ts.Expression): Outcome {
    if (!ts.isCallExpression(node) || this.hops >= MAX_HOPS || this.path.length > 0) return undefined;
    const position = node.arguments.findIndex((argument) => this.partAt(unwrap(argument)));
    const argument = node.arguments[position];
    if (!argument) return undefined;
    const value = this.partAt(unwrap(argument))?.value;
    return agreedResult(Probe.inCallees(node.expression, position, value, this.frame, this.hops + 1));
  }
}

export interface Call {
  fn: FunctionNode;
  probe: Probe;
}

/** What all of the calls return, if that is known and the same. */
export function agreedResult(calls: readonly Call[]): Outcome {
  const results = calls.flatMap(({ fn, probe }) => {
    const returned = probe.returnsOf(fn);
    return returned.length > 0 ? returned.map((it) => probe.outcomeOf(it)) : [{ value: undefined }];
  });
  const [first] = results;
  return results.every((it) => it && first && (it.value === first.value || (!it.value && !first.value)))
    ? first
    : undefined;
}

/** A list or a set that starts empty, to be filled later. */
function isGathering(initializer: ts.Expression): boolean {
  const inner = unwrap(initializer);
  return ts.isArrayLiteralExpression(inner) && inner.elements.length === 0;
}

function valueAt(value: unknown, keys: readonly string[]): Outcome {
  if (keys.some((key) => key.startsWith("["))) return undefined;
  return { value: keys.reduce((owner, key) => (owner as Record<string, unknown> | undefined)?.[key], value) };
}
