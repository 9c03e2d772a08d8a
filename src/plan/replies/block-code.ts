import { sdkHas } from "../../claude/sdk.js";
import type { Wanted } from "../../dialects/blocks.js";
import type { Dialect } from "../../dialects/dialect.js";
import { arrowCode, freeName } from "../../edits/code.js";
import { append, prepend, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { accessOn } from "../../syntax/nodes.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Type } from "../../syntax/types.js";

interface Spelling {
  /** Code for the name of the tool that the block must call. */
  tool?: string;
  parameter?: string;
}

/** A callback that picks blocks of a type. `list` is the type that it runs over. */
export function blockTest(dialect: Dialect, type: Wanted, list: Type, at: ts.Node, spelling: Spelling = {}): string {
  const { tool, parameter = "block" } = spelling;
  const block = freeName([parameter, "b", "part"], at);
  const { pad } = styleAt(at);
  const members = dialect.blocks.membersTested(type, Boolean(tool));
  // Without an annotation, a callback over `any` fails `noImplicitAny`.
  const annotation = sourceOf(at).typed && list.has("any") ? `{${pad}${members}${pad}}` : undefined;
  return arrowCode(block, annotation, dialect.blocks.test(block, type, at, tool), at);
}

/** With its return type written out, the compiler takes a callback for no type guard. */
export function withoutNarrowing(test: string): string {
  return test.replace(/^\(?(\w+)\)? =>/, "($1): boolean =>");
}

/** Whether the types let a block's `type` be compared with `"thinking"`. */
export function mayNameThinking({ dialect, sink }: Request, list: Type, at: ts.Node): boolean {
  const block = list.element();
  if (!isChecked(at) || !dialect.blocks.typeKey || block.has("any")) return true;
  if (block.has("external")) return sdkHas(sink.sdk?.version, "thinking");
  return block.lacks("type") || block.member("type").has("string");
}

/** `list` becomes `list.filter(test)`. */
export function filtered(list: ts.Expression, test: string, mayBeMissing = false): Edit[] {
  const call = `${mayBeMissing || accessOn(list)?.questionDotToken ? "?." : "."}filter(${test})`;
  if (ts.isShorthandPropertyAssignment(list.parent)) return [append(list, `: ${list.getText()}${call}`)];
  return ts.isLeftHandSideExpression(list) ? [append(list, call)] : [prepend(list, "("), append(list, `)${call}`)];
}
