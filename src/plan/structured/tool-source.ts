/** Where a request's tool is written decides how it becomes a format: in place, in its constant, or by reference. */
import { castCode, newVariable, stringCode } from "../../edits/code.js";
import type { Edit } from "../../edits/edit.js";
import { indentAt } from "../../edits/style.js";
import { tagCode } from "../../edits/typed.js";
import { declaredType, expectedType } from "../../flow/expected.js";
import { isPure } from "../../flow/portable.js";
import { Misfit, type Extraction } from "../../requests/extraction.js";
import { foundIn } from "../../syntax/answer.js";
import { ts } from "../../syntax/compiler.js";
import { usesElsewhere } from "../../syntax/globals.js";
import { isInMarkup } from "../../syntax/markup.js";
import { exportedName } from "../../syntax/modules.js";
import { contains, isAccess, unwrap, valueOfProperty } from "../../syntax/nodes.js";
import { declarationOf, referencesTo, type Declaration } from "../../syntax/scope.js";
import { isChecked, sourceOf } from "../../syntax/source.js";
import type { Type } from "../../syntax/types.js";
import {
  formatCode,
  partsOf,
  rewrite,
  schemaByReference,
  schemaFromParts,
  type Descriptions,
  type ToolParts,
} from "./format-code.js";

export interface Format {
  /** The value of `format`, for a line with this indentation. */
  code(indent: string): string;
  /** The parts of the `tools` property that are written again in it. */
  kept: (ts.Node | undefined)[];
  /** The edits outside that property. */
  edits: Edit[];
}

export interface ToolFacts {
  has: Descriptions;
  /** The edits that close the schema's objects. */
  closings: Edit[];
  /** The code that goes with the tool, such as its choice. */
  leaving: readonly ts.Node[];
}

const TAG = "json_schema";
const TOOL_WORD = /tools?(?:_?(?:schema|definition|def|spec))?(?![a-z])/i;

export function formatOf(extraction: Extraction, facts: ToolFacts): Format | Misfit {
  const written = unwrap(valueOfProperty(extraction.tools) as ts.Expression);
  const tool = soleElement(written);
  const format =
    (tool && ts.isObjectLiteralExpression(tool) ? inPlace(extraction, tool, facts) : undefined) ??
    inConstant(tool ?? written, extraction, facts) ??
    byReference(tool ?? written, extraction, facts, tool === undefined);
  return format ?? new Misfit("its tool has no name of its own that the format could refer to", extraction.tools);
}

function soleElement(list: ts.Expression): ts.Expression | undefined {
  const [first, ...rest] = ts.isArrayLiteralExpression(list) ? list.elements : [];
  return first && rest.length === 0 ? unwrap(first) : undefined;
}

function keptOf({ schema, description, title }: ToolParts): Format["kept"] {
  return [schema, description, title];
}

function outside(tool: ts.Node, closings: readonly Edit[]): Edit[] {
  return closings.filter(({ at }) => !contains(tool, at));
}

function inPlace(
  { object, tools }: Extraction,
  tool: ts.ObjectLiteralExpression,
  facts: ToolFacts,
): Format | undefined {
  const parts = partsOf(tool);
  const schema = parts && schemaFromParts(parts, facts.has, facts.closings);
  if (!schema) return undefined;
  return {
    code: (indent) => formatCode(schema, tagCode(TAG, object), indent, tools),
    kept: keptOf(parts),
    edits: outside(tool, facts.closings),
  };
}

/** A constant that serves this request alone becomes its format. */
function inConstant(use: ts.Expression, { tool: { node: tool } }: Extraction, facts: ToolFacts): Format | undefined {
  const constant = ts.isIdentifier(use) ? declarationOf(use) : undefined;
  if (!constant || !ts.isVariableDeclaration(constant) || !constant.initializer) return undefined;
  const value = unwrap(constant.initializer);
  const isTool = (soleElement(value) ?? value) === tool && ts.isObjectLiteralExpression(tool);
  const parts = isTool && isUsedOnlyIn(constant, [use, ...facts.leaving]) ? partsOf(tool) : undefined;
  const schema = parts && schemaFromParts(parts, facts.has, facts.closings);
  if (!schema) return undefined;
  const name = formatName(constant);
  const code = formatCode(schema, castCode(stringCode(TAG, tool), "const", tool), indentAt(constant), constant);
  return {
    code: () => name,
    kept: [use],
    edits: [...rewrite(constant, `${name} = ${code}`, keptOf(parts)), ...outside(tool, facts.closings)],
  };
}

function isUsedOnlyIn(constant: Declaration, places: readonly ts.Node[]): boolean {
  if (exportedName(constant) !== undefined || isInMarkup(sourceOf(constant), constant.name.text)) return false;
  const elsewhere = usesElsewhere(constant, []);
  const isThere = (use: ts.Node): boolean => places.some((place) => contains(place, use));
  return elsewhere.complete && foundIn(elsewhere).length === 0 && referencesTo(constant).every(isThere);
}

/** `DRAFT_TOOL` becomes `DRAFT_FORMAT`, and `draftTool` becomes `draftFormat`. */
function formatName(constant: Declaration): string {
  const { text } = constant.name;
  const renamed = text.replace(TOOL_WORD, (word) => {
    if (word === word.toUpperCase()) return "FORMAT";
    return word.startsWith("T") ? "Format" : "format";
  });
  return renamed === text ? text : newVariable([renamed], constant.parent.parent, constant);
}

function byReference(
  use: ts.Expression,
  extraction: Extraction,
  facts: ToolFacts,
  isList: boolean,
): Format | undefined {
  if (!(ts.isIdentifier(use) || isAccess(use)) || !isPure(use)) return undefined;
  const { object, tools, tool } = extraction;
  if (isChecked(use) && (isList || ![declaredType(use), expectedType(tool.node)].every(showsSchema))) return undefined;
  const schema = schemaByReference(use.getText() + (isList ? "[0]" : ""), facts.has, tools);
  return {
    code: (indent) => formatCode(schema, tagCode(TAG, object), indent, tools),
    kept: [use],
    edits: facts.closings,
  };
}

/** The SDK's union of all kinds of tool has no `input_schema`. */
function showsSchema(type: Type | undefined): boolean {
  return (type?.shapes ?? []).every((shape) =>
    shape.kind === "external" ? /^(Beta)?Tool$/.test(shape.name) : /^(any|members)$/.test(shape.kind),
  );
}
