/** The number that a limit which is set at run time has when nobody sets it. */
import { basename } from "node:path";
import { argumentValues } from "../../dialects/sink.js";
import { configFiles, isPrivate } from "../../files/config/files.js";
import type { Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, contains, descendants, dottedName, keyOf, stringOf } from "../../syntax/nodes.js";
import type { Place } from "../../syntax/place.js";
import { sourceOf, spellingsOf, type Source } from "../../syntax/source.js";

interface LimitDefault<At extends Place> {
  at: At;
  tokens: number;
}

const TO_NUMBER = /^(Number|(Number\.)?parse(Int|Float))$/;

function beforeConversion(value: Value): Value[] {
  const { node, frame } = value;
  const converts = ts.isCallExpression(node) && TO_NUMBER.test(dottedName(node.expression));
  return converts ? argumentValues(node, 0, frame) : [value];
}

function asDefault(node: ts.Node | undefined): LimitDefault<ts.Node> | undefined {
  const tokens = node && Number(ts.isNumericLiteral(node) ? node.text : stringOf(node));
  return node && tokens ? { at: node, tokens } : undefined;
}

/** The 300 in `parseInt(process.env.LIMIT || "300")`. */
export function convertedDefault(limit: Value): LimitDefault<ts.Node> | undefined {
  const [only, ...more] = beforeConversion(limit).filter(({ kind }) => kind === "literal");
  return only && more.length === 0 && contains(limit.node, only.node) ? asDefault(only.node) : undefined;
}

/** A default that is written elsewhere: under the same key in a schema, a list of options or a file of settings. */
export function declaredDefault(limit: Value): LimitDefault<Place> | undefined {
  return beforeConversion(limit).flatMap((value): LimitDefault<Place>[] => {
    if (value.kind === "literal") return [asDefault(value.node) ?? []].flat();
    const part = value.kind === "unknown" ? value.part : undefined;
    const key = part?.key ?? (value.kind === "external" ? value.path.at(-1) : undefined);
    if (!key || !/^[\w-]+$/.test(key)) return [];
    const sources = [...new Set([value, rootOf(value)].map(({ node }) => sourceOf(node)))];
    return sources.flatMap((source) => [
      ...defaultsNamed(key, source).flatMap((node) => asDefault(node) ?? []),
      ...settingsNamed(key, source),
    ]);
  })[0];
}

/** In a tracked file that `source` names, or that sets a variable of the environment. */
function settingsNamed(key: string, { project: { workspace }, strings }: Source): LimitDefault<Place>[] {
  const setting = new RegExp(String.raw`^[^#\n]*?\b${key}["']?\s*[:=]\s*["']?(\d+)`, "m");
  const isRead = (path: string): boolean =>
    key === key.toUpperCase() || strings.some(({ text }) => basename(text) === basename(path));
  return configFiles(workspace)
    .filter((path) => isRead(path) && !isPrivate(workspace, path) && workspace.raw(path).includes(key))
    .flatMap((path) => {
      const found = setting.exec(workspace.text(path) ?? "");
      const [line = "", digits = ""] = found ?? [];
      return found ? { at: { path, offset: found.index + line.length - digits.length }, tokens: Number(digits) } : [];
    });
}

function rootOf(value: Value): Value {
  return value.kind === "unknown" && value.part ? rootOf(value.part.of) : value;
}

function defaultsNamed(key: string, source: Source): ts.Node[] {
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
