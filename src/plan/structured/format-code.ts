/** The code of an output format that says what a tool said. */
import { keyCode, operandCode, stringCode } from "../../edits/code.js";
import { addItem, commentsIn, splice, wrapValue, type Edit } from "../../edits/edit.js";
import { renderEdits } from "../../edits/render.js";
import { applySplices, shifted } from "../../edits/splices.js";
import { fits, indentAt, layOut, styleAt } from "../../edits/style.js";
import { ts } from "../../syntax/compiler.js";
import { contains, descendants, propertyOf, unwrap, valueOfProperty } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";

/** Writes the schema for a line that has this indentation. */
export type SchemaCode = (indent: string) => string;

/** What some request through the code has, so that the code must allow for it. */
export interface Descriptions {
  ofTool: boolean;
  ofSchema: boolean;
}

/** Stands for the description while the schema around it is laid out. */
const DESCRIPTION = "\u0001";

/** An object literal whose members are written for the level below `indent`. */
export function blockCode(members: readonly string[], indent: string, at: ts.Node): string {
  const { eol, indent: step, trailingCommas } = styleAt(at);
  const lines = members.map((member) => eol + indent + step + member).join(",");
  return `{${lines}${trailingCommas ? "," : ""}${eol}${indent}}`;
}

function lineCode(members: readonly string[], at: ts.Node): string {
  const { pad } = styleAt(at);
  return `{${pad}${members.join(", ")}${pad}}`;
}

function objectOf(members: readonly string[], indent: string, at: ts.Node): string {
  const line = lineCode(members, at);
  const isShort = !line.includes("\n") && fits(`${indent}schema: ${line},`, at.getSourceFile().endOfFileToken);
  return isShort ? line : blockCode(members, indent, at);
}

/** The code of `node`, for a line with another indentation. The lines of a template are its text, and stay. */
function reindented(node: ts.Node, indent: string, code = node.getText()): string {
  const hasLines = descendants(node, ts.isTemplateLiteral).some((it) => it.getText().includes("\n"));
  return hasLines ? code : code.replace(new RegExp(`\\n${indentAt(node)}(?![\\r\\n])`, "g"), `\n${indent}`);
}

function bothDescriptions(first: string, schema: string, at: ts.Node): string {
  return `${keyCode("description", at)}: [${first}, ${schema}.description].filter(Boolean).join(${stringCode("\n\n", at)})`;
}

/** For a tool that stays where it is, under the name or path `tool`. */
export function schemaByReference(tool: string, has: Descriptions, at: ts.Node): SchemaCode {
  const schema = `${tool}.input_schema`;
  const description = has.ofSchema
    ? bothDescriptions(`${tool}.description`, schema, at)
    : `${keyCode("description", at)}: ${tool}.description`;
  return (indent) => (has.ofTool ? objectOf([`...${schema}`, description], indent, at) : schema);
}

/** The parts of a tool's literal that live on in the format. */
export interface ToolParts {
  schema: ts.Expression;
  description: ts.ObjectLiteralElementLike | undefined;
  /** A name that callers choose says what they want, and its parameter stays in use. */
  title: ts.Expression | undefined;
}

function isGiven(value: ts.Expression): boolean {
  return descendants(value, ts.isIdentifier).some((name) => ts.findAncestor(declarationOf(name), ts.isParameter));
}

export function partsOf(tool: ts.ObjectLiteralExpression): ToolParts | undefined {
  const schema = valueOfProperty(propertyOf(tool, "input_schema"));
  const name = valueOfProperty(propertyOf(tool, "name"));
  if (!schema || !name || !tool.properties.every(valueOfProperty)) return undefined;

  return { schema, description: propertyOf(tool, "description"), title: isGiven(name) ? name : undefined };
}

