/** The edits that make one tool strict, and the other uses of its schema that forbid them. */
import { type Edit } from "../../edits/edit.js";
import { addProperty } from "../../edits/typed.js";
import { anywhereAt } from "../../flow/anywhere.js";
import { followFar, type FarFlow } from "../../flow/far.js";
import type { Holder } from "../../flow/flow.js";
import { remember } from "../../model/remember.js";
import { isLogCall } from "../../requests/replies/logging.js";
import type { JudgedTool } from "../../requests/tools/strictness.js";
import { ts } from "../../syntax/compiler.js";
import {
  callTaking,
  dottedName,
  enclosingFunction,
  keyOf,
  propertyOf,
  valueOfProperty,
  wrapped,
} from "../../syntax/nodes.js";
import type { Board } from "../board.js";

export const RULE = "strict-tool";

/** The edits that make a tool strict, or why there are none. */
export function closeSchema(tool: JudgedTool, board: Board): Edit[] | string {
  const closings = closeObjects(tool, board);
  if (typeof closings === "string") return closings;
  const literal = tool.value.node as ts.ObjectLiteralExpression;
  const before = literal.properties[literal.properties.findIndex((it) => keyOf(it) === "input_schema") - 1];
  const strict = addProperty(literal, "strict", "true", "boolean", before ?? literal.properties.at(-1));
  return board.allows(RULE, strict) ? [...strict, ...closings] : "part of it may not be edited";
}

/** The edits that close the objects of a tool's schema, or why there are none. */
export function closeObjects({ value, verdict, origins }: JudgedTool, board: Board): Edit[] | string {
  const tool = value.node;
  const edits: (Edit[] | undefined)[] = [];
  for (const schema of verdict.open) {
    const object = origins.get(schema)?.node;
    const properties =
      object && ts.isObjectLiteralExpression(object) ? valueOfProperty(propertyOf(object, "properties")) : undefined;
    if (!object || !ts.isObjectLiteralExpression(object)) return "part of the schema is merged at run time";
    const fn = enclosingFunction(object);
    if (fn && properties && ts.isIdentifier(properties) && fn.parameters.some((it) => keyOf(it) === properties.text))
      return "a helper builds its objects";
    edits.push(addProperty(object, "additionalProperties", "false", "boolean", object.properties.at(-1)));
  }
  const pieces = [...origins.values()].filter(
    ({ node }, index) => index === origins.size - 1 || ts.isVariableDeclaration(wrapped(node).parent),
  );
  if ([value, ...pieces].some(({ node }) => isUsedElsewhere(node, tool, board)))
    return "the schema also goes to code that may reject a closed one";
  const all = edits.every((it) => it !== undefined) ? edits.flat() : undefined;
  return board.allows(RULE, all) ? all : "part of it may not be edited";
}

const flowsByNode = new WeakMap<ts.Node, FarFlow>();

const escapesByNode = new WeakMap<ts.Node, ts.Node[]>();

/** Whether a tool or a schema reaches a call other than a Claude request, such as another provider's. */
function isUsedElsewhere(node: ts.Node, tool: ts.Node, board: Board): boolean {
  const flow = remember(flowsByNode, node, () => followFar({ node, frame: anywhereAt(node) }));
  // Spread under other `properties`, a closed object would close that one too.
  const isRedefined = ({ node: { parent } }: Holder): boolean =>
    ts.isSpreadAssignment(parent) && propertyOf(parent.parent, "properties") !== undefined;
  const calls = remember(escapesByNode, node, () =>
    flow.escapes.flatMap((escape) => {
      const call = callTaking(escape.node);
      const isOurs = escape.path.length === 0 || escape.path.includes("input_schema") || node === tool;
      const name = call ? dottedName(call.expression) : "";
      return !call ||
        isLogCall(call) ||
        /^Array\.isArray$|^Object\.(keys|entries)$/.test(name) ||
        (name === "JSON.stringify" && isOurs)
        ? []
        : call;
    }),
  );
  return flow.isCutShort || flow.holders.some(isRedefined) || calls.some((call) => board.usersOf(call).size === 0);
}
