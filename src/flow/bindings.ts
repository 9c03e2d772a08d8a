/** The values of variables, parameters and imports. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { isSetByMarkup } from "../syntax/markup.js";
import { wholeExport, type Target } from "../syntax/modules.js";
import {
  asMethodCall,
  callTaking,
  enclosingFunction,
  isAssignment,
  isFunction,
  keyOf,
  operatorOf,
  type CallNode,
  type FunctionNode,
} from "../syntax/nodes.js";
import type { Declaration } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import { anywhereFrom } from "./anywhere.js";
import { elementAt, listed, valuesIn } from "./arrays.js";
import { ITERATORS } from "./library.js";
import { cached, overCallers } from "./budget.js";
import { callersOf } from "./callers.js";
import { changesThrough } from "./changes.js";
import { isCollection } from "./collections.js";
import { isUndefined, scalarsOf } from "./compute.js";
import { negate, settle, testsOfWrite } from "./conditions.js";
import { changesByImporters } from "./elsewhere.js";
import { evaluate, typedAs, withDefault } from "./evaluate.js";
import { canChange, seenAt } from "./mutations.js";
import { memberOf } from "./objects.js";
import { inRow, LONG_TABLE, pinnedOptions, selectorOf } from "./rows.js";
import { Frame, frameOf } from "./frames.js";
import { lostAt, under, undefinedAt, unknownAt, valueAt, type Sighting, type Value } from "./values.js";
import { declarationsOf, writesTo } from "./variables.js";

export function valuesOfTarget(target: Target | undefined, use: ts.Node, frame: Frame): Value[] {
  const anywhere = anywhereFrom(frame, use);
  if (!target) return [unknownAt(use, frame)];
  if (target.kind === "missing") return [valueAt(use, frame, { kind: "unknown", gap: target.gap })];
  if (target.kind === "declaration") return valuesOfBinding(target.declaration, use, anywhere);
  if (target.kind === "expression") return valuesOfExport(target.node, use, anywhere);
  const whole = target.kind === "module" && wholeExport(target.source);
  return whole ? valuesOfExport(whole, use, anywhere) : [valueAt(use, frame, target)];
}

/** As in `module.exports = { … }`, which has no variable that its importers' changes could go by. */
function valuesOfExport(node: ts.Node, use: ts.Node, frame: Frame): Value[] {
  const values = evaluate(node, frame);
  const changes = !ts.isIdentifier(node) && values.some(isData) ? changesByImporters(node) : [];
  if (changes.length === 0) return values;
  return values.map((value) => seenAt(value, { keeper: node, use, frame, changes, below: [] }));
}

function isData(value: Value): boolean {
  return value.kind === "object" || value.kind === "array" || isCollection(value, "Map") || isCollection(value, "Set");
}

/** Computes once per frame. A value that depends on itself adds nothing to itself. */
export function once(key: ts.Node, frame: Frame, compute: () => Value[]): Value[] {
  return cached(frame.values, key, compute, []);
}

/** What the variable holds when `use` reads it. */
export function valuesOfBinding(named: Declaration, use: ts.Node, from: Frame): Value[] {
  const [declaration] = declarationsOf(named);
  const fn = enclosingFunction(declaration);
  const frame = fn ? (frameOf(fn, from) ?? from) : anywhereFrom(from, declaration);
  const sighting = { keeper: declaration, use, frame };
  const writes = writesTo(declaration);
  const initial = (): Value[] =>
    once(declaration, frame, () => {
      const written = initialValues(declaration, frame);
      const isSet = !fn && isLet(declaration) && isSetByMarkup(sourceOf(declaration), declaration.name.text);
      return isSet ? [...written, unknownAt(declaration, frame)] : written;
    });
  const values = writes.length === 0 ? initial() : once(use, frame, () => afterWrites(initial(), writes, sighting));
  if (!values.some(canChange)) return values;
  const [own, others] = [changesThrough(declaration), values.some(isData) ? changesByImporters(declaration) : []];
  const changes = others.length === 0 ? own : [...own, ...others];
  const seen = { keeper: declaration, use, frame, changes, below: [] };
  return asRows(values, use, from).map((value) => seenAt(value, seen));
}

function isLet(declaration: Declaration): boolean {
  return ts.isVariableDeclaration(declaration) && !(declaration.parent.flags & ts.NodeFlags.Const);
}

/** A variable that may be any of many objects is one of them wherever it is read. */
function asRows(values: Value[], use: ts.Node, frame: Frame): Value[] {
  const isTable = values.length > LONG_TABLE && ts.isIdentifier(use) && values.every(({ kind }) => kind === "object");
  const selector = isTable && selectorOf(use, frame);
  if (!selector) return values;
  const options = pinnedOptions(selector, frame);
  const rows = options ? values.filter(({ node }) => options.includes(node)) : [];
  return (rows.length > 0 ? rows : values).flatMap((value) => inRow(selector, value.node, [value]));
}

function afterWrites(
  initial: Value[],
  writes: readonly ts.Node[],
  { keeper, use, frame }: Pick<Sighting, "keeper" | "use" | "frame">,
): Value[] {
  let values = initial;
  for (const write of writes) {
    const tests = testsOfWrite(write, use, keeper);
    const when = tests && settle(tests, frame);
    if (!when) continue;
    const replaces = when.every(({ settled }) => settled);
    values = [...(replaces ? [] : under(negate(when, frame), values)), ...under(when, writtenBy(write, frame))];
  }
  return values;
}