/** For a tool whose literal goes. Those of `closings` that lie inside it are made in the code. */
export function schemaFromParts(
  parts: ToolParts,
  has: Descriptions,
  closings: readonly Edit[],
): SchemaCode | undefined {
  const { schema, description, title } = parts;
  const root = unwrap(schema);
  const titles = title ? [`${keyCode("title", schema)}: ${title.getText()}`] : [];
  if (ts.isObjectLiteralExpression(root)) return schemaFromLiteral(parts, root, titles, has, closings);
  const said = valueOfProperty(description);
  const joins = said !== undefined && has.ofSchema;
  if (closings.some(({ at }) => contains(schema, at)) || (joins && !ts.isIdentifier(schema))) return undefined;
  return (indent) => {
    if (!description && !title) return reindented(schema, indent);
    const own = description ? [reindented(description, indent + styleAt(schema).indent)] : [];
    const described = joins ? [bothDescriptions(said.getText(), schema.getText(), schema)] : own;
    return objectOf([...titles, `...${operandCode(schema)}`, ...described], indent, schema);
  };
}

function schemaFromLiteral(
  { schema, description }: ToolParts,
  root: ts.ObjectLiteralExpression,
  titles: readonly string[],
  has: Descriptions,
  closings: readonly Edit[],
): SchemaCode | undefined {
  const own = valueOfProperty(propertyOf(root, "description"));
  const said = valueOfProperty(description);
  // What is joined with `+` must be there for every caller.
  if (said && has.ofSchema && (!own || isGiven(said))) return undefined;
  const add = (code: string): Edit => addItem(root, code, propertyOf(root, "type"));
  const edits = propertyOf(root, "title") ? [] : titles.map(add);
  // As long as the description, so that a line which it overfills is broken.
  const filler = DESCRIPTION.repeat(description?.getText().length ?? 0);
  if (said && own) {
    const close = operandCode(own) === own.getText() ? "" : ")";
    edits.push(...wrapValue(own, `${filler} + ${stringCode("\n\n", own)} + ${close && "("}`, close));
  } else if (said) {
    edits.push(add(filler));
  }
  const { splices } = renderEdits([...edits, ...closings.filter(({ at }) => contains(schema, at))]);
  const code = applySplices(schema.getText(), shifted(splices, -schema.getStart()));
  return (indent) => {
    const moved = reindented(schema, indent, code);
    if (!description || !said) return moved;
    return moved.replace(filler, () =>
      own ? operandCode(said) : reindented(description, indent + styleAt(root).indent),
    );
  };
}

/** `{ type: "json_schema", schema }`, with the comments of `replaced` that its parts do not bring along. */
export function formatCode(schema: SchemaCode, tag: string, indent: string, replaced: ts.Node): string {
  const style = styleAt(replaced);
  const inner = indent + style.indent;
  const code = schema(inner);
  const squeezed = (text: string): string => text.replace(/\s+/g, "");
  const comments = commentsIn(replaced)
    .filter((comment) => !squeezed(code).includes(squeezed(comment)))
    .map((comment) => comment.trim() + layOut("\n", inner, style));
  const type = `${comments.join("")}${keyCode("type", replaced)}: ${tag}`;
  return blockCode([type, code === "schema" ? code : `${keyCode("schema", replaced)}: ${code}`], indent, replaced);
}

/** Replaces all of `node`. The parts in `kept` are written again in `code`, so what they refer to stays in use. */
export function rewrite(node: ts.Node, code: string, kept: readonly (ts.Node | undefined)[]): Edit[] {
  const parts = kept.filter((it) => it !== undefined);
  const bounds = [node, ...parts].flatMap((it) => [it.getStart(), it.end]);
  const offsets = [...new Set(bounds)].sort((a, b) => a - b);
  return offsets.slice(1).map((end, index) => {
    const start = offsets[index] as number;
    const moves = parts.some((it) => it.getStart() <= start && end <= it.end);
    return { ...splice(node, start, end, index === 0 ? code : ""), moves };
  });
}
