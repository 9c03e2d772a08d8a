/** The number that a limit which is set at run time has when nobody sets it. */
import { argumentValues } from "../../dialects/sink.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, contains, descendants, dottedName, keyOf, stringOf } from "../../syntax/nodes.js";
import { sourceOf, spellingsOf } from "../../syntax/source.js";

export interface LimitDefault {
  node: ts.Node;
  tokens: number;
}

const TO_NUMBER = /^(Number|(Number\.)?parse(Int|Float))$/;

function beforeConversion(value: Value): Value[] {
  const { node, frame } = value;
  const converts = ts.isCallExpression(node) && TO_NUMBER.test(dottedName(node.expression));
  return converts ? argumentValues(node, 0, frame) : [value];
}

function asDefault(node: ts.Node | undefined): LimitDefault | undefined {
  const tokens = node && Number(ts.isNumericLiteral(node) ? node.text : stringOf(node));
  return node && tokens ? { node, tokens } : undefined;
}

/** The 300 in `parseInt(process.env.LIMIT || "300")`. */
export function convertedDefault(limit: Value): LimitDefault | undefined {
  const [only, ...more] = beforeConversion(limit).filter(({ kind }) => kind === "literal");
  return only && more.length === 0 && contains(limit.node, only.node) ? asDefault(only.node) : undefined;
}

/** A default that is written elsewhere, or that a schema or a list of options gives a key of the same name. */
export function declaredDefault(limit: Value): LimitDefault | undefined {
  const candidates = beforeConversion(limit).flatMap((value) => {
    if (value.kind === "literal") return value.node;
    const part = value.kind === "unknown" ? value.part : undefined;
    const key = part?.key ?? (value.kind === "external" ? value.path.at(-1) : undefined);
    return key ? [value.node, rootOf(value).node].flatMap((node) => defaultsNamed(key, node)) : [];
  });
  return candidates.flatMap((node) => asDefault(node) ?? [])[0];
}

function rootOf(value: Value): Value {
  return value.kind === "unknown" && value.part ? rootOf(value.part.of) : value;
}

function defaultsNamed(key: string, near: ts.Node): ts.Node[] {
  const source = sourceOf(near);
  const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} `;
  const options = source.strings.filter(({ text }) => text.includes(flag)).map(({ parent }) => parent);
  const declarations = spellingsOf(source, key).map(({ parent }) => parent);
  return [
    ...options.flatMap((option) => asMethodCall(option)?.call.arguments.slice(2) ?? []),
    ...declarations.filter((it) => ts.isPropertyAssignment(it) || asMethodCall(it)).flatMap(defaultsIn),
  ];
}

/** `default: 300` and `.default(300)`. */
function defaultsIn(declaration: ts.Node): ts.Node[] {
  const call = asMethodCall(declaration)?.call;
  const parts = call ? call.arguments.slice(1) : [declaration];
  return parts.flatMap((part) => [
    ...descendants(part, ts.isPropertyAssignment).flatMap((it) => (keyOf(it) === "default" ? it.initializer : [])),
    ...descendants(part, ts.isCallExpression).flatMap((it) =>
      asMethodCall(it)?.name === "default" ? [...it.arguments] : [],
    ),
  ]);
}
