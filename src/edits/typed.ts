/** Edits that also keep the compiler content, by widening the project's own types. */
import { expectedType } from "../flow/expected.js";
import { isPure } from "../flow/portable.js";
import type { Slot } from "../flow/values.js";
import { ts } from "../syntax/compiler.js";
import { descendants, enclosingFunction, isAssignment, keyOf, operatorOf, unwrap } from "../syntax/nodes.js";
import { declarationOf } from "../syntax/scope.js";
import { sourceOf } from "../syntax/source.js";
import { type Members, type Shape, type Type } from "../syntax/types.js";
import { castCode, keyCode, stringCode } from "./code.js";
import { addItem, append, removeItem, removeStatement, splice, type Edit } from "./edit.js";
import { indentAt, lineEndAfter, startsLine, styleAt } from "./style.js";

/** Adds an optional member to an interface or a type literal. */
export function addMember(declaration: Members, key: string, type: string): Edit[] {
  const style = styleAt(declaration);
  const { text } = sourceOf(declaration);
  const last = declaration.members.at(-1);
  const member = `${key}?: ${type}`;
  if (!last) return [splice(declaration, declaration.end - 1, declaration.end - 1, ` ${member}; `)];
  const separator = /[;,]$/.exec(last.getText())?.[0] ?? "";
  const lineEnd = startsLine(last) ? lineEndAfter(text, last.end) : undefined;
  if (lineEnd !== undefined)
    return [splice(declaration, lineEnd, lineEnd, style.eol + indentAt(last) + member + separator)];
  return [splice(declaration, last.end, last.end, separator ? ` ${member}${separator}` : `; ${member}`)];
}

/** Makes the type that an object literal is checked against allow a key. Undefined if it rules the key out. */
export function allowKey(object: ts.Node, key: string, type: string): Edit[] | undefined {
  const expected = sourceOf(object).typed ? expectedType(object) : undefined;
  if (expected?.shapes.some((shape) => shape.hides?.(key))) return undefined;
  const [declaration] = expected?.declarations ?? [];
  return declaration && expected?.lacks(key) ? addMember(declaration, key, type) : [];
}

export function addProperty(
  object: ts.ObjectLiteralExpression,
  key: string,
  code: string,
  type: string,
  after: ts.Node | undefined,
): Edit[] | undefined {
  const widened = allowKey(object, key, type);
  return widened && [addItem(object, `${keyCode(key, object)}: ${code}`, after), ...widened];
}

/** The last of `keys` that comes before any spread, so that a spread can still override what follows it. */
export function anchorIn(object: ts.ObjectLiteralExpression, keys: readonly string[]): ts.Node | undefined {
  // A constant is the same for all, and is known not to have the key.
  const isConstant = (expression: ts.Expression): boolean => {
    const declaration = ts.isIdentifier(expression) ? declarationOf(expression) : undefined;
    return declaration !== undefined && !enclosingFunction(declaration);
  };
  const spread = object.properties.findIndex((it) => ts.isSpreadAssignment(it) && !isConstant(it.expression));
  const leading = spread < 0 ? object.properties : object.properties.slice(0, spread);
  return (
    leading.findLast((property) => keys.includes(keyOf(property) ?? "")) ??
    leading.findLast(ts.isSpreadAssignment) ??
    leading.at(-1)
  );
}

/** A string that keeps its literal type within `container`. */
export function tagCode(tag: string, container: ts.Node): string {
  const code = stringCode(tag, container);
  const isConst = ts.findAncestor(
    container,
    (node) => ts.isAssertionExpression(node) && ts.isConstTypeReference(node.type),
  );
  return isConst || expectedType(container) ? code : castCode(code, "const", container);
}

