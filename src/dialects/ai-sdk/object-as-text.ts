/** In `ai` 4, `generateObject` always forces a tool. `generateText` gets the same object with the schema in the prompt. */
import { freeName, objectCode } from "../../edits/code.js";
import { addItem, prepend, removeItem, replace, splice, append, type Edit } from "../../edits/edit.js";
import { styleAt } from "../../edits/style.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { evaluate } from "../../flow/evaluate.js";
import { follow, readsOf, type Holder } from "../../flow/flow.js";
import { ts } from "../../syntax/compiler.js";
import { keyOf, propertyOf, valueOfProperty } from "../../syntax/nodes.js";
import { declarationOf } from "../../syntax/scope.js";
import { sourceOf } from "../../syntax/source.js";
import type { Change } from "../change.js";
import { sentAt, type Scene } from "./site.js";

const OUTPUT = "experimental_output";
/** `generateText` has nothing like these. */
const UNMATCHED_OPTIONS = ["output", "enum", "schemaDescription", "experimental_repairText"];
const DROPPED_OPTIONS = ["mode", "schemaName"];

/** The name under which the file has an export of `ai`, imported beside `neighbour` if need be. */
function imported(name: string, neighbour: ts.ImportSpecifier): { name: string; edits: Edit[] } {
  const { parent: list } = neighbour;
  const existing = list.elements.find((it) => (it.propertyName ?? it.name).text === name && !it.isTypeOnly);
  if (existing) return { name: existing.name.text, edits: [] };
  const isUsed = (it: string): boolean => sourceOf(list).identifiers.has(it);
  const local = freeName([name, `Ai${name}`], neighbour, isUsed);
  const code = local === name ? name : `${name} as ${local}`;
  return { name: local, edits: [addItem(list as ts.Node as ts.ArrayLiteralExpression, code, neighbour)] };
}

/** Undefined if the result goes anywhere but into reads of its members. */
function renamedReads(call: ts.CallExpression): Edit[] | undefined {
  const frame = anywhereAt(call);
  const { holders, carriers, escapes, gaps } = follow([{ node: call, frame }]);
  const isDeclared = ({ node }: Holder): boolean => (node as Partial<ts.VariableDeclaration>).type !== undefined;
  const isLocal = ({ node }: Holder): boolean => !ts.isReturnStatement(node.parent) && !ts.isArrowFunction(node.parent);
  const isOnlyRead = carriers.length + escapes.length + gaps.length === 0 && holders.every(isLocal);
  if (!isOnlyRead || holders.some(isDeclared) || readsOf(holders, "toJsonResponse").length > 0) return undefined;
  const edits = readsOf(holders, "object").map(({ node }): Edit | undefined => {
    if (ts.isBindingElement(node)) {
      return node.propertyName ? replace(node.propertyName, OUTPUT) : prepend(node, `${OUTPUT}: `);
    }
    const isOwn =
      ts.isPropertyAccessExpression(node) && evaluate(node.expression, frame).every((it) => it.node === call);
    return isOwn ? replace(node.name, OUTPUT) : undefined;
  });
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

function asOutput(schema: ts.ObjectLiteralElementLike, output: string): Edit[] {
  const opening = `${OUTPUT}: ${output}.object(`;
  if (ts.isShorthandPropertyAssignment(schema)) {
    return [splice(schema, schema.getStart(), schema.end, `${opening}${objectCode({ schema: "schema" }, schema)})`)];
  }
  const { pad } = styleAt(schema);
  return [prepend(schema, `${opening}{${pad}`), append(schema, `${pad}})`)];
}

/** Undefined where the call or its readers do not allow it. */
export function objectAsText({ site: { call }, call: request, intent }: Scene): Change[] | undefined {
  const [options] = call.arguments ?? [];
  const specifier = ts.isIdentifier(call.expression) ? declarationOf(call.expression) : undefined;
  if (!ts.isCallExpression(call) || call.typeArguments || !specifier || !ts.isImportSpecifier(specifier))
    return undefined;
  if (!options || !ts.isObjectLiteralExpression(options)) return undefined;
  const schema = propertyOf(options, "schema");
  const isPlain = UNMATCHED_OPTIONS.every((key) => sentAt({ of: [request.body], path: [key] }).length === 0);
  const reads = renamedReads(call);
  if (!schema || !valueOfProperty(schema) || !isPlain || !reads) return undefined;
  const [generateText, output] = [imported("generateText", specifier), imported("Output", specifier)];
  const edits = [
    replace(call.expression, generateText.name),
    ...generateText.edits,
    ...output.edits,
    ...asOutput(schema, output.name),
    ...options.properties.filter((it) => DROPPED_OPTIONS.includes(keyOf(it) ?? "")).map(removeItem),
    ...reads,
  ];
  const message = `\`generateText\` now gets this object: in \`ai\` 4, \`generateObject\` forces a tool, which ${intent.goal.id} rejects.`;
  const effect =
    "In `ai` 4 an object's schema is now only in the prompt, and a reply that does not match it throws. From `ai` 5 on, the API enforces it.";
  return [
    { kind: "edit", at: call, edits, shared: [call], rule: "forced-tool-choice", message },
    { kind: "effect", message: effect },
  ];
}
