/** A change's value as code that the compiler takes at its place. */
import type { ChangeOf, Literal } from "../../dialects/change.js";
import { isRecord, literalCode } from "../../dialects/common/literal-code.js";
import { castCode, stringCode } from "../../edits/code.js";
import { tagCode } from "../../edits/typed.js";
import { expectedType } from "../../flow/expected.js";
import type { Request } from "../../requests/request.js";
import type { ts } from "../../syntax/compiler.js";
import { isChecked, sourceOf } from "../../syntax/source.js";

/** Whether the package's types judge the code at `node`. */
export function isTypedByPackage({ sink }: Request, node: ts.Node): boolean {
  if (!isChecked(node)) return false;
  // A value under the project's own loose type reaches the package only through a cast.
  const isCast = /\bas (any|never|unknown)\b/.test(sink.call.getText().slice(-200));
  const expected = isCast ? expectedType(node) : undefined;
  return !expected?.has("record") && !expected?.has("any");
}

/** Under `exactOptionalPropertyTypes`, an optional key does not take `undefined`. */
export function nothingCode(container: ts.Node): string {
  const { project, path } = sourceOf(container);
  const configs = project.packages.compilerConfigs(path);
  const isExact = configs.some(({ config }) => config.compilerOptions?.exactOptionalPropertyTypes);
  return isExact && isChecked(container) ? castCode("undefined", "never", container) : "undefined";
}

export function needsCast(request: Request, change: ChangeOf<"set">, node: ts.Node): boolean {
  return change.castToNever === true && isTypedByPackage(request, node);
}

export function valueCode(request: Request, change: ChangeOf<"set">, container: ts.Node): string {
  if (needsCast(request, change, container)) return castCode(literalCode(change.value, container), "never", container);
  return literalCode(change.value, container, tagCode);
}

/** For a member added to the project's own type, which must stay assignable to the SDK's. */
export function memberTypeCode(request: Request, change: ChangeOf<"set">, at: ts.Node): string {
  if (!request.sink.sdk || !isRecord(change.value)) return typeCode(change.value, () => "string");
  return needsCast(request, change, at) ? "never" : typeCode(change.value, (text) => stringCode(text, at));
}

function typeCode(json: Literal, ofText: (text: string) => string): string {
  if (json === null) return "null";
  if (typeof json === "string") return ofText(json);
  if (typeof json !== "object") return typeof json;
  if (!isRecord(json)) return `${typeCode(json[0] ?? "", () => "string")}[]`;
  const members = Object.entries(json).map(([key, member]) => `${key}: ${typeCode(member, ofText)}`);
  return `{ ${members.join("; ")} }`;
}

export function tagOf(json: Literal): string | undefined {
  return isRecord(json) && typeof json.type === "string" ? json.type : undefined;
}
