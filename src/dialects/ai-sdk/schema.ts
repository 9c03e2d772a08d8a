/** What in a schema keeps it from being sent as an output format. */
import { evaluate } from "../../flow/evaluate.js";
import { isNullish, type Frame, type Value } from "../../flow/values.js";
import { ts } from "../../syntax/compiler.js";
import { asMethodCall, isCall, isFunction, keyOf, propertyOf, valueOfProperty } from "../../syntax/nodes.js";

/** `open` takes keys that it does not list; `skippable` has an optional key before a required one; `unseen` may be anything. */
export type Trait = "open" | "limits" | "recursive" | "skippable" | "unseen";

const OPEN_METHODS = /^(?:record|partialRecord|looseObject|passthrough|loose|catchall|any|unknown|json|map)$/;
const LIMIT_METHODS =
  /^(?:min|max|length|gte?|lte?|int|(?:non)?(?:positive|negative)|nonempty|multipleOf|(?:min|max)\w+)$/;
const LIMIT_KEYWORDS = /^(?:(?:min|max)(?:imum|Length|Items)|exclusiveM\w+|multipleOf|uniqueItems)$/;
/** Their arguments are no part of the schema's shape. */
const TAKES_NO_SCHEMA =
  /^(?:describe|meta|default|catch|refine|superRefine|transform|enum|nativeEnum|literal|regex|pick|omit)$/;

export function traitsOf(schema: readonly Value[]): Set<Trait> {
  const traits = new Set<Trait>();
  const seen = new Set<ts.Node>();

  const visitValue = (value: Value): void => {
    if (value.kind === "unknown") traits.add("unseen");
    if (value.kind === "unknown" || isNullish(value) || seen.has(value.node)) return;
    seen.add(value.node);
    const { node, frame } = value;
    // The value of a name that is imported from a package, or of a member, stands at that name.
    if (ts.isPropertyAccessExpression(node)) visit(node.expression, frame);
    else if (!ts.isIdentifier(node)) visit(node, frame);
  };

  const visit = (node: ts.Node, frame: Frame): void => {
    if (ts.isTypeNode(node)) return;
    if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) return evaluate(node, frame).forEach(visitValue);
    if (isCall(node)) return visitCall(node, frame);
    if (ts.isObjectLiteralExpression(node) && isOpenObject(node)) traits.add("open");
    if (ts.isGetAccessor(node)) traits.add("recursive");
    const member = valueOfProperty(node);
    if (member && ts.isNumericLiteral(member) && LIMIT_KEYWORDS.test(keyOf(node) ?? "")) traits.add("limits");
    if (member) return keyOf(node) === "description" && !isCall(member) ? undefined : visit(member, frame);
    if (isFunction(node)) return node.body && visit(node.body, frame);
    ts.forEachChild(node, (child) => visit(child, frame));
  };

  const visitCall = (call: ts.CallExpression | ts.NewExpression, frame: Frame): void => {
    const results = evaluate(call, frame);
    if (results.some(({ node }) => node !== call)) return results.forEach(visitValue);
    const method = asMethodCall(call);
    const name = method?.name ?? call.expression.getText();
    if (name === "lazy") traits.add("recursive");
    if (name === "object" && hasSkippableKey(call.arguments?.[0])) traits.add("skippable");
    if (OPEN_METHODS.test(name)) traits.add("open");
    if (LIMIT_METHODS.test(name)) traits.add("limits");
    visit(method?.receiver ?? call.expression, frame);
    if (TAKES_NO_SCHEMA.test(name) || LIMIT_METHODS.test(name)) return;
    for (const argument of call.arguments ?? []) visit(argument, frame);
  };

  schema.forEach(visitValue);
  return traits;
}

function hasSkippableKey(shape: ts.Expression | undefined): boolean {
  if (!shape || !ts.isObjectLiteralExpression(shape)) return false;
  const isOptional = (value: ts.Node | undefined): boolean => {
    const method = asMethodCall(value);
    return method !== undefined && (["optional", "nullish"].includes(method.name) || isOptional(method.receiver));
  };
  const optionals = shape.properties.map((property) => isOptional(valueOfProperty(property)));
  return optionals.includes(true) && optionals.indexOf(true) < optionals.lastIndexOf(false);
}

/** In JSON Schema. */
function isOpenObject(object: ts.ObjectLiteralExpression): boolean {
  const written = (key: string): ts.Expression | undefined => valueOfProperty(propertyOf(object, key));
  if (!/^["']object["']/.test(written("type")?.getText() ?? "")) return false;
  const more = written("additionalProperties");
  return more ? more.kind !== ts.SyntaxKind.FalseKeyword : !written("properties");
}