function writtenBy(write: ts.Node, frame: Frame): Value[] {
  if (ts.isVariableDeclaration(write)) return initialValues(write, frame);
  if (ts.isIdentifier(write) && ts.isForOfStatement(write.parent)) return itemsOf(write.parent.expression, frame);
  if (!isAssignment(write)) return [unknownAt(write, frame)];
  if (!ts.isIdentifier(write.left)) return [lostAt(write, frame, "syntax", "an assignment to a pattern")];
  return evaluate(operatorOf(write) === "=" ? write.right : write, frame);
}

/** The values that a variable, parameter or part of a pattern starts with. */
export function initialValues(declaration: ts.Node, frame: Frame): Value[] {
  if (ts.isVariableDeclaration(declaration)) {
    const { initializer, parent, type } = declaration;
    if (initializer) return typedAs(evaluate(initializer, frame), type);
    if (ts.isForOfStatement(parent.parent)) return itemsOf(parent.parent.expression, frame);
    const isGiven =
      ts.isCatchClause(parent) ||
      !ts.isVariableStatement(parent.parent) ||
      parent.parent.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword);
    return isGiven ? typedAs([unknownAt(declaration, frame)], type) : [undefinedAt(declaration, frame)];
  }
  if (!ts.isParameter(declaration) && !ts.isBindingElement(declaration)) return evaluate(declaration, frame);
  const { initializer, dotDotDotToken, parent } = declaration;
  if (dotDotDotToken && ts.isObjectBindingPattern(parent)) return [valueAt(declaration, frame, { kind: "object" })];
  if (dotDotDotToken && !ts.isParameter(declaration))
    return [lostAt(declaration, frame, "syntax", "the rest of a list")];
  const given = ts.isParameter(declaration)
    ? typedAs(argumentsFor(declaration, frame), declaration.type)
    : destructured(declaration, frame);
  return initializer ? withDefault(given, () => evaluate(initializer, frame), isUndefined) : given;
}

/** The values that a pattern takes apart. */
export function valuesOfPattern(pattern: ts.BindingPattern, frame: Frame): Value[] {
  return once(pattern, frame, () => initialValues(pattern.parent, frame));
}

function destructured(element: ts.BindingElement, frame: Frame): Value[] {
  const { propertyName: name } = element;
  const keys = name && ts.isComputedPropertyName(name) ? scalarsOf(name.expression, frame) : [keyOf(element)];
  if (!keys) return [lostAt(element, frame, "computed-key")];
  const objects = valuesOfPattern(element.parent, frame);
  return objects.flatMap((object) => keys.flatMap((key) => memberOf(object, String(key), element)));
}

function itemsOf(list: ts.Expression, frame: Frame): Value[] {
  return evaluate(list, frame).flatMap(valuesIn);
}

/** The parameters that take arguments, so without `this`. */
export function parametersOf(fn: FunctionNode): readonly ts.ParameterDeclaration[] {
  return fn.parameters.filter((parameter) => keyOf(parameter) !== "this");
}

const unionsByProject = new WeakMap<Frame, Frame>();

/** A cache of its own for what all callers pass, which is not yet what the parameter holds. */
function callerUnions(anywhere: Frame): Frame {
  return remember(unionsByProject, anywhere, () => new Frame());
}

function argumentsFor(parameter: ts.ParameterDeclaration, frame: Frame): Value[] {
  const fn = parameter.parent;
  if (!isFunction(fn)) return [unknownAt(parameter, frame)];
  const position = parametersOf(fn).indexOf(parameter);
  const passed = (call: CallNode, caller: Frame): Value[] => {
    const given = call.arguments ?? [];
    if (parameter.dotDotDotToken)
      return [valueAt(parameter, frame, { kind: "unknown", items: listed(given.slice(position), caller) })];
    const spreads = given.slice(0, position + 1).some(ts.isSpreadElement);
    const values = spreads
      ? elementAt(listed(given, caller), position)
      : given[position] && evaluate(given[position], caller);
    return values ?? [undefinedAt(parameter, frame)];
  };
  const entry = frameOf(fn, frame)?.entry;
  if (entry?.given) return entry.given[position] ?? [unknownAt(parameter, frame)];
  if (entry) return passed(entry.call, entry.caller);

  const method = asMethodCall(callTaking(fn));
  if (method && ITERATORS.has(method.name)) {
    return position === 0 ? itemsOf(method.receiver, frame) : [unknownAt(parameter, frame)];
  }
  if (method?.name === "reduce" && position === 1) return itemsOf(method.receiver, frame);
  if (method?.name === "then" && position === 0) return evaluate(method.receiver, frame);

  if (frame.root.stopsAt?.(fn, "in")) return [valueAt(parameter, frame, { kind: "unknown", givenTo: fn })];
  const anywhere = anywhereFrom(frame, fn);
  return once(
    parameter,
    callerUnions(anywhere),
    () =>
      overCallers(
        () => callersOf(fn),
        ({ calls, open, gaps }) => [
          ...calls.flatMap((call) => passed(call, anywhere)),
          ...(open || gaps.length > 0 ? [valueAt(parameter, anywhere, { kind: "unknown", gap: gaps[0] })] : []),
        ],
      ) ?? [lostAt(parameter, anywhere, "limit")],
  );
}
