/** Where a model that is set at run time comes from: behind tidying, or behind a key of a configuration. */
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { isOpaque, type Value } from "../../flow/values.js";
import { remember } from "../../model/remember.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, callTaking, dottedName, keyOf, stringOf, wrapped } from "../../syntax/nodes.js";
import { sourceOf } from "../../syntax/source.js";
import { isValidated } from "../outside-uses.js";

/** Every request has such a key, so it tells nothing by itself. */
const PLAIN_KEY = /^model(?:_?(?:id|name))?$/i;
const MAX_TIDYINGS = 3;
export const ENVIRONMENT_WORD = /\benv\b/i;

const sourcesByText = new WeakMap<Value, Value[]>();
const readsBySource = new WeakMap<Value, Value[]>();

function tidiedBy(node: ts.Node): ts.Expression | undefined {
  if (ts.isCallExpression(node) && dottedName(node.expression) === "String") return node.arguments[0];
  const method = asMethodCall(node);
  return method && /^(trim|toLowerCase|toString)$/.test(method.name) ? method.receiver : undefined;
}

/** `String(env.MODEL ?? "…").trim()` comes from where the value inside does. */
export function behindTidying(value: Value): Value[] {
  if (value.kind !== "text") return [value];
  return remember(sourcesByText, value, () => {
    const sources = untidied(value, new Set());
    return sources.length > 0 ? sources : [value];
  });
}

function untidied(value: Value, seen: Set<ts.Node>): Value[] {
  if (isOpaque(value)) return [value];
  const inner = value.kind === "text" ? tidiedBy(value.node) : undefined;
  if (!inner || seen.has(inner) || seen.size >= MAX_TIDYINGS) return [];
  seen.add(inner);
  return evaluate(inner, value.frame).flatMap((it) => untidied(it, seen));
}

/** Whether a model can come from somewhere that no name tells, such as a request's body or a database. */
export function isOpenEnded(runtimeIds: readonly Value[]): boolean {
  const isOpen = ({ node }: Value): boolean => !ENVIRONMENT_WORD.test(node.getText());
  return runtimeIds.some(isOpen) || runtimeIds.some((id) => behindTidying(id).some(isOpen));
}

/** The keys by which the value is read, outermost first, as in `config.llm.model` or `config.get("llm.model")`. */
function keysTo(value: Value): string[] {
  const { node } = value;
  if (ts.isCallExpression(node)) return stringOf(node.arguments[0])?.split(".") ?? [];
  if (value.kind === "external") return [...value.path];
  return value.kind === "unknown" && value.part ? [...keysTo(value.part.of), value.part.key ?? ""] : [];
}

/** The property, and those that it is nested in, outermost first. */
function nestingOf(property: ts.PropertyAssignment): ts.PropertyAssignment[] {
  const { parent } = wrapped(property.parent);
  return [...(ts.isPropertyAssignment(parent) ? nestingOf(parent) : []), property];
}

function isReadBy(source: Value, keys: readonly string[], property: ts.PropertyAssignment): boolean {
  const nesting = nestingOf(property);
  const tail = keys.slice(-nesting.length);
  if (!nesting.every((it, index) => keyOf(it) === tail[index])) return false;
  if (nesting.length > 1 || !PLAIN_KEY.test(keyOf(property) ?? "")) return true;
  const whole = wrapped(property.parent);
  const isParsed = callTaking(whole) !== undefined && isValidated({ node: whole, frame: source.frame, path: [] });
  return isParsed && source.kind === "external";
}

function search(source: Value): Value[] {
  const keys = keysTo(source);
  const key = keys.at(-1) ?? "";
  if (!/^\w*model\w*$/i.test(key) || ENVIRONMENT_WORD.test(source.node.getText())) return [];
  const { project } = sourceOf(source.node);
  const files = project.search.filesMatching(new RegExp(String.raw`\b${key}:\s*(?:\w+\.)*env\b`), key);
  return project
    .programAt(files)
    .flatMap(({ identifiers }) => identifiers.get(key) ?? [])
    .map(({ parent }) => parent)
    .filter(ts.isPropertyAssignment)
    .filter((property) => keyOf(property) === key && isReadBy(source, keys, property))
    .flatMap(({ initializer }) => evaluate(initializer, anywhereAt(initializer)))
    .filter((value) => isOpaque(value) && ENVIRONMENT_WORD.test(value.node.getText()));
}

/** It goes by the names of keys, so it may word a finding or find a default's readers, and proves nothing. */
export function variablesBehind(source: Value): Value[] {
  return remember(readsBySource, source, () => search(source));
}
