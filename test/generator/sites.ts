/** The places in a program that the rewrites work on. */
import { ts } from "../../src/syntax/compiler.js";
import { descendants, isFunction, keyOf, valueOfProperty } from "../../src/syntax/nodes.js";
import type { Texts } from "../engine/project.js";

const SETTINGS = /^(model|tool_choice|thinking|temperature|top_[pk]|max_tokens|messages|tools|system)$/;

export type Splice = [start: number, end: number, text: string];

/** An object literal of request settings that is given to a call. */
export interface Body {
  object: ts.ObjectLiteralExpression;
  call: ts.CallExpression;
  /** Code may be put before it. */
  statement: ts.Statement;
}

export interface Setting extends Body {
  property: ts.ObjectLiteralElementLike;
  key: string;
  value: ts.Expression;
}

export function parse(files: Texts, paths: readonly string[]): ts.SourceFile[] {
  const scripts = paths.filter((path) => /\.[jt]s$/.test(path));
  return scripts.map((path) => ts.createSourceFile(path, files[path] ?? "", ts.ScriptTarget.Latest, true));
}

/** Undefined where `node` does not run exactly when its statement does. */
function statementAround(node: ts.Node): ts.Statement | undefined {
  const { parent } = node;
  if (ts.isBlock(parent) || ts.isSourceFile(parent)) return node as ts.Statement;
  const branches = ts.isConditionalExpression(parent) || ts.isBinaryExpression(parent) || ts.isIfStatement(parent);
  return branches || isFunction(parent) || ts.isClassLike(parent) || ts.isIterationStatement(parent, false)
    ? undefined
    : statementAround(parent);
}

export function bodiesIn(file: ts.SourceFile): Body[] {
  return descendants(file, ts.isObjectLiteralExpression).flatMap((object) => {
    const call = object.parent;
    const statement = statementAround(object);
    const isBody = object.properties.some((property) => /^(model|tool_choice|messages)$/.test(keyOf(property) ?? ""));
    return isBody && statement && ts.isCallExpression(call) ? { object, call, statement } : [];
  });
}

/** Those that no later spread can override. */
export function settingsIn(body: Body): Setting[] {
  const { properties } = body.object;
  return properties.slice(properties.findLastIndex(ts.isSpreadAssignment) + 1).flatMap((property) => {
    const [key = "", value] = [keyOf(property), valueOfProperty(property)];
    return value && SETTINGS.test(key) ? { ...body, property, key, value } : [];
  });
}

export function replacing(node: ts.Node, text: string): Splice {
  return [node.getStart(), node.end, text];
}

export function before(node: ts.Node, text: string): Splice {
  return [node.getStart(), node.getStart(), `${text}\n`];
}

export function spliced(text: string, splices: readonly Splice[]): string {
  const lastFirst = splices.toSorted((a, b) => b[0] - a[0] || b[1] - a[1]);
  return lastFirst.reduce(
    (result, [start, end, inserted]) => result.slice(0, start) + inserted + result.slice(end),
    text,
  );
}