/** Makes each of `types` take `{ type: tag }` too. */
export function allowTag(types: readonly Type[], tag: string): Edit[] {
  return types.flatMap((type) => {
    const [node] = type.nodes;
    const takesTag = (declaration: Members): boolean => {
      const isOptional = (member: ts.TypeElement): boolean =>
        keyOf(member) === "type" || member.questionToken !== undefined || !member.name;
      const own = (declaration.members.find((member) => keyOf(member) === "type") as ts.PropertySignature | undefined)
        ?.type;
      return (
        declaration.members.every(isOptional) && new RegExp(`\\bstring\\b|["']${tag}["']`).test(own?.getText() ?? "")
      );
    };
    // The SDK has one type per kind of choice and of thinking, and a union of them under the bare name.
    const isNarrow = (shape: Shape): boolean =>
      shape.kind === "members"
        ? !takesTag(shape.node)
        : shape.kind === "external" && /(ToolChoice(Tool|Any)|ThinkingConfig(Enabled|Disabled))$/.test(shape.name);
    const objects = type.shapes.filter(({ kind }) => kind !== "literal");
    if (!node || objects.length === 0 || !objects.every(isNarrow)) return [];
    const { pad } = styleAt(node);
    return [append(node, ` | {${pad}type: ${stringCode(tag, node)}${pad}}`)];
  });
}

/** Removes the statement, and an `if` that it would leave empty. */
export function removeAssignment({ parent: statement, left }: ts.BinaryExpression): Edit[] | undefined {
  if (!ts.isExpressionStatement(statement) || descendants(left, isAssignment).length > 0) return undefined;
  const block = statement.parent;
  const { parent } = ts.isBlock(block) && block.statements.length === 1 ? block : statement;
  const isWholeIf = ts.isIfStatement(parent) && !parent.elseStatement && isPure(parent.expression);
  return [removeStatement(isWholeIf ? parent : statement)];
}

/** Makes the type that a property's object is checked against allow it to be missing. */
export function allowAbsence(property: ts.Node): Edit[] {
  const isTyped = ts.isObjectLiteralElement(property) && sourceOf(property).typed;
  const required = isTyped ? expectedType(property.parent)?.member(keyOf(property) ?? "") : undefined;
  const members = required ? required.nodes.map(({ parent }) => parent).filter(ts.isPropertySignature) : [];
  return members.filter(({ questionToken }) => !questionToken).map(({ name }) => append(name, "?"));
}

/** Takes a slot away, with the `if` or the conditional spread that would be left empty. */
export function removeSlot({ node, guard }: Slot): Edit[] | undefined {
  if (guard) return [ts.isSpreadAssignment(guard) ? removeItem(guard) : removeStatement(guard)];
  if (ts.isBinaryExpression(node)) return removeAssignment(node);
  const object = node.parent as ts.ObjectLiteralExpression;
  const expected = sourceOf(node).typed ? expectedType(object) : undefined;
  // No `?` on the member would take `Required` back.
  if (expected?.shapes.some(({ requiresAll }) => requiresAll)) return undefined;
  const madeOptional = allowAbsence(node);
  const spread = ts.findAncestor(object, ts.isSpreadAssignment);
  const choice = spread && unwrap(spread.expression);
  const isEmptyOrOwn = (arm: ts.Expression): boolean => unwrap(arm) === object || /^\{\s*\}$/.test(arm.getText());
  const leavesNothing =
    choice &&
    object.properties.length === 1 &&
    (ts.isConditionalExpression(choice)
      ? [choice.whenTrue, choice.whenFalse].every(isEmptyOrOwn)
      : isEmptyOrOwn(ts.isBinaryExpression(choice) && operatorOf(choice) === "&&" ? choice.right : choice));
  // Code that reads the member was written for one that is always there.
  const isRead = madeOptional.some(({ at }) =>
    sourceOf(at)
      .identifiers.get(keyOf(node) ?? "")
      ?.some(({ parent }) => ts.isPropertyAccessExpression(parent) || ts.isBindingElement(parent)),
  );
  return isRead ? undefined : [removeItem(leavesNothing ? spread : node), ...madeOptional];
}
