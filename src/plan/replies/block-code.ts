import { sdkHas } from "../../claude/sdk.js";
import type { BlockType, Dialect } from "../../dialects/dialect.js";
import { arrowCode, freeName, stringCode } from "../../edits/code.js";
import { append, prepend, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn } from "../../syntax/nodes.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Type } from "../../syntax/types.js";

export type Wanted = BlockType | "any call" | "not thinking";

const CONVERSE_KEYS: Record<Wanted, string> = {
  text: "text",
  tool_use: "toolUse",
  "any call": "toolUse",
  "not thinking": "reasoningContent",
};

/** A callback that picks blocks of a type, and of a tool if `name` is given as code. `list` is the type that it runs over. */
export function blockTest(dialect: Dialect, type: Wanted, list: Type, at: ts.Node, name?: string): string {
  const block = freeName(["block", "b", "part"], at);
  const { pad } = styleAt(at);
  const members = dialect.tagged
    ? `type: string${name ? "; name?: string" : ""}`
    : `${CONVERSE_KEYS[type]}?: ${name ? "{ name?: string }" : "unknown"}`;
  // Without an annotation, a callback over `any` fails `noImplicitAny`.
  const annotation = sourceOf(at).typed && list.has("any") ? `{${pad}${members}${pad}}` : undefined;
  return arrowCode(block, annotation, dialect.tagged ? byType(block, type, at, name) : byKey(block, type, name), at);
}

function byType(block: string, type: Wanted, at: ts.Node, name: string | undefined): string {
  if (type === "any call") return `${block}.type.endsWith(${stringCode("tool_use", at)})`;
  if (type === "not thinking") return `${block}.type !== ${stringCode("thinking", at)}`;
  return `${block}.type === ${stringCode(type, at)}${name ? ` && ${block}.name === ${name}` : ""}`;
}

function byKey(block: string, type: Wanted, name: string | undefined): string {
  if (name) return `${block}.toolUse?.name === ${name}`;
  return `${type === "not thinking" ? "!" : ""}${block}.${CONVERSE_KEYS[type]}`;
}

/** With its return type written out, the compiler takes a callback for no type guard. */
export function withoutNarrowing(test: string): string {
  return test.replace(/^\(?(\w+)\)? =>/, "($1): boolean =>");
}

/** Whether the types let a block's `type` be compared with `"thinking"`. */
export function mayNameThinking({ dialect, sink }: Request, list: Type, at: ts.Node): boolean {
  const block = list.element();
  if (!isChecked(at) || !dialect.tagged || block.has("any")) return true;
  if (block.has("external")) return sdkHas(sink.sdk?.version, "thinking");
  return block.lacks("type") || block.member("type").has("string");
}

/** `list` becomes `list.filter(test)`. */
export function filtered(list: ts.Expression, test: string): Edit[] {
  const call = `${accessOn(list)?.questionDotToken ? "?." : "."}filter(${test})`;
  return ts.isLeftHandSideExpression(list) ? [append(list, call)] : [prepend(list, "("), append(list, `)${call}`)];
}
