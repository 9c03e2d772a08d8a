/** Defaults that are written beside a setting which is read at run time. */
import { remember } from "../model/remember.js";
import { ts } from "../syntax/compiler.js";
import { asMethodCall, callTaking, descendants, dottedName, isWrapper, keyOf, type CallNode } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { sourceOf, type Source } from "../syntax/source.js";

/** The `"fallback"` in `config.get("KEY", "fallback")`. */
export function defaultOfRead(call: CallNode): ts.Expression | undefined {
  const [key, fallback, ...more] = call.arguments ?? [];
  const reads = /(?:\.get(?:String)?|[eE]nv)$/.test(dottedName(call.expression));
  return reads && key && ts.isStringLiteralLike(key) && more.length === 0 ? fallback : undefined;
}

/** The key in `KEY: z.string().default("fallback")`, for that fallback. More calls may stand around it. */
export function keyWithDefault(fallback: ts.Node): string | undefined {
  const method = asMethodCall(callTaking(fallback));
  if (method?.name !== "default" || !isStringSchema(method.receiver)) return undefined;
  const isPartOfSchema = (node: ts.Node): boolean =>
    ts.isCallExpression(node) || ts.isPropertyAccessExpression(node) || isWrapper(node);
  const property = ts.findAncestor(method.call, (it) => !isPartOfSchema(it));
  return property && ts.isPropertyAssignment(property) ? keyOf(property) : undefined;
}

/** `z.string().min(1)`, or a constant that is one. */
function isStringSchema(schema: ts.Expression): boolean {
  const [root] = descendants(schema, ts.isIdentifier);
  const declaration = root && declarationOf(root);
  const named = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  return [schema, named].some((it) => it?.getText().includes(".string("));
}

/** The default that a schema in the file of `parsed` gives `key`. */
export function defaultInSchema(parsed: ts.Node, key: string): ts.Expression | undefined {
  const source = sourceOf(parsed);
  return remember(defaultsBySource, source, () => schemaDefaultsIn(source)).get(key);
}

const defaultsBySource = new WeakMap<Source, Map<string | undefined, ts.Expression>>();

function schemaDefaultsIn({ identifiers }: Source): Map<string | undefined, ts.Expression> {
  const calls = (identifiers.get("default") ?? []).map(({ parent }) => parent.parent);
  const fallbacks = calls.flatMap((call) => (call && ts.isCallExpression(call) ? (call.arguments[0] ?? []) : []));
  // Where a key has several, the first counts.
  return new Map(fallbacks.toReversed().map((it) => [keyWithDefault(it), it]));
}
