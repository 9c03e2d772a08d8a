import type { ts } from "../../syntax/compiler.js";
import { sourceOf } from "../../syntax/source.js";
import type { Type } from "../../syntax/types.js";
import { arrowCode, freeName, stringCode } from "../../edits/code.js";
import { styleAt } from "../../edits/style.js";
import type { BlockType, Dialect } from "../../dialects/dialect.js";

/** A callback that picks blocks of a type, and of a tool if `name` is given as code. `list` is the type that it runs over. */
export function blockTest(
  dialect: Dialect,
  type: BlockType | "any call",
  list: Type,
  at: ts.Node,
  name?: string,
): string {
  const block = freeName(["block", "b", "part"], at);
  const { pad } = styleAt(at);
  const key = type === "text" ? "text" : "toolUse";
  const members = dialect.tagged
    ? `type: string${name ? "; name?: string" : ""}`
    : `${key}?: ${name ? "{ name?: string }" : "unknown"}`;
  // Without an annotation, a callback over `any` fails `noImplicitAny`.
  const annotation = sourceOf(at).typed && list.has("any") ? `{${pad}${members}${pad}}` : undefined;
  const tagged =
    type === "any call"
      ? `${block}.type.endsWith(${stringCode("tool_use", at)})`
      : `${block}.type === ${stringCode(type, at)}${name ? ` && ${block}.name === ${name}` : ""}`;
  const keyed = name ? `${block}.toolUse?.name === ${name}` : `${block}.${key}`;
  return arrowCode(block, annotation, dialect.tagged ? tagged : keyed, at);
}
