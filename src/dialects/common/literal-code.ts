import { objectCode, stringCode } from "../../edits/code.js";
import type { ts } from "../../syntax/compiler.js";
import type { Literal } from "../change.js";

export function isRecord(literal: Literal): literal is Readonly<Record<string, Literal>> {
  return typeof literal === "object" && literal !== null && !Array.isArray(literal);
}

/** `text` writes a string. */
export function literalCode(
  literal: Literal,
  at: ts.Node,
  text: (value: string, at: ts.Node) => string = stringCode,
): string {
  if (typeof literal === "string") return text(literal, at);
  if (literal === null || typeof literal !== "object") return String(literal);
  if (!isRecord(literal)) return `[${literal.map((item) => literalCode(item, at, text)).join(", ")}]`;
  const entries = Object.entries(literal).map(([key, member]): [string, string] => [
    key,
    literalCode(member, at, text),
  ]);
  return entries.length > 0 ? objectCode(Object.fromEntries(entries), at) : "{}";
}
