/** The steps by which a value gets from one piece of syntax to the next. */
import { anywhereAt, anywhereIn } from "./anywhere.js";
import { foundIn, gapsIn } from "../syntax/answer.js";
import { ts } from "../syntax/compiler.js";
import { remember } from "../model/remember.js";
import { ITERATORS } from "./arrays.js";
import { parametersOf } from "./bindings.js";
import { overCallers } from "./budget.js";
import { callersOf } from "./callers.js";
import { functionsCalledBy, IDENTITIES, MAX_CALL_DEPTH, RACES, type Callee } from "./calls.js";
import { arrivalsOf, commonJsKeys, exportedName } from "../syntax/modules.js";
import { declarationOf, isNamed, ownerOfThis, thisUses, type Declaration } from "../syntax/scope.js";
import { usesOf } from "./variables.js";
import { evaluate } from "./evaluate.js";
import { defaultOfRead, keyWithDefault } from "./settings.js";
import { sourceOf } from "../syntax/source.js";
import {
  asMethodCall,
  callOf,
  callTaking,
  contains,
  dottedName,
  enclosingFunction,
  isAccess,
  isAssignment,
  isCall,
  isFunction,
  isReturnValue,
  isWrapper,
  keyOf,
  operatorOf,
  unwrap,
  type CallNode,
  type FunctionNode,
} from "../syntax/nodes.js";
import { enter, frameOf, type Frame } from "./values.js";
import { ANY_KEY, type Holder, type Flow, type Lost, type Reach } from "./flow.js";

/** Past these, an object that has the value somewhere inside is let go: what matters is taken out sooner. */
const MAX_PATH = 6;
const MAX_CARRIED_CALLS = 5;

function matches(step: string | undefined, key: string | undefined): boolean {
  return step !== undefined && (key === undefined || step === key || (step === ANY_KEY && key !== "length"));
}

export class Walk {
  private readonly queue: Holder[] = [];
  private readonly escapes: Holder[] = [];
  private readonly gaps: Lost[] = [];
  private readonly seen = new Map<ts.Node, Map<Frame, Set<string>>>();
  private current!: Holder;

  constructor(private readonly reach: Reach) {}

  add(holder: Holder): void {
    const byFrame = remember(this.seen, holder.node, () => new Map<Frame, Set<string>>());
    const paths = remember(byFrame, holder.frame, () => new Set<string>());
    const path = holder.path.join("\0");
    // A value that a loop keeps wrapping would otherwise arrive under ever new paths.
    if (holder.path.length > (this.reach.maxPath ?? MAX_PATH) || paths.has(path) || paths.size > 16) return;
    if (this.reach.stopsAt?.(holder)) return;
    paths.add(path);
    this.queue.push(holder);
  }

  run(): Flow {
    for (const holder of this.queue) {
      this.current = holder;
      this.step(holder.node);
    }
    const holders = this.queue.filter(({ path }) => path.length === 0);
    return {
      holders,
      carriers: this.queue.filter(({ path }) => path.length > 0),
      escapes: this.escapes,
      gaps: this.gaps,
    };
  }

  private to(node: ts.Node, path = this.current.path, frame = this.current.frame): void {
    const from = this.current;
    const crosses = ts.isParameter(node) || (isCall(node) && ts.isReturnStatement(from.node.parent));
    const carried = path.length === 0 ? 0 : (from.carried ?? 0) + Number(crosses);
    if (carried <= MAX_CARRIED_CALLS) this.add({ node, path, frame, from, carried });
  }

  private step(node: ts.Node): void {
    const { path } = this.current;
    if (ts.isObjectBindingPattern(node) || ts.isArrayBindingPattern(node)) {
      for (const element of [...node.elements].filter(ts.isBindingElement)) {
        if (element.dotDotDotToken) this.to(element);
        else if (matches(path[0], keyOf(element))) this.to(element, path.slice(1));
      }
    } else if (ts.isClassElement(node) || (ts.isObjectLiteralElement(node) && isFunction(node))) {
      this.intoMember(node.parent, keyOf(node) ?? ANY_KEY, path);
    } else if (ts.isExpression(node)) {
      this.outOf(node, node.parent);
    } else {
      this.intoDeclaration(node);
    }
  }

  private intoDeclaration(node: ts.Node): void {
    const { path, frame } = this.current;
    const { name } = node as ts.NamedDeclaration;
    if (name && !ts.isIdentifier(name)) return this.to(name);
    if (ts.isParameter(node) && node.modifiers?.length) this.intoMember(node.parent.parent, keyOf(node) ?? "", path);
    const exported = exportedName(node);
    if (exported) this.exported([exported, ...path]);
    if (!isNamed(node)) return;
    const isLocal = enclosingFunction(node) !== undefined;
    const anywhere = anywhereAt(node);
    for (const reference of usesOf(node)) this.to(reference, path, isLocal ? frame : anywhere);
  }

