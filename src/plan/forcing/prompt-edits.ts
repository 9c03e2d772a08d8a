/** The ways to get a sentence into a request: in `system`, as a last turn, or in the stored history. */
import { escaped, keyCode, objectCode, operandCode, stringCode, templateInside, type Part } from "../../edits/code.js";
import { addItem, insertBefore, replace, splice, unitOf, wrapValue, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { addProperty, allowKey, anchorIn, tagCode } from "../../edits/typed.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { isPushedTo } from "../../flow/arrays.js";
import { scalarsOf } from "../../flow/compute.js";
import { evaluate, isString } from "../../flow/evaluate.js";
import { declaredType } from "../../flow/expected.js";
import { isPortable, isPure } from "../../flow/portable.js";
import { commonHoles, commonSlots, isNullish, type Hole, type Slot } from "../../flow/values.js";
import type { Request } from "../../requests/request.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, operatorOf, unwrap } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import type { Board } from "../board.js";
import { bestFirst } from "../place/sites.js";

export interface Sentence {
  parts: Part[];
  condition: string | undefined;
}

/** The sentences for a place and the node whose users they reach; undefined if they cannot be written there. */
export type Speaker = (place: ts.Node, shared: ts.Node) => Sentence[] | undefined;

export interface Option {
  level: number | undefined;
  edits(): Edit[] | undefined;
}

export function inSystem(request: Request, speak: Speaker, board: Board): Option[] {
  const values = request.field("system");
  const atSlots = upToLookup(commonSlots(values)).map((slot) => ({
    level: request.levelOf(slot.frame),
    edits: () => {
      const sentences = speak(slot.guard ?? slot.node, slot.node);
      return sentences && extendSystem(request, slot, sentences);
    },
  }));
  const holes = values.every(isNullish) ? bestFirst(commonHoles(values), board) : [];
  const atHoles = holes.map((hole) => ({
    level: request.levelOf(hole.frame),
    edits: () => {
      const sentences = speak(hole.object, hole.object);
      return sentences && addSystem(request, hole, sentences);
    },
  }));
  return [...atSlots, ...atHoles];
}

/** A key that is known only at run time may miss its table, and a sentence in a row would then not be sent. */
function upToLookup(slots: readonly Slot[]): Slot[] {
  const last = slots.findIndex(({ value, frame }) => {
    const node = unwrap(initializerOf(value) ?? value);
    return ts.isElementAccessExpression(node) && scalarsOf(node.argumentExpression, frame) === undefined;
  });
  return slots.slice(0, last < 0 ? undefined : last + 1);
}

function initializerOf(value: ts.Expression): ts.Expression | undefined {
  if (!ts.isIdentifier(value)) return undefined;
  return (declarationOf(value) as Partial<ts.VariableDeclaration> | undefined)?.initializer;
}

function blockCode({ dialect }: Request, parts: readonly Part[], at: ts.Node, inSpread = false): string {
  const type = inSpread ? tagCode("text", at.getSourceFile().endOfFileToken) : tagCode("text", at);
  return objectCode({ ...(dialect.blocks.typeKey && { type }), text: stringCode(parts, at) }, at);
}

function addSystem(request: Request, { object, key }: Hole, sentences: readonly Sentence[]): Edit[] | undefined {
  const { takesPlainText } = request.dialect;
  const after = anchorIn(object, ["model", "modelId", "max_tokens", "maxTokens", "temperature", "thinking"]);
  const edits = sentences.map(({ parts, condition }) => {
    const code = takesPlainText ? stringCode(parts, object) : `[${blockCode(request, parts, object)}]`;
    const type = takesPlainText ? "string" : "{ text: string }[]";
    if (!condition) return addProperty(object, key, code, type, after);
    const widened = allowKey(object, key, type);
    return (
      widened && [addItem(object, `...(${condition} ? ${objectCode({ [key]: code }, object)} : {})`, after), ...widened]
    );
  });
  return edits.every((it) => it !== undefined) ? edits.flat() : undefined;
}

/** Whether the slot holds a string or blocks for all callers, and whether it can be empty. */
function shapeOf({ value, guard }: Slot): { kind: "string" | "blocks" | undefined; optional: boolean } {
  const values = evaluate(value, anywhereAt(value));
  const declared = declaredType(value);
  const present = values.filter((it) => !isNullish(it));
  const isBlocks =
    declared?.isArray ||
    (present.length > 0 && present.every((it) => it.kind === "array" || (it.kind === "unknown" && it.type?.isArray)));
  const isText =
    declared?.shapes.length && !declared.has("any") ? declared.isString : present.length > 0 && present.every(isString);
  // A lookup or an environment variable can be missing, whatever its type says.
  const isLookup = (node: ts.Node): boolean =>
    (ts.isElementAccessExpression(node) && keyOf(node) === undefined) || /^[\w.]*\benv\b[\w.]*$/.test(node.getText());
  const isUnsure =
    isLookup(unwrap(initializerOf(value) ?? value)) ||
    present.some((it) => it.kind === "unknown" && it.type?.mayBeMissing);
  const optional = guard !== undefined || present.length < values.length || isUnsure || declared?.mayBeMissing === true;
  return { kind: isBlocks ? "blocks" : isText ? "string" : undefined, optional };
}

function extendSystem(request: Request, slot: Slot, sentences: readonly Sentence[]): Edit[] | undefined {
  const { kind, optional } = shapeOf(slot);
  const { value, guard, node } = slot;
  const [only] = sentences;
  if (kind === "blocks") {
    const items = sentences.map(({ parts, condition }) =>
      condition
        ? `...(${condition} ? [${blockCode(request, parts, value, true)}] : [])`
        : blockCode(request, parts, value),
    );
    return guard ? undefined : extendList(value, items, optional);
  }
  if (kind !== "string" || !only) return undefined;
  if (optional) {
    const suffix = `, ${stringCode(only.parts, value)}].filter(Boolean).join(${stringCode("\n\n", value)})`;
    if (only.condition || (guard && !ts.isSpreadAssignment(guard))) return undefined;
    return guard
      ? [replace(guard, `${keyCode(keyOf(node) ?? "", guard)}: [${value.getText()}${suffix}`)]
      : wrapValue(value, "[", suffix);
  }
  const parts = sentences.flatMap(({ parts: words, condition }): Part[] =>
    condition
      ? [{ code: `${condition} ? ${stringCode(["\n\n", ...words], value)} : ${stringCode("", value)}` }]
      : ["\n\n", ...words],
  );
  return appendText(value, parts);
}

function appendText(value: ts.Expression, parts: readonly Part[]): Edit[] {
  const last = ts.isBinaryExpression(value) && operatorOf(value) === "+" ? value.right : value;
  const isPlain = parts.every((part) => typeof part === "string");
  if (ts.isTemplateLiteral(last)) {
    const { eol } = styleAt(last);
    const inside = templateInside(parts);
    const paragraph = last.getText().includes("\n")
      ? inside.replace(/^\\n\\n/, /\n\s*`$/.test(last.getText()) ? eol : eol + eol)
      : inside;
    return [splice(last, last.end - 1, last.end - 1, paragraph)];
  }
  if (ts.isStringLiteral(last) && isPlain)
    return [splice(last, last.end - 1, last.end - 1, escaped(parts.join(""), last.getText()[0] as string))];
  if (last !== value || ts.isStringLiteral(value) || value.getText().includes("\n")) {
    const isLoose = last === value && operandCode(value) !== value.getText();
    return wrapValue(
      value,
      isLoose ? "(" : "",
      `${isLoose ? ")" : ""} + ${parts.length === 1 && typeof parts[0] === "object" ? `(${parts[0].code})` : stringCode(parts, value)}`,
    );
  }
  return wrapValue(value, "`${", `}${templateInside(parts)}\``);
}

function extendList(value: ts.Expression, items: readonly string[], optional: boolean): Edit[] {
  const list = unwrap(value);
  if (ts.isArrayLiteralExpression(list)) return items.map((item) => addItem(list, item, list.elements.at(-1)));
  // What it is cast to may also be a string, which cannot be spread into blocks.
  if (ts.isAssertionExpression(value) && !declaredType(value)?.isArray)
    return extendList(value.expression, items, optional);
  const isLoose = optional && operandCode(value) !== value.getText();
  const close = optional ? `${isLoose ? ")" : ""} ?? [])` : "";
  return wrapValue(value, `[...${optional ? "(" : ""}${isLoose ? "(" : ""}`, `${close}, ${items.join(", ")}]`);
}

function turnCode(parts: readonly Part[], container: ts.Node): string {
  return objectCode({ role: tagCode("user", container), content: stringCode(parts, container) }, container);
}

/** The API joins consecutive user turns. Converse does not. */
export function inExtraTurn(request: Request, speak: Speaker): Option[] {
  const slots = request.dialect.takesPlainText ? commonSlots(request.field("messages")) : [];
  return slots.map(({ node, value, frame, guard }) => ({
    level: request.levelOf(frame),
    edits: () => {
      const turns = speak(node, node)?.map(({ parts, condition }) =>
        condition
          ? `...(${condition} ? [${turnCode(parts, value.getSourceFile().endOfFileToken)}] : [])`
          : turnCode(parts, unwrap(value)),
      );
      return guard ? undefined : turns && extendList(value, turns, false);
    },
  }));
}

/** Pushes the sentence onto the history itself, so that later turns send it again. */
export function inHistory(request: Request, speak: Speaker): Option[] {
  const lists = request.field("messages");
  const isGrown = request.dialect.takesPlainText && lists.every(isPushedTo);
  return (isGrown ? commonSlots(lists) : []).map(({ node, value: written, frame }) => ({
    level: request.levelOf(frame),
    edits: () => {
      const [unit, value] = [unitOf(node), unwrap(written)];
      const isList =
        (ts.isIdentifier(value) || ts.isPropertyAccessExpression(value)) && isPure(written) && isPortable(value, unit);
      const pushes = speak(unit, node)?.map(({ parts, condition }) => {
        const turn = objectCode({ role: stringCode("user", node), content: stringCode(parts, node) }, node);
        return `${condition ? `if (${condition}) ` : ""}${value.getText()}.push(${turn})${styleAt(node).semi}`;
      });
      return isList && pushes ? insertBefore(unit, pushes.join("\n")) : undefined;
    },
  }));
}
