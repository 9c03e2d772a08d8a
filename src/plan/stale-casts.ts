/** Takes away what an older SDK's types needed, once the SDK is upgraded. */
import { sdkHas, type SdkFeature } from "../claude/sdk.js";
import { thinkingType } from "../dialects/common/thinking-values.js";
import type { Field } from "../dialects/dialect.js";
import { replace, splice } from "../edits/edit.js";
import { expectedType } from "../flow/expected.js";
import { isNullish } from "../flow/values.js";
import { ts } from "../syntax/compiler.js";
import { unwrap, wrapped } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import type { Job } from "./job.js";

const CONSTANTS: [name: string, field: Field, feature: SdkFeature][] = [
  ["LOW_EFFORT", "effort", "effort"],
  ["NO_THINKING", "thinking", "between_tools"],
];

export function removeStaleCasts(job: Job): void {
  const version = job.request.sink.sdk?.version;
  if (version === undefined) return;
  for (const value of job.request.field("thinking")) {
    const { node } = value;
    const tag = value.kind === "object" ? thinkingType(value) : undefined;
    const cast = node.parent;
    const isStale = (tag === "between_tools" || tag === "adaptive") && sdkHas(version, tag);
    if (!isStale || !ts.isAsExpression(cast) || cast.type.kind !== ts.SyntaxKind.NeverKeyword) continue;
    const expected = expectedType(cast);
    // The project's own type was given the member as `never`, to stay assignable to the old SDK's.
    if (expected?.nodes.some(({ kind }) => kind === ts.SyntaxKind.NeverKeyword)) continue;
    const edit = splice(cast, node.end, cast.end, expected ? "" : " as const");
    job.fix("thinking", node, `Removed a cast: the installed SDK has a type for \`${tag}\`.`, [edit]);
  }
  for (const [name, field, feature] of CONSTANTS) if (sdkHas(version, feature)) inlineConstant(job, name, field);
}

function inlineConstant(job: Job, name: string, field: Field): void {
  const [value] = job.request.field(field).filter((it) => !isNullish(it));
  const declaration = value && ts.findAncestor(value.node, ts.isVariableDeclaration);
  if (declaration?.name.getText() !== name) return;
  const object = declaration.initializer && unwrap(declaration.initializer);
  const [property, ...more] = object && ts.isObjectLiteralExpression(object) ? object.properties : [];
  if (!property || more.length > 0) return;
  for (const use of sourceOf(declaration).identifiers.get(name) ?? []) {
    const spread = wrapped(use).parent;
    if (!ts.isSpreadAssignment(spread) || declarationOf(use) !== declaration || !expectedType(spread.parent)) continue;
    const message = `Wrote \`${name}\` out: the installed SDK has a type for it.`;
    job.fix("thinking", spread, message, [replace(spread, property.getText())]);
  }
}