  private exported(path: readonly string[]): void {
    const source = sourceOf(this.current.node);
    const arrivals = arrivalsOf(source, path);
    this.gaps.push(...gapsIn(arrivals).map((gap) => ({ ...gap, holder: this.current })));
    for (const arrival of foundIn(arrivals)) this.to(arrival.node, arrival.path, anywhereIn(source.project));
  }

  /** The value is stored under `key` of a class's instances or of an object literal. */
  private intoMember(owner: ts.Node, key: string, path: readonly string[]): void {
    const anywhere = anywhereAt(owner);
    for (const use of thisUses(owner, key)) this.to(use, path, anywhere);
    const isPrivate = key.startsWith("#") || /^\s*private\b/.test(this.current.node.getText());
    if (!isPrivate) this.to(owner, [key, ...path], anywhere);
  }

  private outOf(node: ts.Expression, parent: ts.Node): void {
    const { path } = this.current;
    if (isWrapper(parent) || ts.isSpreadElement(parent))
      return this.to(ts.isSpreadElement(parent) ? parent.parent : parent);
    if (isAccess(parent)) return parent.expression === node ? this.read(parent) : undefined;
    if (isCall(parent)) return parent.expression === node ? this.constructed(parent) : this.passed(node, parent);
    if (ts.isBinaryExpression(parent)) return this.operand(node, parent);
    if (ts.isConditionalExpression(parent)) return parent.condition === node ? undefined : this.to(parent);
    if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
      const key = keyOf(parent) ?? ANY_KEY;
      if (parent.parent.properties.some(isFunction)) {
        for (const use of thisUses(parent.parent, key)) this.to(use);
      }
      return this.to(parent.parent, [key, ...path]);
    }
    if (ts.isEnumMember(parent)) return this.to(parent.parent, [keyOf(parent) ?? ANY_KEY]);
    if (ts.isSpreadAssignment(parent)) return this.to(parent.parent);
    if (ts.isArrayLiteralExpression(parent)) {
      const isTuple = !parent.elements.some(ts.isSpreadElement);
      return this.to(parent, [isTuple ? String(parent.elements.indexOf(node)) : ANY_KEY, ...path]);
    }
    if (isReturnValue(node)) {
      const fn = enclosingFunction(node);
      return fn && this.returned(fn);
    }
    if (ts.isForOfStatement(parent) && ts.isVariableDeclarationList(parent.initializer) && path.length > 0) {
      return parent.initializer.declarations.forEach((declaration) => this.to(declaration, path.slice(1)));
    }
    if (ts.isExportSpecifier(parent)) return this.exported([parent.name.text, ...path]);
    if (ts.isExportAssignment(parent)) return this.exported(parent.isExportEquals ? path : ["default", ...path]);
    if (ts.isTypeReferenceNode(parent) || ts.isExpressionWithTypeArguments(parent)) return this.namedAsType(parent);
    if ((parent as Partial<ts.VariableDeclaration>).initializer === node && !ts.isForStatement(parent)) this.to(parent);
  }

  /** A class's members are also found on its subclasses, and on whatever is declared to be of its type. */
  private namedAsType(reference: ts.Node): void {
    const user = ts.findAncestor(
      reference,
      (node) => !ts.isTypeNode(node) && !ts.isHeritageClause(node) && !ts.isExpressionWithTypeArguments(node),
    );
    const [key, ...rest] = this.current.path;
    if (!user || key === undefined) return;
    if (ts.isClassLike(user)) this.intoMember(user, key, rest);
    else if (ts.isParameter(user) || ts.isPropertyDeclaration(user) || ts.isVariableDeclaration(user)) this.to(user);
  }

  private constructed(call: CallNode): void {
    if (ts.isNewExpression(call) && this.current.path.length > 0) this.to(call);
  }

  private read(access: ts.PropertyAccessExpression | ts.ElementAccessExpression): void {
    const { path } = this.current;
    const method = asMethodCall(callOf(access));
    const [first] = method?.call.arguments ?? [];
    const callback = first && unwrap(first);
    const intoCallback = (inner: readonly string[]): void => {
      if (callback && isFunction(callback) && callback.parameters[0]) this.to(callback.parameters[0], inner);
      else if (callback) this.intoCallees(callback, inner);
    };
    const isList = /^(\d+|\*)$/.test(path[0] ?? "");
    if (method?.name === "then") return intoCallback(path);
    if (method && /^(catch|finally|bind|trim|clone)$/.test(method.name)) return this.to(method.call);
    if (method && isList) {
      if (ITERATORS.has(method.name)) intoCallback(path.slice(1));
      if (/^(find|findLast|at|pop|shift|get)$/.test(method.name)) this.to(method.call, path.slice(1));
      if (/^(filter|slice|concat|flat)$/.test(method.name)) this.to(method.call, [ANY_KEY, ...path.slice(1)]);
    } else if (matches(path[0], keyOf(access))) {
      this.to(access, path.slice(1));
    }
  }

  /** Into the first parameter of a callback that is given by name. */
  private intoCallees(callback: ts.Expression, path: readonly string[]): void {
    for (const { fn } of functionsCalledBy({ expression: callback as ts.LeftHandSideExpression }, this.current.frame)) {
      if (fn.parameters[0]) this.to(fn.parameters[0], path);
    }
  }

  private passed(argument: ts.Expression, call: CallNode): void {
    const { path, frame } = this.current;
    const name = dottedName(call.expression);
    const method = asMethodCall(call);
    if (IDENTITIES.test(name) || name === "Object.assign") return this.to(call);
    if (name === "Map" && path[1] === "1") return this.to(call, [ANY_KEY, ...path.slice(2)]);
    if (defaultOfRead(call) === argument) this.to(call);
    const setting = keyWithDefault(argument);
    if (setting) this.intoSetting(setting);
    if (RACES.test(name) && path.length > 0) return this.to(call, path.slice(1));
    if (name === "Object.values" && path.length > 0) return this.to(call, [ANY_KEY, ...path.slice(1)]);
    if (method?.name === "set" && call.arguments?.[1] === argument && ts.isIdentifier(method.receiver))
      this.stored(method.receiver, [ANY_KEY, ...path]);
    const outer = name === "JSON.stringify" ? callTaking(call) : undefined;
    if (outer && dottedName(outer.expression) === "JSON.parse") return this.to(outer);
    if (method?.name === "push") return this.stored(method.receiver, [ANY_KEY, ...path]);
    const callees = frame.depth < MAX_CALL_DEPTH ? functionsCalledBy(call, frame) : [];
    const position = call.arguments?.indexOf(argument) ?? -1;
    const isInRest = ({ fn }: Callee): boolean =>
      parametersOf(fn)
        .slice(0, position + 1)
        .some((it) => it.dotDotDotToken);
    if (callees.length === 0 || callees.some(isInRest)) this.escapes.push(this.current);
    for (const { fn, closure } of callees) {
      const parameter = parametersOf(fn)[position];
      if (parameter && !parameter.dotDotDotToken && frameOf(fn, frame)?.entry?.call !== call) {
        this.to(parameter, path, enter(fn, call, frame, closure));
      }
    }
  }

  /** A schema's default arrives wherever the parsed setting is read. */
  private intoSetting(key: string): void {
    const { node } = this.current;
    const { project } = sourceOf(node);
    const { workspace } = project;
    const anywhere = anywhereIn(project);
    const sources = workspace.sources
      .filter((path) => workspace.raw(path).includes(`.${key}`))
      .flatMap((path) => project.source(path) ?? []);
    for (const { parent } of sources.flatMap(({ identifiers }) => identifiers.get(key) ?? [])) {
      if (isAccess(parent) && evaluate(parent, anywhere).some((value) => value.node === node))
        this.to(parent, [], anywhere);
    }
  }

  private operand(node: ts.Expression, parent: ts.BinaryExpression): void {
    const operator = operatorOf(parent) ?? "";
    const isRight = parent.right === node;
    if (isAssignment(parent) && isRight) this.stored(parent.left, this.current.path);
    if (/^(\?\?|\|\|)=?$/.test(operator) || (isRight && /^(&&|,|=)$/.test(operator))) this.to(parent);
  }

  private stored(place: ts.Expression, path: readonly string[]): void {
    const target = unwrap(place);
    const exportKeys = commonJsKeys(target);
    if (exportKeys) return this.exported([...exportKeys, ...path]);
    if (ts.isIdentifier(target)) {
      const declaration: Declaration | undefined = declarationOf(target);
      return declaration && this.to(declaration, path);
    }
    if (!isAccess(target)) return;
    const key = keyOf(target) ?? ANY_KEY;
    const owner = target.expression.kind === ts.SyntaxKind.ThisKeyword && ownerOfThis(target);
    if (owner) this.intoMember(owner, key, path);
    else this.stored(target.expression, [key, ...path]);
  }

  private returned(fn: FunctionNode): void {
    const { path, frame } = this.current;
    const entry = frameOf(fn, frame)?.entry;
    if (entry) return this.to(entry.call, path, entry.caller);
    if (ts.isGetAccessor(fn)) return this.to(fn);
    const taker = callTaking(fn);
    if (taker) {
      // A retry, cache or trace helper gives back what its callback does.
      const method = asMethodCall(taker)?.name ?? "";
      if (method === "map") this.to(taker, [ANY_KEY, ...path]);
      else if (!ITERATORS.has(method) || method === "flatMap") this.to(taker);
      return;
    }
    if (this.reach.local || frame.root.stopsAt?.(fn, "out")) return;
    const anywhere = anywhereAt(fn);
    const scope = enclosingFunction(fn);
    const calls = overCallers(
      () => callersOf(fn),
      (callers) => callers.calls,
    );
    if (!calls) this.escapes.push(this.current);
    for (const call of calls ?? []) this.to(call, path, scope && contains(scope, call) ? frame : anywhere);
  }
}
